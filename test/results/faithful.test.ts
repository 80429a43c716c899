// Fields that would lose something, or say what is not so.

import { describe, expect, test } from "vitest";
import { compileParser } from "../../generator/index.js";
import { generateSource, grammarOf } from "../support/generated.js";
import { pin, typeErrors } from "../support/typecheck.js";
import { fieldsOnly } from "./support.js";

const WORDS = "n = 1*DIGIT\nword = 1*ALPHA\n";

const parserOf = async (rules) => compileParser(await grammarOf(`${rules}\n${WORDS}`), "s", { with: ["format"] });

const fieldsOf = async (rules, input) => fieldsOnly((await parserOf(rules)).parse(input));

describe("separators", () => {
  test.each([
    ["s = [ n ] *( HTAB [ n ] )", ["1\t\t2", "1\t2\t", "\t1\t2", "1\t2"]],
    ["s = *( [ n ] CRLF )", ["1\r\n\r\n2\r\n", "1\r\n2\r\n", "\r\n1\r\n2\r\n"]],
    ["s = word [ SP n ] *( CRLF n )", ["a 1", "a\r\n1"]],
    ['s = n *( ( "," / ";" ) n )', ["1,2;3", "1;2,3", "1,2,3"]],
    ['s = n *( ( "," / SP ) n )', ["1,2 3", "1 2,3"]],
    ['s = *( n [ "," / ";" ] "." )', ["1,.", "1;.", "1."]],
    ['s = n *( 1*( "," / ";" ) n )', ["1,;2", "1;,2", "1,2"]],
    ['s = n [ ( "," / ";" ) s ]', ["1,2;3", "1;2,3"]],
    ["s = n *( ( HTAB / LF ) n )", ["1\t2\n3", "1\n2\t3"]],
    ["s = n *( %x09-0A n )", ["1\t2\n3", "1\n2\t3"]],
    ["s = n *( sep n )\nsep = HTAB / CRLF", ["1\t2\r\n3", "1\r\n2\t3"]],
    ["s = n *( *SP ( %x09 / %x0A ) *SP n )", ["1\t2\n3", "1\n2\t3"]],
    ["s = ( n / word ) ( HTAB / LF ) n", ["1\t2", "1\n2"]],
    ["s = n [ HTAB / LF ] word", ["1\ta", "1\na", "1a"]],
  ])("%j keeps them, so that format writes them back", async (rules, inputs) => {
    const { parse, format } = await parserOf(rules);
    expect(inputs.map((input) => format(fieldsOnly(parse(input))))).toEqual(inputs);
  });

  test.each([
    ["s = n *( ( SP / HTAB ) [ n ] )", "1\t\t2"],
    ["s = n *( 1*HTAB [ n ] )", "1\t\t2\t"],
    ["s = n *( ( CRLF / LF ) n )", "1\n2"],
    ["s = n *( *( SP / HTAB / LF ) %x2C n )", "1\t\n,2"],
    ['s = n *( 1*( "," / SP ) n )', "1 ,2"],
  ])("%j has only blanks and one separator", async (rules, input) => {
    expect(await fieldsOf(rules, input)).toEqual({ n: ["1", "2"] });
  });
});

test("a word whose first and last characters have rules of their own is a string, escapes and all", async () => {
  const rules = `s = n "=" value
value = [ ( lead / pair ) [ *( middle / pair ) ( trail / pair ) ] ]
lead = %x24-5B / %x5D-7E
middle = %x20-5B / %x5D-7E
trail = %x21-5B / %x5D-7E
pair = "\\" ( "#" / 2HEXDIG )`;
  const { parse } = await parserOf(rules);
  expect(["1=jsmith", "1=\\#a b\\20"].map((input) => parse(input).value)).toEqual(["jsmith", "\\#a b\\20"]);
});

test("an alternative that matched only blanks is not called after its option", async () => {
  const { parse, format } = await parserOf('s = *SP [ comment ] / *SP n *SP [ comment ]\ncomment = "#" *VCHAR');
  const results = [" ", " #a", "1#a"].map((input) => fieldsOnly(parse(input)));
  expect(results).toEqual([
    { kind: "empty" },
    { kind: "comment", comment: "#a" },
    { kind: "n", n: "1", comment: "#a" },
  ]);
  expect(results.map(format)).toEqual(["", "#a", "1#a"]);
  expect(await fieldsOf("s = [ n ] / [ word ]", "")).toEqual({ kind: "empty" });
});

test.each([
  ['s = "OR" SP n SP n', "OR 1 2", { n: "1", n_2: "2" }],
  ['s = "OR" SP n SP n / "(" n *( SP n ) ")"', "OR 1 2", { kind: "OR", n: ["1", "2"] }],
  ['s = n "-" n / "(" n *( SP n ) ")"', "1-2", { kind: "-", n: ["1", "2"] }],
  ['s = "FROM" SP n SP "TO" SP n', "FROM 1 TO 2", { from: "1", to: "2" }],
])("two operands are alike: %j", async (rules, input, fields) => {
  expect(await fieldsOf(rules, input)).toEqual(fields);
});

test("a choice of fixed texts has them as its type", async () => {
  const grammar = await grammarOf(
    `s = n op n *( "," order ) [ method ] [ "?" answer ]\nop = "==" / "!="\norder = ( "<" / ">" ) [ "=" ]
method = %s"GET" / %s"PUT"\nanswer = "yes" / "no"\nboth = op / n\n${WORDS}`,
  );
  const rules = ["s", "op", "both"];
  const pins = [
    ['m.S["op"]', '"==" | "!="'],
    ['m.S["order"]', '("<" | "<=" | ">" | ">=")[]'],
    ['m.S["method"]', '"GET" | "PUT" | undefined'],
    ['m.S["answer"]', "string | undefined"],
    ['m.SInput["op"]', "string"],
    ["m.Op", '"==" | "!="'],
    ['c.S["op"]', '"==" | "!="'],
    ['c.S["any"]', "string[]"],
  ];
  const errors = typeErrors({
    "m.ts": generateSource(grammar, { rules, with: ["format", "prefix"] }),
    "c.ts": generateSource(grammar, { rules, components: { s: { op: "op", any: ["order", "n"] } } }),
    "positions.ts": generateSource(grammar, { rules, positions: true }),
    "pins.ts": `import type * as c from "./c.js";\n${pin("m", pins)}`,
  });
  expect(errors).toEqual([]);
});
