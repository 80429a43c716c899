import { readFileSync } from "node:fs";
import apg from "apg-js";
import { expect, test } from "vitest";

// `char` is an offset in the source: the parser never reads it, and it changes with the checkout's line ends.
const withoutOffsets = (key, value) => (key === "char" ? undefined : value);
const print = (rule) => JSON.stringify(rule, withoutOffsets).replaceAll('"max":null', '"max":Infinity');

test("meta-grammar.ts is what apg-js compiles from meta-grammar.abnf", async () => {
  const compiler = new apg.apgApi(
    readFileSync(new URL("../../generator/grammar/syntax/meta-grammar.abnf", import.meta.url)),
  );
  compiler.generate();
  expect(compiler.errors).toEqual([]);
  await expect(`// Compiled by apg-js from meta-grammar.abnf, which says how to update it. Do not edit.
// Compiling it at each start would take longer than reading most grammars.

// biome-ignore format: one line for each rule
export const META_GRAMMAR: unknown = { grammarObject: "grammarObject", udts: [], rules: [
${compiler
  .toObject()
  .rules.map((rule) => `  ${print(rule)},`)
  .join("\n")}
] };
`).toMatchFileSnapshot("../../generator/grammar/syntax/meta-grammar.ts");
});
