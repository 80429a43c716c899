// Generated types, pinned by compiling assertions about them with the strictest settings.

import { describe, expect, test } from "vitest";
import { loadGrammar } from "../../generator/documents/load.js";
import { dataSource, hasData } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { abnf, generateSource, grammarOf } from "../support/generated.js";
import { pin, typeErrors } from "../support/typecheck.js";

test("required, optional, array, union and recursive fields, under every setting", async () => {
  const grammar = await grammarOf(
    's = a [ b ] *( "," c ) ( t / u )\nt = "(" s ")"\nu = *( a / b )\na = 1*"a"\nb = 1*"b"\nc = 1*"c"',
  );
  const awkward = await grammarOf(
    [
      "all",
      "table",
      "map",
      "record",
      "results",
      "object",
      "error",
      "reg-exp",
      "int32-array",
      "uint8-array",
      "parse-error",
      "chart",
      "network",
    ]
      .map((name, index, names) => `${name} = "${index}" [ ${names[(index + 1) % names.length]} ] "x" [ all ]`)
      .join("\n"),
  );
  const errors = typeErrors({
    "plain.ts": generateSource(grammar, { rules: ["s"] }),
    "plain-pins.ts": pin("plain", [
      ['m.S["a"]', "string"],
      ['m.S["b"]', "string | undefined"],
      ['m.S["c"]', "string[]"],
      ['m.S["kind"]', '"t" | "u"'],
      ['Extract<m.S, { kind: "t" }>["t"]["s"]', "m.S"],
      ['m.U["items"]', '({ kind: "a"; text: string; a: string } | { kind: "b"; text: string; b: string })[]'],
      ["typeof m.tryParseS", "(input: string) => m.S | undefined"],
    ]),
    "positions.ts": generateSource(grammar, { rules: ["s", "a"], positions: true, octets: true, engine: "general" }),
    "positions-pins.ts": pin("positions", [['m.S["a"]', "{ text: Uint8Array; start: number; end: number }"]]),
    "recognizer.ts": generateSource(grammar, { recognizers: ["a"] }),
    "awkward.ts": generateSource(awkward, { rules: ["all", "table", "parse-error"] }),
    "awkward-table.ts": generateSource(
      await grammarOf('table = map record\nmap = record\nrecord = reg-exp\nreg-exp = x\nx = "x"'),
    ),
    "wrong-pins.ts": pin("plain", [['m.S["b"]', "string"]]),
  });
  expect(errors).toEqual([expect.stringContaining("wrong-pins.ts")]);
});

test("a union compiles when only some of its kinds lie between the same brackets", async () => {
  const grammar = await grammarOf('s = "{" ( a / b ) "}" / c\na = 1*"a"\nb = 1*"b"\nc = 1*"c"');
  expect(typeErrors({ "s.ts": generateSource(grammar) })).toEqual([]);
});

test("an alternative that a patch adds shows in the types of a components setting", async () => {
  const read = (path) => abnf(readOwn(path), path);
  const [{ components }] = JSON.parse(readOwn("abnf2ts.config.json")).modules;
  const patches = [read("abnf/patches/rfc6874-zone-id.abnf"), abnf('hier-part =/ "!!" 1*DIGIT')];
  const generate = async (input) =>
    generateSource(await loadGrammar({ grammar: read("abnf/rfc3986.abnf"), ...input }), { rules: ["URI"], components });
  const kinds = '"IPv6address" | "IPvFuture" | "IPv4address" | "reg-name" | undefined';
  const errors = typeErrors({
    "uri.ts": await generate({}),
    "uri-pins.ts": pin("uri", [
      ['m.Uri["hostKind"]', kinds],
      ['m.Uri["path"]', "string"],
      ['m.Uri["scheme"]', "string"],
    ]),
    "patched.ts": await generate({ patches }),
    "patched-pins.ts": pin("patched", [
      ['m.Uri["hostKind"]', `"IPv6addrz" | ${kinds}`],
      ['m.Uri["path"]', "string | undefined"],
    ]),
  });
  expect(errors).toEqual([]);
});

describe.skipIf(!hasData)("real grammars", () => {
  test("JSON's object, TOML's keyval, HTTP's Accept and a language tag", async () => {
    const generate = async (path, rule) =>
      generateSource(await loadGrammar({ grammar: dataSource(path) }), { rules: [rule] });
    const errors = typeErrors({
      "json.ts": await generate("rfc/rfc8259.txt", "object"),
      "json-pins.ts": pin("json", [
        ["m.Object", "{ text: string; member: m.Member[] }"],
        ['Extract<m.Value, { kind: "number" }>["number"]', "string"],
        ["m.Member", "{ text: string; string: string; value: m.Value }"],
        ['m.Value["kind"]', '"false" | "null" | "true" | "object" | "array" | "number" | "string"'],
        ['Extract<m.Value, { kind: "array" }>["array"]["value"]', "m.Value[]"],
      ]),
      "toml.ts": await generate("grammars/toml-lang+toml/toml.abnf", "keyval"),
      "toml-pins.ts": pin("toml", [
        ["m.Keyval", "{ text: string; key: m.Key; val: m.Val }"],
        ['m.DottedKey["simpleKey"]', "m.SimpleKey[]"],
        ['m.Val["kind"]', '"string" | "boolean" | "array" | "inline-table" | "date-time" | "float" | "integer"'],
        ['m.ArrayValues["val"]', "m.Val[]"],
      ]),
      "http.ts": await generate("rfc/rfc9110.txt", "Accept"),
      "http-pins.ts": pin("http", [
        ['m.Accept["items"][number]["mediaRange"]["parameters"]["parameter"]', "m.Parameter[]"],
      ]),
      "tag.ts": await generate("grammars/aas-core-works+abnf-to-regexp/bcp47.abnf", "Language-Tag"),
      "tag-pins.ts": pin("tag", [
        ['m.LanguageTag["kind"]', '"langtag" | "privateuse" | "grandfathered"'],
        [
          'Pick<m.Langtag, "language" | "script" | "variant">',
          "{ language: string; script: string | undefined; variant: string[] }",
        ],
      ]),
    });
    expect(errors).toEqual([]);
  });
});
