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
  ["an alternative that is a mark", 's = a / b / "*"', "*", { kind: "*" }],
  ["an alternative that is a keyword", 's = ( "OK" / "No" ) SP a', "NO a", { kind: "No", a: "a" }],
  ["a keyword before a rule", 's = "MIN" SP a / "MAX" SP a / "ALL" SP b', "all b", { kind: "ALL", b: "b" }],
  ["an alternative that is all in another", "s = a / a b", "a", { kind: "a", a: "a" }],
  ["an alternative of unnamed text", "s = a / 1*DIGIT", "12", { kind: "DIGIT", digits: "12" }],
  ["an empty alternative", 's = c ( a / "" )', "c", { kind: "empty", c: "c" }],
  ["a choice within an alternative", 's = c / "." ( a / b )', ".b", { kind: "b", b: "b" }],
  ["a choice that may be absent", "s = c [ a / b ]", "cb", { c: "c", a: null, b: "b" }],
  ["a second choice", 's = ( a / b ) ( "ON" / "OFF" )', "aoff", { kind: "a", a: "a", keyword: "OFF" }],
  ["a sign", 's = ( "+" / "-" ) a', "-a", { sign: "-", a: "a" }],
  ["an optional keyword", 's = [ "NOT" SP ] a', "not a", { not: "NOT", a: "a" }],
  ["a mark before a list that may be empty", 's = c [ "?" *( "&" a ) ]', "c?", { c: "c", questionMark: "?", a: [] }],
  ["a rule in two places", 's = [ a ] "-" [ a ]', "-aa", { a: null, a_2: "aa" }],
  ["a rule after two keywords", 's = [ "MUST" SP a ] [ "MAY" SP a ]', "may a", { must: null, may: "a" }],
  ["keywords in quotes", 's = DQUOTE ( "ON" / "OFF" ) DQUOTE / a', '"on"', { kind: "ON" }],
  ["a keyword both bare and after a mark", 's = "." ( a / "ON" ) / "ON"', ".on", { kind: "a", a: null, keyword: "ON" }],
  ["a list of quoted elements", 's = "<" a ">" *( "," "<" a ">" )', "<a>,<aa>", { a: ["a", "aa"] }],
  ["a name before a list of its like", 's = a "=" a *( "," a )', "a=aa", { a: "a", a_2: ["aa"] }],
  ["a label of a domain", 's = x [ t ]\nt = *( x / "-" ) x\nx = ALPHA', "a-b", "a-b"],
  ["a label that may be one character", 's = x / x *( x / "-" ) x\nx = ALPHA', "a-b", "a-b"],
  ["groups of characters", 's = *g [ t ]\ng = 2x\nt = 2x "="\nx = ALPHA', "abcd=", "abcd="],
  ["one element or a list", 's = a / a 1*( "," a )', "a", { a: ["a"] }],
  ["any word but some", 's = <any w except "on" or "off"> SP a\nw = 1*ALPHA', "of a", { w: "of", a: "a" }],
  ["the same as an alternative", 's = <any w except "on"> / "on" SP a\nw = 1*ALPHA', "of", { kind: "w", w: "of" }],
  ["a character before text that can hold anything", "s = x *VCHAR\nx = ALPHA", "ab!", { x: "a", value: "b!" }],
  ["a rule three times in a row", 's = a "." a "." a', "a.aa.a", { a: ["a", "aa", "a"] }],
  ["a list that ends in its odd turn", 's = *( a "," ) a', "a,aa", { a: ["a", "aa"] }],
  ["a list whose tail is optional", "s = a [ 1*( SP a ) ]", "a aa", { a: ["a", "aa"] }],
  ["a list with operators", "s = a *( b a )", "abaa", { a: ["a", "aa"], b: ["b"] }],
  ["no gaps in a padded list", 's = *( *SP ";" *SP [ a ] )', "; a;;aa", { a: ["a", "aa"] }],
  ["gaps in a tight list", 's = [ a ] *( "|" [ a ] )', "|a", { items: [{ a: null }, { a: "a" }] }],
  ["a list by right recursion", 's = a "," s / a [ "," ]', "a,aa,aaa,", { a: ["a", "aa", "aaa"] }],
  ["a list by optional recursion", 's = a "=" b [ ";" s ]', "a=b;aa=bb", { a: ["a", "aa"], b: ["b", "bb"] }],
  ["a list by left recursion", 's = s "," a / a', "a,aa,aaa", { a: ["a", "aa", "aaa"] }],
  ["a list by recursion that may be empty", 's = a ";" s / ""', "a;aa;", { a: ["a", "aa"] }],
  [
    "a list by recursion with a last turn of its own",
    's = ( a / b ) [ "," s ] / "$"',
    "b,$",
    { items: [{ kind: "b", b: "b" }, { kind: "$" }] },
  ],
  [
    "no list where the recursion is in the middle",
    's = [ "<" s ] a ">"',
    "<a>aa>",
    { s: { s: null, a: "a" }, a: "aa" },
  ],
  ["a list that repeats itself", 's = a *( "," s )', "a,aa,aaa", { a: ["a", "aa", "aaa"] }],
  ["no list where the recursion branches", 's = a ";" *s', "a;aa;", { a: "a", s: [{ a: "aa", s: [] }] }],
  ["a word by recursion", "s = x s / x\nx = ALPHA", "xyz", "xyz"],
  ["a rule that renames text", "s = t c\nt = u\nu = a", "ac", { t: "a", c: "c" }],
  ["a rule that renames an object", "s = t\nt = a b", "ab", { a: "a", b: "b" }],
  ["a number with a first digit", "s = nz *DIGIT\nnz = %x31-39", "3600", "3600"],
  ["that number after a key", 's = "Age=" nz *DIGIT\nnz = %x31-39', "age=3600", { digits: "3600" }],
  ["a number in pieces", 's = [ "-" ] n [ frac ]\nn = 1*DIGIT\nfrac = "." n', "-1.5", "-1.5"],
  ["but not two numbers", 's = n [ "." m ]\nn = 1*DIGIT\nm = n', "1.5", { n: "1", m: "5" }],
  ["a word that may be quoted", "s = w / q\nw = 1*ALPHA\nq = DQUOTE *( ALPHA / SP ) DQUOTE", '"a b"', '"a b"'],
  [
    "blanks and comments",
    's = gap a\ngap = *( SP / note )\nnote = "(" *( %x20-27 / %x2A-7E / note ) ")"',
    " (x(y)) a",
    { gap: " (x(y)) ", a: "a" },
  ],
  [
    "characters in a mixed repeat",
    's = *( x / t )\nx = ALPHA / "%" DIGIT\nt = "{" a "}"',
    "x%1y{a}z",
    {
      items: [
        { kind: "x", x: "x%1y" },
        { kind: "t", t: { a: "a" } },
        { kind: "x", x: "z" },
      ],
    },
  ],
  [
    "a run ends wherever an earlier alternative could begin",
    's = *u\nu = t / x\nx = VCHAR\nt = "{" a "}"',
    "xy{a}z{z",
    {
      items: [
        { kind: "x", x: "xy" },
        { kind: "t", t: { a: "a" } },
        { kind: "x", x: "z" },
        { kind: "x", x: "{z" },
      ],
    },
  ],
  ["a nested object", "s = t c\nt = a [ b ]", "ac", { t: { a: "a", b: null }, c: "c" }],
  ["a core rule is unnamed text, even a restated one", "s = DIGIT a\nDIGIT = %x30-39", "1a", { digits: "1", a: "a" }],
  ["one field for a run of text", 's = *x a\nx = "x" / "%" 2DIGIT', "x%11a", { x: "x%11", a: "a" }],
  ["a run takes in its rule beside it", 's = x *( [ "." ] x )\nx = "x"', "x.xx", "x.xx"],
  ["and a choice of it", 's = ( x / "*" ) *( x / DIGIT )\nx = "x"', "xx1", "xx1"],
  ["a name whose first word is one letter", 's = "=" q-value\nq-value = "q"', "=q", { qValue: "q" }],
  ["but not that rule elsewhere", 's = x ":" *y\ny = x / "-"\nx = ALPHA', "x:x-", { x: "x", y: "x-" }],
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
    { kind: "x", s: { kind: "y", s: { kind: "empty" }, y: "a" }, x: "aa" },
  ],
  [
    "rules named like built-in keys",
    "s = text ( kind / class ) constructor\ntext = a\nkind = b\nclass = c\nconstructor = 1*DIGIT",
    "ab1",
    { kind: "kind", text_2: "a", kind_2: "b", constructor: "1" },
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
    expect(fullTime.timeOffset.timeNumoffset).toEqual({ text: "-08:00", sign: "-", timeHour: "08", timeMinute: "00" });
  });

  test("BCP 47", async () => {
    const { parseLanguageTag } = await load("bcp47");
    expect(parseLanguageTag("zh-Hant").langtag).toMatchObject({
      language: "zh",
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
