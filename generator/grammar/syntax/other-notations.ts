import { fail } from "./diagnostic.js";
import type { ParsedAbnf } from "./reader.js";
import type { Source } from "./source.js";

/** What each notation has that the ones after it lack, looked for outside strings. */
const NOTATIONS: readonly (readonly [name: string, pattern: RegExp])[] = [
  ["ASN.1", /::=\s{0,40}(BEGIN|SEQUENCE|CHOICE|SET|INTEGER|ENUMERATED|OCTET STRING)\b/],
  ["BNF or EBNF", /^[ \t]*(\[\w+\][ \t]*)?(<[^<>\n]+>|[\w.-]+)\s{0,40}::=/m],
  ["RELAX NG", /\b(element|attribute) [\w:*-]+ \{/],
  ["CDDL", /\b([tb]str|uint)\b ?[,\]}\n]|#6\.\d|\s\.(size|bits|regexp|cbor)\s/],
  ["PEG", /^[ \t]*\w+\s{0,40}(<-|←)|\{ return\b|\[\^?\w-\w[^\]\n]{0,40}\][*+?]/m],
  ["yacc or ANTLR", /^%%|^%token\b|^grammar \w+;|^\w+\s{0,40}:(?!=)[^;]{0,1000};[ \t]*$/m],
  ["EBNF", /^[ \t]*\w[\w -]{0,80}=[^=;]{0,1000}[,{'][^=;]{0,1000}[;.][ \t]*$|\(\*\s/m],
];

/** With this many errors, in nearly every rule, a file is not ABNF whatever it is. */
const MANY_ERRORS = 20;

/** Throws one error for a file that is not ABNF at all, in the place of one for each sign that ABNF lacks. */
export function refuseOtherNotation(source: Source, { definitions, diagnostics }: ParsedAbnf): void {
  const broken = definitions.filter(({ errors }) => errors.length > 0).length;
  if (diagnostics.length === 0 || broken * 2 < definitions.length) return;
  // A lone error in a rule is told best by its own message.
  if (diagnostics.length === 1 && broken === 1) return;

  const code = source.text.replace(/\r\n?/g, "\n").replace(/"[^"\n]*"|^[ \t]*;.+/gm, '""');
  const notation = NOTATIONS.find(([, pattern]) => pattern.test(code))?.[0];
  if (!notation && (diagnostics.length < MANY_ERRORS || broken < definitions.length * 0.8)) return;
  fail({
    code: "unknown-notation",
    message: `${source.name} is not ABNF${notation ? `: it looks like ${notation}, which is not read` : ""}`,
    span: diagnostics[0]!.span!,
    hint: 'rewrite it as RFC 5234 has it: list = item *( "," item ) [ "." ]',
  });
}
