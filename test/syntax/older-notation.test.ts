import { describe, expect, test } from "vitest";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { extractAbnf } from "../../generator/documents/extract.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { findRule } from "../../generator/grammar/select.js";
import { checkGrammar } from "../../generator/tools/lint/check.js";
import { codes, load, told } from "../grammar/support.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";
import { referenceMatches } from "../support/reference.js";

const rfc = (body) => `Request for Comments: 9999\n\n1.  Syntax\n\n${body.replace(/^(?=.)/gm, "   ")}\n`;
const extracted = async (body) => {
  const { abnf } = await extractAbnf({ grammar: { name: "doc.txt", text: rfc(body) } });
  return abnf.split("\n\n").map((rule) => rule.replace(/\s+/g, " ").trim());
};
const accepted = (grammar, rule, inputs) => inputs.filter((input) => referenceMatches(grammar, rule, input));

describe("a file with bars and underscores", () => {
  const text = 'door_code = wall_colour 4DIGIT\nwall_colour = "red" | "blue" | "|"\n';

  test("gives a parser with ordinary field names", async () => {
    const parser = await compileParser(await load(text));
    expect(parser.parse("red1234")).toMatchObject({ wallColour: "red" });
    expect(parser.is("red")).toBe(false);
  });

  test("is mentioned by check alone, once for each kind", async () => {
    const grammar = await load(text);
    expect(codes(grammar, "door_code")).toEqual([]);
    expect((await checkGrammar(grammar)).map(({ code, message }) => `${code}: ${message}`)).toEqual([
      'old-notation: "_" in a name is not ABNF, and is read as part of the name, here and in 2 more',
      'old-notation: "|" is not ABNF, and is read as "/", here and in 1 more',
    ]);
  });

  test("is extracted with slashes", async () => {
    expect((await extractAbnf({ grammar: { name: "g", text } })).abnf).toContain('"red" / "blue" / "|"');
  });
});

describe("a document's slips", () => {
  test.each([
    ["a := 1*DIGIT", "a = 1*DIGIT"],
    ["<a> ::= 1*<b>", "a = 1*<b>"],
    ["a = 4 DIGIT 1* ALPHA 1# (b)", "a = 4DIGIT 1*ALPHA 1#(b)"],
    ["a = %x21-%x2d / %x01..%xFF / DIGIT", "a = %x21-2d / %x01-FF / DIGIT"],
    ["a = DIGIT / 0x41-46 / %7b-%7e", "a = DIGIT / %x41-46 / %x7b-7e"],
    ["z39.50url = 1*DIGIT [gopher+path].", "z39-50url = 1*DIGIT [gopher-path]"],
    ["a = 1 * ( DIGIT ) [-] %x80-7FFFFFFF", 'a = 1*( DIGIT ) ["-"] %x80-10FFFF'],
    ['a = DIGIT """ ALPHA', "a = DIGIT %x22 ALPHA"],
    ['a = DIGIT \\"{\\" ALPHA', 'a = DIGIT "{" ALPHA'],
    ['a = ALPHA / "0".."9"', "a = ALPHA / %x30-39"],
    [`a = DIGIT '/' "'.'" ; '+'`, `a = DIGIT "/" "'.'" ; '+'`],
    ["a = DIGIT\n  / ; empty", 'a = DIGIT / "" ; empty'],
  ])("%j is %j", async (written, meant) => {
    expect(await extracted(written)).toEqual([meant]);
  });

  test.each(["; defined in\n    ; RFC 1630", "// defined in RFC 1630", "{ defined in RFC 1630 }"])(
    "a body of %j is prose",
    async (body) => {
      expect((await extracted(`a = DIGIT uri\nuri = ${body}`))[1]).toBe("uri = <defined in RFC 1630>");
    },
  );

  test.each(["DIGIT 'x'", "DIGIT* ALPHA", "0 DIGIT", "DIGIT / %20", 'DIGIT / "a".."z"'])(
    "%s stays an error",
    async (body) => {
      expect(told(await load(rfc(`a = ${body}`)), "a")[0].severity).toBe("error");
    },
  );

  test("a body that parses is prose if it is a phrase, but not if it is a row of imported rules", async () => {
    const rules = ["a = DIGIT b c d", "b = Fully Qualified Name", "c = from to cc", "d = NameToken EQUAL nameValue"];
    expect(await extracted(rules.join("\n"))).toEqual(rules.with(1, "b = <Fully Qualified Name>"));
  });

  test("they are errors in a file that its user can mend", async () => {
    expect(codes(await load("a = 4 DIGIT"), "a")).toEqual(["missing-element"]);
  });
});

describe("other notations beside ABNF", () => {
  test.each([
    ["ASN.1", "Name ::= PlainString\n     -- Limited to <name>\n\nCount ::= INTEGER (0..9)"],
    ["CDDL", "point = { x: int }\nname = text / bytes\nkind = name / point"],
    ["CDDL with a control", "name = tstr .size 3"],
    ["RELAX NG", 'start = name\nname = element name { "a" | "b" }'],
    ["EBNF", 'Name ::= Char+\nChar ::= #x9 | #xA\nFlag ::= "y" | "n"'],
    ["a program", "left = width;\ntmp = *left;\ntop = (left + X) % 256"],
    ["a formula", "j = i MOD 4\nmasked-octet = plain-octet XOR key-octet"],
    ["a glossary", "s = <sender>\nc = SMTP client IP (easily readable)\nts = Draft Technical Specification"],
    [
      "a description",
      "l= Body length (plain-text; OPTIONAL). It is the\n   number of octets in the body, from the CRLF that is before it.",
    ],
    ["a legend", "s = <sender>\no = domain of <sender>\np = the name of <ip>"],
    ["parameters", 'dest_addr="a:1"/"a:2";\nsrc_addr="b:1"/"b:2"'],
  ])("%s gives no rule, and hides no import", async (_, other) => {
    expect(await extracted(`Elsewhere:\n\n${other}\n\nHere:\n\nticket = name "=" 1*DIGIT`)).toEqual([
      'ticket = name "=" 1*DIGIT',
    ]);
  });

  test("a rule among schemas counts if the text calls it ABNF", async () => {
    const cddl = "point = { x: int }\nline = [* point]";
    expect(await extracted(`${cddl}\n\nIts name has this ABNF:\n\nname = text / "none"`)).toEqual([
      'name = text / "none"',
    ]);
  });

  test("a definition in the chapter that uses the name wins over one elsewhere", async () => {
    const sections = { "3.1": 'props = 1*method "."', "3.2": 'method = "M:" ALPHA', "8.1": "method = 1*ALPHA" };
    const text = Object.entries(sections).map(([number, rule]) => `${number}.  Title\n\n   ${rule}\n\n`);
    const grammar = await load(`Request for Comments: 9999\n\n${text.join("")}`);
    expect(codes(grammar, "props")).toEqual(["chosen-definition"]);
    expect(accepted(grammar, "props", ["M:a.", "a."])).toEqual(["M:a."]);
  });
});

describe("a rule that a document prints twice", () => {
  const twice = (before, after) => load(rfc(`${before}\n\nport = 1*DIGIT\n\n${after}\n\nport = 2DIGIT`));

  test.each([
    ["RFC 1 has:", "This is replaced by:"],
    ["RFC 1 has:", "The rule should read:"],
    ["It is reproduced below:", "From now on it is:"],
    ["Old syntax:", "New syntax:"],
  ])("is the second after %j and %j", async (before, after) => {
    const grammar = await twice(before, after);
    expect([findRule(grammar, "port").abnf, ...codes(grammar, "port")]).toEqual(["port = 2DIGIT", "chosen-definition"]);
  });

  test.each([
    ["It is:", "It can be replaced with:"],
    ["This updates RFC 1:", "Another form is:"],
    ["It is:", "This updates RFC 1.  Another form is:"],
  ])("stays in doubt after %j and %j", async (before, after) => {
    expect(codes(await twice(before, after), "port")).toEqual(["conflicting-definitions"]);
  });
});

describe("a file in another notation", () => {
  test.each([
    ["BNF or EBNF", '<list> ::= <item> | <item> "," <list>\n<item> ::= "a" | "b"\n'],
    ["BNF or EBNF", "[1] Name ::= [a-z]+\n[2] List ::= Name (',' Name)*\n"],
    ["EBNF", 'list = item , { "," , item } ;\nitem = "a" | "b" ;\n'],
    ["PEG", "List <- Item (',' Item)*\nItem <- [a-z]+\n"],
    ["PEG", 'list = head:item tail:("," item)* { return [head, ...tail]; }\nitem = [a-z]+\n'],
    ["yacc or ANTLR", "list : item (',' item)* ;\nitem : ID ;\n"],
    ["ASN.1", "List ::= SEQUENCE OF Item\nItem ::= INTEGER\n"],
    ["CDDL", "person = {\n  name: tstr,\n  ? age: uint,\n}\n"],
    ["RELAX NG", "list = element list { item* }\nitem = element item { text }\n"],
  ])("%s gets one error", async (notation, text) => {
    for (const saved of [text, text.replaceAll("\n", "\r\n")]) {
      const diagnostics = await checkGrammar(await load(saved));
      expect(diagnostics.map(({ message }) => message)).toEqual([
        `main is not ABNF: it looks like ${notation}, which is not read`,
      ]);
    }
  });

  test("ABNF with a typo in each rule gets an error for each", async () => {
    const { diagnostics } = await load('a = (b\nb = "c');
    expect(diagnostics.map(({ code }) => code)).toEqual(["unclosed-bracket", "unclosed-string"]);
  });
});

describe("implied blanks", () => {
  const RULES = 'Field = "Field" ":" 1*item\nitem = token [ "=" token ]\ntoken = 1*ALPHA\nclock = 2DIGIT ":" 2DIGIT';

  test.each(["The rules for implied *LWS apply.", "The BNF is that of Section 2.1 of [RFC2616]."])(
    "are written in where a document says: %s",
    async (sentence) => {
      expect(await extracted(`${sentence}\n\n${RULES}`)).toEqual([
        'Field = "Field" LWSP ":" LWSP 1*(LWSP item)',
        'item = token [ LWSP "=" LWSP token ]',
        "token = 1*ALPHA",
        'clock = 2DIGIT ":" 2DIGIT',
      ]);
    },
  );

  test.each([
    "The ABNF is that of RFC 5234.",
    "There is no implied LWS.",
    "The free insertion of linear-white-space is not permitted.",
    "Implied LWS was once the rule.\n\nlist = token OWS token",
  ])("are not where it says: %s", async (sentence) => {
    expect((await extracted(`${sentence}\n\n${RULES}`)).join()).not.toContain("LWSP");
  });

  test("a sentence or a comment can forbid them", async () => {
    const rules = 'pair = key "/" token ";" token\nkey = token\ntag = "[" token "]" ; No LWS allowed';
    const text = `Implied LWS applies. LWS MUST NOT be used between the key and its token.\n\n${rules}`;
    expect(await extracted(text)).toEqual([
      'pair = key "/" token LWSP ";" LWSP token',
      "key = token",
      'tag = "[" token "]" ; No LWS allowed',
    ]);
  });

  test("in mail, the rules that have them are refused until a patch writes them out", async () => {
    const text = rfc(`This is the BNF notation of RFC 822.\n\n${RULES}`);
    const grammar = await load(text);
    expect(told(grammar, "item")).toMatchObject([{ code: "implied-blanks", hint: expect.stringMatching("RFC 5322") }]);
    expect([...codes(grammar, "token"), ...codes(grammar, "clock")]).toEqual([]);
    expect(codes(await load(text, { patches: { patch: "item = token" } }), "item")).toEqual([]);
  });
});

describe.skipIf(!hasCorpus)("published documents", () => {
  const published = (number, ...imports) =>
    loadGrammar({ grammar: corpusSource(number), imports: imports.map(corpusSource) });

  test.each([
    [2616, "token", ["gzip"], ["a b", "a/b", ""]],
    [2616, "quoted-string", ['"a \\" b"'], ['"a']],
    [2616, "rfc1123-date", ["Sun, 06 Nov 1994 08:49:37 GMT"], ["Sun , 06 Nov 1994 08 : 49:37 GMT"]],
    [2616, "media-type", ["text/html; charset=ISO-8859-4"], ["text / html", "a/b; c = d"]],
    [2616, "Accept", ["Accept: text/plain; q=0.5, text/html,\ttext/x-dvi; q=0.8"], ["Accept text/html"]],
    [2616, "User-Agent", ["User-Agent: CERN-LineMode/2.15 libwww/2.17b3"], ["User-Agent:"]],
    [2396, "URI-reference", ["http://a/b/c/d;p?q"], ["http://a b"]],
    [1738, "httpurl", ["http://a.b:80/c?d"], ["http://a b"]],
    [822, "atom", ["Jones"], ["a b", "a.b"]],
    [2045, "token", ["us-ascii"], ["a=b"]],
  ])("RFC %i's %s", async (number, rule, good, bad) => {
    const grammar = await published(number);
    expect(told(grammar, rule).filter(({ severity }) => severity === "error")).toEqual([]);
    expect(accepted(grammar, rule, [...good, ...bad])).toEqual(good);
  });

  test("RFC 822's addresses are refused", async () => {
    expect(codes(await published(822), "addr-spec")).toContain("implied-blanks");
  });

  test("RFC 4515's ASN.1 does not hide an import", async () => {
    expect(findRule(await published(4515, 4512), "attributedescription").origin).toBe("import");
  });

  test("RFC 5545's method is the property", async () => {
    expect(findRule(await published(5545), "method").abnf).toContain('"METHOD"');
  });

  test("RFC 9393 has CDDL and no ABNF", async () => {
    expect((await published(9393)).diagnostics.map(({ code }) => code)).toEqual(["no-rules"]);
  });
});
