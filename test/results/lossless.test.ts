// Fields lose nothing: inputs with the same fields differ only in blanks, case and spare separators.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { inferShapes } from "../../generator/compiler/shape/infer.js";
import { ownRules } from "../../generator/grammar/select.js";
import { sample } from "../../generator/tools/sample/sample.js";
import { hasCorpus } from "../support/corpus.js";
import { grammarOf } from "../support/generated.js";
import { fieldsOnly, protocolGrammars, REAL_RFCS, realGrammar } from "./support.js";

const RUNS = Number(process.env.ABNF2TS_RUNS ?? 40);
const SEED = Number(process.env.ABNF2TS_SEED ?? 1);

const essence = (input) => input.replace(/[ \t\r\n,;]/g, "").toLowerCase();

/** The input with one character dropped, doubled, or swapped with the next. These are the likeliest to share its fields. */
const neighbours = (input) =>
  [...input.slice(0, 40)].flatMap((_, at) => {
    const [before, here, next, after] = [input.slice(0, at), input[at], input.charAt(at + 1), input.slice(at + 2)];
    return [before + next + after, before + here + here + next + after, before + next + here + after];
  });

/** Gives how many inputs were compared. */
function expectNothingLost(grammar, rule, count) {
  const { tryParse } = compileParser(grammar, rule, { engine: "general" });
  const { texts } = sample(grammar, rule, { count, seed: SEED });
  const inputs = new Map();
  for (const input of new Set([...texts, ...texts.flatMap(neighbours)])) {
    const result = tryParse(input);
    if (result === undefined) continue;
    const fields = JSON.stringify(fieldsOnly(result));
    const other = inputs.get(fields) ?? input;
    if (essence(other) !== essence(input)) expect.fail(`${JSON.stringify([other, input])} both give ${fields}`);
    inputs.set(fields, input);
  }
  return inputs.size;
}

function expectOwnKinds(grammar, rules) {
  for (const { variants } of inferShapes(grammar, rules).objects.filter(({ variants }) => variants.length > 1)) {
    const kinds = variants.map(({ kind }) => kind);
    expect([...new Set(kinds)].filter(Boolean)).toEqual(kinds);
  }
}

test("on random grammars", { timeout: 0 }, async () => {
  const property = fc.asyncProperty(protocolGrammars(), async (abnf) => {
    const grammar = await grammarOf(abnf);
    expectOwnKinds(grammar, ownRules(grammar));
    expect(expectNothingLost(grammar, "r0", 20)).toBeGreaterThan(0);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
});

describe.skipIf(!hasCorpus)("on real grammars", () => {
  test.each(REAL_RFCS)("RFC %i", async (rfc) => {
    const { grammar, rule } = await realGrammar(rfc);
    expectOwnKinds(grammar, ownRules(grammar));
    expect(expectNothingLost(grammar, rule, Math.ceil(RUNS / 4))).toBeGreaterThan(5);
  });
});
