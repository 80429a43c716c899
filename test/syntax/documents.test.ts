import { describe, expect, test } from "vitest";
import { describeDocument, findAbnf } from "../../generator/documents/finding/index.js";
import { readAbnf } from "../../generator/grammar/syntax/reader.js";
import { readOwn } from "../support/files.js";

const MASTHEAD = "Network Working Group\nRequest for Comments: 9999\n\n";
const PAGE_BREAK = "\n\nAuthor      Standards Track      [Page 1]\n\f\nRFC 9999      Title      May 2020\n\n\n";

const find = async (text, name = "doc.txt") => (await findAbnf({ name, text })) ?? [];
const readAll = async (text, name) => (await find(text, name)).flatMap((excerpt) => readAbnf(excerpt).definitions);
const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const rulesIn = async (text, name) => (await find(text, name)).map((excerpt) => oneLine(excerpt.text));
const rfcRules = (body) => rulesIn(MASTHEAD + body);
const xmlRules = (body, prolog = "") => rulesIn(`${prolog}<rfc>${body}</rfc>`, "doc.xml");

describe("formats", () => {
  test.each([
    ["grammar.txt", "; Title\n\na = b\n  / c\nb = DIGIT\n"],
    ["grammar.md", "a = b\n"],
    ["grammar.txt", "\uFEFF   a = b\r\n b = c\r\n"],
    ["grammar.abnf", "not a rule\na = b\n"],
    ["grammar.abnf", "; Request for Comments: 1\n; ```\na = b\n"],
    ["empty.txt", ""],
  ])("%s with %j is plain ABNF", async (name, text) => {
    expect(await findAbnf({ name, text })).toBeUndefined();
  });

  test.each([
    `${MASTHEAD}   a = DIGIT\n`,
    '<?xml version="1.0"?><rfc><artwork>a = DIGIT</artwork></rfc>',
    "Text\n\n```abnf\na = DIGIT\n```\n",
  ])("%j is a document under any name", async (text) => {
    expect(await rulesIn(text, "saved.abnf")).toEqual(["a = DIGIT"]);
  });

  test.each([
    ["%PDF-1.7", /not taken from PDF/],
    [`<html>${"<div>".repeat(50_000)}`, /at most 500 levels/],
    ['<?xml version="1.0"?><svg/>', /not RFC XML/],
    ["<rfc><t></rfc>", /not well-formed: Missing end tag for element t$/],
    [`<rfc>${"<a>".repeat(600)}${"</a>".repeat(600)}</rfc>`, /at most 500 levels/],
    [`<rfc>${"<a>".repeat(50_000)}`, /at most 500 levels/],
    [`<rfc>${"<a/>".repeat(500_000)}</rfc>`, /at most 500000 tags/],
    ["\n".repeat(500_001), /at most 500000 lines/],
    [`${MASTHEAD} a = ${"b ".repeat(500_001)}`, /characters that look like ABNF/],
    [
      `<!DOCTYPE rfc [<!ENTITY a "${"x".repeat(9999)}">]><rfc><artwork>${"&a;".repeat(999)}</artwork></rfc>`,
      /entities/,
    ],
  ])("refusal %#", async (text, message) => {
    await expect(find(text)).rejects.toThrow(message);
  });
});

describe("where a rule ends", () => {
  test.each([
    ["a page break", `   a = DIGIT${PAGE_BREAK}       other\n`, "a = DIGIT other"],
    ["a page break before an alternative", `   a = DIGIT${PAGE_BREAK}     / "x"\n`, 'a = DIGIT / "x"'],
    ["a page break before prose", `   a = DIGIT${PAGE_BREAK}   Servers send digits\n`, "a = DIGIT"],
    ["a name like a page header", `   Text${PAGE_BREAK}   rfc850-date = 2DIGIT\n`, "rfc850-date = 2DIGIT"],
    ["a line at the margin", "   a = DIGIT /\n   other\n", "a = DIGIT / other"],
    ["an = on the next line", "   a\n     = DIGIT\n", "a = DIGIT"],
    ["a blank line inside", "   a = ( DIGIT\n\n   ALPHA )\n", "a = ( DIGIT ALPHA )"],
    ["prose directly below", "   a = DIGIT\n   where the digit is odd\n", "a = DIGIT"],
    ["indented prose", "   a = DIGIT\n\n         Note that a DIGIT is odd.\n", "a = DIGIT"],
    ["a caption", "   a = DIGIT\n\n         Figure 1: Digits\n", "a = DIGIT"],
    ["a note", "   a = DIGIT\n\n      |  *Note* well\n", "a = DIGIT"],
    ["prose over two lines", "   a = <any of\n        them, really>\n", "a = <any of them, really>"],
    ["an overflowed comment", "   a = DIGIT ; as given\n       by HTTP/1.1\n", "a = DIGIT ; as given ; by HTTP/1.1"],
    [
      "words set in under a comment",
      "   a = DIGIT\n       ; digits\n         without signs\n",
      "a = DIGIT ; digits ; without signs",
    ],
    ["prose that goes on at the margin", "   a = <any of\n   them>\n", "a = <any of them>"],
    ["a name under a comment", "   a = DIGIT ; first\n       second\n", "a = DIGIT ; first second"],
    ["code markers", "   <CODE BEGINS>\n   a = DIGIT\n   <CODE ENDS>\n", "a = DIGIT"],
  ])("%s", async (_, body, rule) => {
    expect(await rfcRules(body)).toEqual([rule]);
  });

  test("indentation may vary from rule to rule, and a comment goes with the rule below it", async () => {
    expect(await rfcRules("   a = b c\n      b = DIGIT\n ; the last\n c = ALPHA\n")).toEqual([
      "a = b c",
      "b = DIGIT",
      "; the last c = ALPHA",
    ]);
  });
});

describe("what is a rule", () => {
  const known = "   port = 1*DIGIT\n\n   Some text.\n\n";

  test.each([
    'result = ""',
    'port = "80"',
    "port = $4",
    "port = 5 ; characters",
    "rate = bytes / time",
    "size = 2*count",
    "next = port + step",
    'key = Hash("label")',
    "item = table[index]",
    "value = *pointer;",
    "n = the number of items",
    'realm="example"',
    'name := "value"',
    "Key ::= OCTET STRING",
    "A ======== B",
  ])("%s is not", async (line) => {
    expect(await rfcRules(`${known}      ${line}\n`)).toEqual(["port = 1*DIGIT"]);
  });

  test.each([
    "alias = port",
    'greeting = "hello" name',
    'answer = "yes" / "no"',
    'word = %s"Yes"',
    "method =/ other",
    "host = <host, see [URI]>",
    "Some-Field = quoted-string",
    "list=1#item",
  ])("%s is", async (line) => {
    expect(await rfcRules(`${known}      ${line}\n`)).toEqual(["port = 1*DIGIT", line]);
  });

  test("a plain rule counts if another needs it, or if the text announces it", async () => {
    const body =
      '   a = 1*DIGIT b\n\n   Text\n\n   b = "x"\n\n   The ABNF is:\n\n   c = "y"\n\n   Say:\n\n   d = "z"\n';
    expect(await rfcRules(body)).toEqual(["a = 1*DIGIT b", 'b = "x"', 'c = "y"']);
  });

  test.each([
    ["alone", "   a = 1*(DIGIT\n"],
    ["beside another", '   b = DIGIT\n   a = "x\n'],
    ["needed by another", "   b = DIGIT a\n\n   Text\n\n   a = c & d & e & f\n"],
    ["in old notation", "   b = DIGIT a\n\n   Text\n\n   a ::= c | d\n"],
    ["on its second line", "   a = 1*DIGIT\n       and so on, for ever\n"],
    ["with a bad name", "   b = DIGIT\n   2a = ALPHA\n"],
    ["without its =", "   b = DIGIT\n   a   1*ALPHA\n"],
  ])("a rule with a typo is reported: %s", async (_, body) => {
    const broken = (await find(MASTHEAD + body)).filter((excerpt) => readAbnf(excerpt).diagnostics.length > 0);
    expect(broken.map(({ text }) => text.split(" ")[0].at(-1))).toEqual(["a"]);
  });

  test("in a labelled block, even the first rule may have lost its =", async () => {
    expect(await xmlRules('<artwork type="abnf">a 1*DIGIT\nb = a</artwork>')).toEqual(["a 1*DIGIT", "b = a"]);
  });

  test("the example in the manual", async () => {
    const manual = readOwn("docs/documents.md");
    const [, text, abnf] = /```text\n(.*?)```.*?```abnf\n(.*?)```/s.exec(manual);
    expect(await rulesIn(text)).toEqual(abnf.trim().split("\n").map(oneLine));
  });
});

describe("XML", () => {
  test("a block's type decides, or else its content", async () => {
    const body = `<sourcecode type="abnf9110">a = "x"</sourcecode><artwork type="example">b = DIGIT</artwork>
      <artwork>c = DIGIT</artwork><artwork>d = "x"</artwork><t>e = DIGIT</t><!-- <artwork>f = DIGIT</artwork> -->`;
    expect(await xmlRules(body)).toEqual(['a = "x"', "c = DIGIT"]);
  });

  test("markup, CDATA and entities give their text", async () => {
    const prolog = '<!DOCTYPE rfc [<!ENTITY d "<b>DIGIT</b>">]>';
    const body = `<artwork type="abnf"><iref item="a"/>
      <ref>a</ref>&nbsp;= &quot;&#x26;"<!-- no --> <![CDATA["&lt;"]]> &d; ; &far;
      b = &lt;b, see <xref target="URI" section="3"/>></artwork>`;
    expect(await xmlRules(body, prolog)).toEqual(['a = "&" "&lt;" DIGIT ; &far;', "b = <b, see [URI], Section 3>"]);
  });

  test("a line end in an attribute reads the same from Windows", async () => {
    const [{ text }] = await find('<rfc><artwork>a = DIGIT ; <xref target="x\r\ny"/></artwork></rfc>');
    expect(text).toBe("a = DIGIT ; [x y]\n");
  });
});

test("Markdown has fences of both kinds, at any indentation", async () => {
  const text = `a = DIGIT\n\n~~~ abnf\nb = "x"\n~~~\n\nTerm:\n:   Text\n    \`\`\`ABNF\n    c = "y"\n    \`\`\`
~~~~ json\n~~~\nd = DIGIT\n~~~~\n\n> ~~~\n> e = DIGIT\n> ~~~\n\n<!--\n~~~ abnf\nf = "z"\n~~~\n-->\n\n    g = DIGIT\n`;
  expect(await rulesIn(text, "doc.md")).toEqual(['b = "x"', 'c = "y"', "e = DIGIT", "g = DIGIT"]);
});

describe.each([
  [
    "doc.txt",
    `${MASTHEAD}1.  One 😀\n\n1.1.  Inner\n\n   first = DIGIT${PAGE_BREAK}\t/ target\n\n2.  References\n
   [URI]  Someone, "Beyond RFC 1", STD 66,\n          RFC 3986, 2005.\n\nAppendix A.  More\n\n   second = ALPHA\n`,
  ],
  [
    "doc.xml",
    `<rfc number="9999"><middle><section title="One 😀"><section><name>Inner</name>
    <artwork>first = DIGIT &#10; / <![CDATA[target]]></artwork></section></section></middle>
    <back><displayreference target="x" to="URI"/><reference anchor="x"><seriesInfo name="RFC" value="3986"/></reference>
    <section numbered="false"/><section title="More"><artwork>second = ALPHA</artwork></section></back></rfc>`,
  ],
  [
    "doc.md",
    `---\nnumber: 9999\nnormative:\n  URI: RFC3986\n--- middle\n\nOne 😀\n===\n\n## Inner {#in}\n
~~~ abnf\nfirst = DIGIT\n  / target\n~~~\n\n--- back\n\n# More\n\n~~~\nsecond = ALPHA\n~~~`,
  ],
])("%s", (name, clean) => {
  test.each([
    ["LF", clean],
    ["a byte-order mark and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
  ])("has positions, sections, an identity and references with %s", async (_, text) => {
    const [first, second] = await readAll(text, name);
    const { start, end } = first.body.items[1].span;
    expect([start, end]).toEqual([text.indexOf("target"), text.indexOf("target") + "target".length]);
    expect(first.section).toEqual({ number: "1.1", title: "Inner" });
    expect(second.section).toEqual({ number: "A", title: "More" });
    const { id, references } = await describeDocument({ name, text });
    expect([id, references.get("URI")]).toEqual(["RFC9999", "RFC3986"]);
  });
});
