// What a rule gives with no settings.

import { describe, expect, test } from "vitest";
import { dataSource, hasData } from "../support/data.js";
import { generateModule, moduleOf } from "../support/generated.js";

const WORDS = 'a = 1*"a"\nb = 1*"b"\nc = 1*"c"\n';

/** The result of rule `s`, without the text of its objects. */
async function fieldsOf(abnf, input) {
  const { parseS } = await moduleOf(`${abnf}\n${WORDS}`, { rules: ["s"] });
  return JSON.parse(JSON.stringify(parseS(input), (key, value) => (key === "text" ? undefined : (value ?? null))));
}

test("required, optional and array fields, with the object's own text", async () => {
  const { parseVersion } = await moduleOf(
    'version = major "." minor [ "-" tag ] *( "+" build )\nmajor = 1*DIGIT\nminor = 1*DIGIT\ntag = 1*ALPHA\nbuild = 1*ALPHA',
  );
  expect(parseVersion("1.2+a+b")).toStrictEqual({
    text: "1.2+a+b",
    major: "1",
    minor: "2",
    tag: undefined,
    build: ["a", "b"],
  });
  expect(parseVersion("1.2-x")).toStrictEqual({ text: "1.2-x", major: "1", minor: "2", tag: "x", build: [] });
});

test.each([
  ["one array for a separated list", 's = a *( "," a )', "a,aa", { a: ["a", "aa"] }],
  [
    "an array for each field of an even repeat",
    's = *( a "=" b ";" )',
    "a=b;aa=bb;",
    { a: ["a", "aa"], b: ["b", "bb"] },
  ],
  [
    "a repeated choice keeps its order",
    "s = *( a / b )",
    "bab",
    {
      items: [
        { kind: "b", b: "b" },
        { kind: "a", a: "a" },
        { kind: "b", b: "b" },
      ],
    },
  ],
  [
    "an optional field stays with its turn",
    's = a [ b ] *( "," a [ b ] )',
    "a,ab",
    {
      items: [
        { a: "a", b: null },
        { a: "a", b: "b" },
      ],
    },
  ],
  [
    "the elements of a # list",
    "s = #( a [ b ] )",
    "ab, ,a",
    {
      items: [
        { a: "a", b: "b" },
        { a: "a", b: null },
      ],
    },
  ],
  ["the elements of a # list of one rule", "s = #a", "a ,aa", { a: ["a", "aa"] }],
  ["the elements of a # list of text", 's = 1#( "x" / "yy" )', "yy,x", { items: ["yy", "x"] }],
  ["a choice between rules", 's = c ( a / "-" b )', "c-b", { kind: "b", c: "c", b: "b" }],
  ["an alternative without a rule", 's = a / b / "*"', "*", { kind: null }],
  ["alternatives that no rule tells apart", "s = a / a b", "a", { a: "a", b: null }],
  ["a nested object", "s = t c\nt = a [ b ]", "ac", { t: { a: "a", b: null }, c: "c" }],
  ["no field for a core rule, even a restated one", "s = DIGIT a\nDIGIT = %x30-39", "1a", { a: "a" }],
  ["no field for a run of text", 's = *x a\nx = "x" / "%" 2DIGIT', "x%11a", { a: "a" }],
  ["nor for that run's rule beside it", 's = x *( [ "." ] x )\nx = "x"', "x.xx", "x.xx"],
  ["nor for a choice of it", 's = ( x / "*" ) *( x / DIGIT )\nx = "x"', "xx1", "xx1"],
  ["a name whose first word is one letter", 's = q-value\nq-value = "q"', "q", { qValue: "q" }],
  ["but for that rule elsewhere", 's = x ":" *y\ny = x / "-"\nx = "x"', "x:x-", { x: "x" }],
  [
    "no field for required blanks or one mark",
    's = ws a comma b\nws = *WSP\ncomma = ws "," ws',
    " a , b",
    { a: "a", b: "b" },
  ],
  ["a field for a mark that may be absent", 's = [ not ws ] a\nnot = "!"\nws = *WSP', "! a", { not: "!", a: "a" }],
  ["an empty repeat beyond the minimum is no match", 's = a [ t ]\nt = *"t"', "a", { a: "a", t: null }],
  [
    "left recursion takes the earlier alternative outermost",
    's = s x / s y / ""\nx = "aa"\ny = "a"',
    "aaa",
    { kind: "x", s: { kind: "y", s: { kind: null }, y: "a" }, x: "aa" },
  ],
  [
    "rules named like built-in keys",
    "s = text ( kind / class ) constructor\ntext = a\nkind = b\nclass = c\nconstructor = 1*DIGIT",
    "ab1",
    { kind: "kind", text_2: { a: "a" }, kind_2: { b: "b" }, constructor: "1" },
  ],
  ["rules whose names come out alike", 's = a-1 a1\na-1 = "x"\na1 = "y"', "xy", { a1: "x", a1_2: "y" }],
])("%s", async (_, abnf, input, expected) => {
  expect(await fieldsOf(abnf, input)).toEqual(expected);
});

test("positions are string indexes", async () => {
  const { parseS } = await moduleOf(`s = %x1F600 a *b\na = 1*"a"\nb = "b" DIGIT`, { positions: true });
  expect(parseS("😀aab1")).toEqual({
    text: "😀aab1",
    start: 0,
    end: 6,
    a: { text: "aa", start: 2, end: 4 },
    b: [{ text: "b1", start: 4, end: 6 }],
  });
});

test("names follow the rule's words, and a setting renames", async () => {
  const abnf = 'URI-reference = IPv4address h16 IP-literal\nIPv4address = "a"\nh16 = "b"\nIP-literal = "c"';
  const module = await moduleOf(abnf, {
    rules: ["uri-REFERENCE"],
    recognizers: ["IPv4address", "h16"],
    names: { h16: "Piece" },
  });
  expect(Object.keys(module).sort()).toEqual([
    "ParseError",
    "isIPv4address",
    "isPiece",
    "isUriReference",
    "parseUriReference",
    "tryParseUriReference",
  ]);
  expect(Object.keys(module.parseUriReference("abc"))).toEqual(["text", "IPv4address", "piece", "ipLiteral"]);
});

describe.skipIf(!hasData)("real grammars", () => {
  const load = (name) =>
    generateModule({
      grammar: dataSource(`grammars/aas-core-works+abnf-to-regexp/${name}.abnf`),
      rules: { rfc3339: ["date-time"], bcp47: ["Language-Tag"], rfc3987: ["IRI"] }[name],
    });

  test("RFC 3339", async () => {
    const { fullDate, fullTime } = (await load("rfc3339")).parseDateTime("1996-12-19T16:39:57.5-08:00");
    expect(fullDate).toEqual({ text: "1996-12-19", dateFullyear: "1996", dateMonth: "12", dateMday: "19" });
    expect(fullTime.partialTime).toMatchObject({ timeHour: "16", timeSecond: "57", timeSecfrac: ".5" });
    expect(fullTime.timeOffset.timeNumoffset).toEqual({ text: "-08:00", timeHour: "08", timeMinute: "00" });
  });

  test("BCP 47", async () => {
    const { parseLanguageTag } = await load("bcp47");
    expect(parseLanguageTag("zh-Hant").langtag).toMatchObject({
      language: { text: "zh" },
      script: "Hant",
      region: undefined,
    });
    expect(parseLanguageTag("sl-IT-rozaj-1994-x-a").langtag).toMatchObject({
      region: "IT",
      variant: ["rozaj", "1994"],
      privateuse: "x-a",
    });
    expect(parseLanguageTag("i-klingon")).toMatchObject({
      kind: "grandfathered",
      grandfathered: { kind: "irregular" },
    });
  });

  test("RFC 3987", async () => {
    expect((await load("rfc3987")).parseIri("http://例え.jp:80/ä/😀?q")).toMatchObject({
      scheme: "http",
      ihierPart: {
        iauthority: { ihost: { kind: "ireg-name", text: "例え.jp" }, port: "80" },
        ipathAbempty: { isegment: ["ä", "😀"] },
      },
      iquery: "q",
    });
  });
});
