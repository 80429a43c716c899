// Small grammars with their right results, on each engine.

import { describe, expect, test } from "vitest";
import { typeName } from "../../generator/compiler/shape/names.js";
import { ENGINES } from "../support/engines.js";
import { readOwn } from "../support/files.js";
import { moduleOf } from "../support/generated.js";
import { fieldsOnly } from "./support.js";

const CASES = readOwn("test/results/cases.jsonl")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line));

describe.each(ENGINES)("on $name", ({ engine, readings, budgets }) => {
  test.each(CASES.map((one) => [one.about, one]))("%s", async (_, one) => {
    const { grammar, rule, components, input, expected, differ = [], accepts = [], rejects = [] } = one;
    const module = await moduleOf(grammar, { rules: [rule], components, engine, budgets });
    if (engine) module.budget.readings = readings;
    const [is, parse] = [module[`is${typeName(rule)}`], module[`parse${typeName(rule)}`]];

    if (input !== undefined) expect(JSON.parse(JSON.stringify(parse(input)))).toEqual(expected);
    expect(new Set(differ.map((text) => JSON.stringify(fieldsOnly(parse(text))))).size).toBe(differ.length);
    expect([...accepts, ...rejects].filter((text) => is(text))).toEqual(accepts);
  });
});
