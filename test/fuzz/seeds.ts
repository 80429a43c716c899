// Valid inputs for the fuzzers to start from.

import { readOwn } from "../support/files.js";

export const GRAMMARS = [
  'pair = key [ "=" value ] ; a comment\nkey = 1*ALPHA\nvalue = number / word\nnumber = 1*DIGIT\nword = 1*( ALPHA / DIGIT )\n',
  'list = "(" [ item *( "," item ) ] ")"\nitem = list / %s"nil"\n     / 2*3%x30-39\nitem =/ %d65.66 / %b1100001\n',
  'sum = sum "+" term / term\nterm = 1#3( name [ ";" name ] ) / ""\nname = 1*<any VCHAR except "+", "," or ";">\n',
  'block = size ":" <size times OCTET> CRLF\nsize = 1*2DIGIT\n',
  'old_rule = "a" | 4 DIGIT | <"> text <">\ntext = *( %x20-21 / %xC2-DF %x80-BF )\n',
  readOwn("abnf/rfc3986.abnf"),
];

export const ABNF_WORDS = [
  ...'()[]*#/|=;"<>-.%_ ',
  ...["=/", ":=", "%x", "%d", "%s", "%i", "1*", "0", "2*1", "99999", '""', "%x0-10FFFF", "%xD800", "\n ", "\nx = "],
  ...["ALPHA", "CRLF", "<any ", " except ", " times ", "<a, see [RFC3986]>", "list", "text", "kind", "Object"],
];

const indented = (text: string, blanks: string) => text.replace(/^(?=.)/gm, blanks);
const inMarkup = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** By the name of a file, a document of that kind around a grammar. */
export const DOCUMENTS = {
  "rfc9999.txt": (abnf: string) =>
    `Request for Comments: 9999\n\n1.  Syntax\n\n   The rules use [RFC5234]:\n\n${indented(abnf, "     ")}\n` +
    "Writer             Standards Track          [Page 1]\n\f\nRFC 9999     Title     May 2020\n\n" +
    `Appendix A.  More\n\n   <CODE BEGINS>\n   ==== NOTE: '\\' line wrapping per RFC 8792 ====\n\n   more = "a" \\\n   "b"\n   <CODE ENDS>\n`,
  "draft.md": (abnf: string) =>
    `---\ntitle: A draft\n---\n\n# Syntax\n\n- ~~~ abnf\n${indented(abnf, "  ")}  ~~~\n\n<!-- a = b -->\n\n> \`\`\`abnf\n> more = "a"\n> \`\`\`\n`,
  "draft.xml": (abnf: string) =>
    `<?xml version="1.0"?>\n<!DOCTYPE rfc [<!ENTITY a "b">]>\n<rfc number="9999"><section><name>Syntax</name>\n<sourcecode type="abnf">\n${inMarkup(abnf)}</sourcecode>\n<artwork><![CDATA[\nmore = "a"\n]]></artwork></section></rfc>\n`,
  "spec.html": (abnf: string) =>
    `<!doctype html>\n<h2>1. Syntax</h2>\n<pre class="abnf">\n${inMarkup(abnf)}</pre>\n<pre><dfn>more</dfn> = "a"</pre>\n`,
};
