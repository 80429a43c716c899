import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { compileParser, FormatError, toJavaScript } from "../../generator/index.js";
import { readOwn } from "../support/files.js";
import { generateSource, grammarOf, moduleOf, thrown } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

const WORDS = "a = 1*ALPHA\nb = 1*ALPHA\nn = 1*DIGIT\n";

const HEADERS = `s     = 1*( name ":" *SP value *( ";" *SP param ) CRLF )
name  = 1*ALPHA
value = 1*( ALPHA / DIGIT )
param = name "=" ( token / quoted )
token = 1*ALPHA
quoted = DQUOTE *( %x20-21 / %x23-7E ) DQUOTE`;

const parserOf = async (abnf, settings?) =>
  compileParser(await grammarOf(`${abnf}\n${WORDS}`), "s", { with: ["format"], ...settings });

describe("writes", () => {
  test.each([
    ["text", "s = a", "x", "x"],
    ["fields, leaving out what is absent", 's = n "." n [ "-" a ] *( "+" b )', { n: "1", n_2: "2" }, "1.2"],
    ["an object that is left out, if it can be empty", 's = a t\nt = *( ";" n )', { a: "x" }, "x"],
    ["null as absent", 's = n [ "-" a ]', { n: "1", a: null }, "1"],
    ["fields and not stale text", 's = n "-" a', { text: "9-z", n: "1", a: "x" }, "1-x"],
    [
      "keywords as the grammar spells them",
      's = ( "Ok" / %x4E.4F ) SP [ "Not" SP ] n',
      { kind: "NO", not: "Not", n: "1" },
      "NO Not 1",
    ],
    ["the shortest filler", "s = *WSP a 1*WSP n ( CRLF / LF ) [ CRLF ]", { a: "x", n: "1" }, "x 1\n"],
    ["a # list without empty elements", "s = #a", { a: ["x", "y"] }, "x,y"],
    ["an empty list", 's = "(" #a ")"', {}, "()"],
    ["the gaps of a tight list", 's = [ a ] *( "|" [ a ] )', { items: [{}, { a: "x" }, {}] }, "|x|"],
    ["arrays in step", 's = *( a "=" n ";" )', { a: ["x", "y"], n: ["1", "2"] }, "x=1;y=2;"],
    ["a list by right recursion", 's = a "," s / a [ "," ]', { a: ["x", "y", "z"] }, "x,y,z"],
    ["a list by left recursion", 's = s "," a / a', { a: ["x", "y", "z"] }, "x,y,z"],
    ["a blank where two fields would run together", "s = a *SP b", { a: "xx", b: "yy" }, "xx yy"],
    ["a field named like a member of every object", 's = "=" [ constructor ]\nconstructor = a', {}, "="],
    ["a count that is left out", 's = n ":" <n times OCTET> ","', { value: "a,c" }, "3:a,c,"],
    ["a count in hexadecimal", 's = h ":" <h times ALPHA>\nh = 2HEXDIG', { letters: "abcdefghijk" }, "0B:abcdefghijk"],
    ["a count of elements", 's = n <n times t>\nt = ":" a', { t: [{ a: "x" }, { a: "y" }] }, "2:x:y"],
    ["a count of bytes", 's = n ":" <n times OCTET> [ %xC2-DF %x80-BF ]', { value: "é" }, "2:é"],
    ["fixed text in UTF-8", "s = %xC2.A7 a [ %xC2-DF %x80-BF ]", { a: "x" }, "§x"],
  ])("%s", async (_, abnf, fields, text) => {
    expect((await parserOf(abnf)).format(fields)).toBe(text);
  });

  test("a parsed result as it was, if nothing shorter reads back the same", async () => {
    const { parse, format } = await parserOf('s = x / y\nx = %x61-7A\ny = "q"');
    expect(format(parse("Q"))).toBe("Q");
  });

  test("a result 15,000 deep, and a list as long", async () => {
    const { parse, format } = await parserOf('s = "(" [ s ] ")" *( "," n )');
    for (const text of ["(".repeat(15_000) + ")".repeat(15_000), `()${",1".repeat(15_000)}`]) {
      expect(format({ ...parse(text), text: undefined })).toBe(text);
    }
  });

  test("octets, and text with positions", async () => {
    const { parse, format } = await parserOf('s = n ":" <n times OCTET>', { octets: true, positions: true });
    expect(format({ value: { text: Uint8Array.of(0xff) } })).toEqual(Uint8Array.of(0x31, 0x3a, 0xff));
    const result = parse("2:ab");
    result.value.text = "cd";
    expect(format(result)).toEqual(new TextEncoder().encode("2:cd"));
  });

  test("what converters would be given, without calling them", async () => {
    const seen = [];
    const convert = { n: (text) => seen.push(text), s: ({ n }) => n };
    const { format, parse } = await parserOf('s = n *( "," n )', { convert });
    expect([format({ n: ["7", "8"] }), seen.length]).toEqual(["7,8", 0]);
    expect(parse("7,8")).toEqual([1, 2]);
  });
});

describe("refuses by name", () => {
  const line = (change) => ({ name: "a", value: "1", ...change });
  const param = (change) =>
    line({
      param: [
        { name: "p", value: "v" },
        { name: "q", value: "w", ...change },
      ],
    });

  test.each([
    [line({ value: "SECRET\r\nAdmin: 1" }), "items[1].value", "does not match value"],
    [line({ name: "" }), "items[1].name", "does not match name"],
    [param({ name: "SECRET;x" }), "items[1].param[1].name", "does not match name"],
    [param({ value: '"SECRET' }), "items[1].param[1].value", "does not match token / quoted"],
    [param({ value: undefined }), "items[1].param[1].value", "is missing"],
    [line({ value: 1 }), "items[1].value", "is not text"],
    [line({ param: "SECRET" }), "items[1].param", "is not an array"],
    [line({ param: ["SECRET"] }), "items[1].param[0]", "does not match param"],
    [line({ param: [1] }), "items[1].param[0]", "is not an object"],
    [line({ param: [undefined] }), "items[1].param[0]", "is not an object"],
    [line({ parm: [] }), "items[1].parm", "is not one that the rule has there"],
  ])("%j", async (bad, field, problem) => {
    const { formatS, FormatError } = await moduleOf(HEADERS, { with: ["format"] });
    const error = thrown(() => formatS({ items: [line({}), bad] }));
    expect(error).toBeInstanceOf(FormatError);
    expect({ ...error, message: error.message }).toEqual({
      name: "FormatError",
      rule: "s",
      field,
      message: `Cannot format s: the field ${field} ${problem}`,
    });
  });

  const cyclic = {};
  cyclic.s = cyclic;

  test.each([
    ["nothing at all", "s = a n", undefined, ""],
    ["text that does not match", "s = a", "1", ""],
    ["an unknown kind", "s = a / n", { kind: "b", a: "x" }, "kind"],
    ["a field of another kind", "s = a / n", { kind: "a", a: "x", n: "1" }, "n"],
    ["a wrong label", 's = ( "+" / "-" ) a', { sign: "*", a: "x" }, "sign"],
    ["two alternatives at once", 's = "=" [ a / n ]', { a: "x", n: "1" }, "a"],
    ["arrays out of step", 's = *( a "=" n ";" )', { a: ["x", "y"], n: ["1"] }, "n[1]"],
    ["too many elements", 's = "=" *2( "," n )', { n: ["1", "2", "3"] }, "n[2]"],
    ["fields that would run together", "s = a b", { a: "x", b: "yy" }, "a"],
    ["an alternative that an earlier one would take", "s = a / b", { kind: "b", b: "x" }, "kind"],
    ["a catch-all that holds a keyword", 's = *( ";" a ) [ ";" q ]\nq = "q"', { a: ["x", "q"] }, "a[1]"],
    ["a wrong count", 's = n ":" <n times OCTET> "," a', { n: "1", value: "x,y", a: "z" }, "n"],
    ["an object that contains itself", 's = "(" [ s ] ")"', cyclic, "s"],
  ])("%s", async (_, abnf, fields, field) => {
    const { format } = await parserOf(abnf);
    const error = thrown(() => format(fields));
    expect([error instanceof FormatError, error.field]).toEqual([true, field]);
  });

  test("a fault after many options, without trying each way through them", async () => {
    const keys = Array.from({ length: 60 }, (_, index) => `k${index}`);
    const { format } = await parserOf(`s = ${keys.map((key) => `[ "${key}=" n ";" ]`).join(" ")} a`);
    expect(() => format({ ...Object.fromEntries(keys.map((key) => [key, "1"])), a: "!" })).toThrow(
      "the field a does not",
    );
  });
});

describe("under a components setting", () => {
  test("a URI is written from its components, and those within its authority are checked", async () => {
    const [{ components }] = JSON.parse(readOwn("abnf2ts.config.json")).modules;
    const grammar = await grammarOf(readOwn("abnf/rfc3986.abnf"));
    const { parse, format } = compileParser(grammar, "URI-reference", { components, with: ["format"] });
    for (const uri of ["http://u@[::1]:80/a?b#c", "a:b", "//h", "../a", "", "?"]) expect(format(parse(uri))).toBe(uri);
    expect(thrown(() => format({ ...parse("//h:1"), port: "2" })).field).toBe("port");
    expect(thrown(() => format({ path: "//evil" })).field).toBe("path");
  });

  test("nested objects, kinds and flattened recursion", async () => {
    const components = { s: { mode: { kindOf: "m" }, pairs: { rules: "p", fields: { key: "a", value: "n" } } } };
    const { format } = await parserOf(
      's = m t [ "#" b ]\nm = "on" / "off"\nt = "(" *( p / t ) ")"\np = a [ "=" n ] ";"',
      { components },
    );
    expect(format({ mode: "off", pairs: [{ key: "x", value: "1" }, { key: "y" }] })).toBe("off(x=1;y;)");
  });

  test.each([
    ['s = a ":" n', { port: "n" }, "no component holds a"],
    ['s = ( "GET" / "PUT" ) SP n', { id: "n" }, 'no component holds "GET" / "PUT"'],
    ['s = t ":" n\nt = n *( "." n )', { host: "t", all: "n" }, 'nothing tells which values of "all"'],
  ])("%j with %j leaves too little", async (abnf, fields, reason) => {
    await expect(parserOf(abnf, { components: { s: fields } })).rejects.toThrow(
      `"format" has too little to write "s" from: ${reason}`,
    );
  });
});

test("only a module that asks for it has any of it", async () => {
  expect(generateSource(await grammarOf(HEADERS), { with: ["prefix"] })).not.toMatch(/format/i);
  const { format } = await parserOf("s = a", { with: [] });
  expect(() => format("x")).toThrow('without "format"');
});

test("its types take results and fields built by hand, and nothing else", async () => {
  const source = async (abnf, settings?) =>
    generateSource(await grammarOf(`${abnf}\n${WORDS}`), { rules: ["s"], with: ["format"], ...settings });
  const awkward =
    's = map [ set ] array *( "," s-input )\nmap = a "1"\nset = a "2"\narray = a "3"\ns-input = formatting "4"\nformatting = a "5"';
  const errors = typeErrors({
    "m.ts": await source('s = ( "on" / "off" ) n [ "-" a ] *( "+" t )\nt = b "=" n'),
    "octets.ts": await source('s = n ":" <n times OCTET>', { octets: true, positions: true, engine: "general" }),
    "awkward.ts": await source(awkward),
    "converted.ts": await source('s = "=" n', { converted: ["n"] }),
    "convert.ts": "export const n = (text: string) => Number(text);",
    "right.ts": `import { formatS, parseS } from "./m.js";
      import * as octets from "./octets.js";
      import * as converted from "./converted.js";
      export const texts: string[] = [formatS(parseS("")), formatS({ kind: "on", n: "1" }), converted.formatS({ n: "1" })];
      export const bytes: Uint8Array[] = [octets.formatS(octets.parseS("")), octets.formatS({ value: { text: "a" } })];`,
    "missing.ts": 'import { formatS } from "./m.js";\nformatS({ kind: "on", n: "1", t: [{ b: "x" }] });',
  });
  expect(errors).toEqual([expect.stringContaining("missing.ts")]);
});

test("a long list is written within a heap that holds little more than two results", async () => {
  const abnf = 'file = row *( CRLF row )\nrow = cell *( "," cell )\ncell = *ALPHA';
  const grammar = await grammarOf(abnf);
  const { code } = await toJavaScript(generateSource(grammar, { rules: ["file"], with: ["format"] }));
  const main = `const text = "ab,cd,ef,gh,ij,kl,mn,op\\r\\n".repeat(40_000) + "z";
      console.log(formatFile(parseFile(text)) === text);`;
  const flags = ["--max-old-space-size=80", "--input-type=module"];
  expect(execFileSync(process.execPath, flags, { input: code + main, encoding: "utf8" })).toBe("true\n");
});
