// The shapes and types of results in which some rules have a converter.

import { expect, test } from "vitest";
import { nameModule } from "../../generator/compiler/emit/naming.js";
import { render } from "../../generator/compiler/emit/render.js";
import { describeTypes } from "../../generator/compiler/emit/types.js";
import { converterName, inferShapes } from "../../generator/compiler/shape/infer.js";
import { findRule } from "../../generator/grammar/select.js";
import { grammarOf } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

/** The types of a module whose start rule is `s`. */
async function typesOf(abnf, settings) {
  const grammar = await grammarOf(abnf);
  const starts = [findRule(grammar, "s")];
  const module = { grammar, settings, shapes: inferShapes(grammar, starts, settings) };
  return describeTypes(module, nameModule(module, starts));
}

const RETURNED = "ReturnType<typeof converters.n>";

test.each([
  ["a renaming", "s = t\nt = n\nn = 1*DIGIT", {}, { S: "N", N: RETURNED, NFields: "string" }],
  ["a number in pieces", 's = [ "-" ] n\nn = 1*DIGIT', {}, { S: 'minus: "-" | undefined; n: N' }],
  ["a run", "s = *n\nn = DIGIT", {}, { S: "n: N[]" }],
  [
    "a run with escapes",
    's = *c\nc = ALPHA / n\nn = "%" DIGIT',
    {},
    { S: "items: SItem[]", SItem: "letters: string | n: N" },
  ],
  ["a separator", 's = 1*DIGIT n\nn = ","', {}, { S: "digits: string; n: N" }],
  ["a word that may be quoted", "s = w / n\nw = 1*ALPHA\nn = DQUOTE *ALPHA DQUOTE", {}, { S: "string | N" }],
  ["an object", 's = "=" n\nn = a "." a\na = 1*DIGIT', {}, { N: RETURNED, NFields: "a: string; a_2: string" }],
  ["a component", 's = "=" t\nt = "(" n ")"\nn = 1*DIGIT', { components: { s: { x: "n" } } }, { S: "x: N" }],
  [
    "a rule that a setting makes text",
    's = "=" t\nt = "(" n ")"\nn = DIGIT',
    { components: { t: "text" } },
    { S: "t: string" },
  ],
  ["a converted renaming of it", "s = n\nn = 1*DIGIT", { converted: ["s", "n"] }, { SFields: "N" }],
])("a converted rule in %s", async (_, abnf, settings, expected) => {
  const list = (members) =>
    members.flatMap(({ key, type }) => (key === "text" || key === "kind" ? [] : `${key}: ${type}`)).join("; ");
  const types = await typesOf(abnf, { converted: ["n"], ...settings });
  const summaries = types.map(({ name, alias, members, variants }) => [
    name,
    alias ?? (variants ?? [members]).map(list).join(" | "),
  ]);
  expect(Object.fromEntries(summaries)).toMatchObject(expected);
});

test("a converter is named as its rule's field would be", async () => {
  const grammar = await grammarOf('sf-integer = "1"');
  const [rule] = grammar.rules;
  expect([converterName(grammar, rule), converterName(grammar, rule, { names: { "sf-integer": "Whole" } })]).toEqual([
    "sfInteger",
    "whole",
  ]);
});

test("types follow from what the converters return, through recursion too", async () => {
  const types = await typesOf('s = list / n\nlist = "(" *s ")"\nn = 1*DIGIT', { converted: ["s", "list", "n"] });
  const errors = typeErrors({
    "m.ts": `import type * as converters from "./convert.js";\n${types.map((type) => render("type", type)).join("")}`,
    "convert.ts": `import type { ListFields, NFields, SFields } from "./m.js";
      export type Tree = number | Tree[];
      export const n = (text: NFields) => Number(text);
      export const list = ({ s }: ListFields) => s;
      export const s = (fields: SFields): Tree => (fields.kind === "n" ? fields.n : fields.list);`,
    "right.ts": 'import type { S } from "./m.js";\nexport const tree: S = [1, [2]];',
    "wrong.ts": 'import type { List } from "./m.js";\nexport const list: List = ["1"];',
  });
  expect(errors).toEqual([expect.stringContaining("wrong.ts")]);
});
