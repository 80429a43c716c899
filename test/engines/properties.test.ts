// Random grammars against the reference matcher: verdict, first parse, error offset and what the error expects.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BUDGETS, NO_OPTIMIZING } from "../../generator/automata/budgets.js";
import { compile } from "../../generator/compile/compile.js";
import { summarize } from "../../generator/compile/summary.js";
import { createParsers } from "../../generator/emit/in-memory.js";
import { emitModule } from "../../generator/emit/module.js";
import { runs, SEED, spans, wholeTree } from "../support/engines.js";
import { grammarOf, runSource, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches, referenceOffset, referenceParse } from "../support/reference.js";

const RUNS = runs(40);

const PLAINEST = { ...BUDGETS, ...NO_OPTIMIZING, unrolledTurns: 1 };

const ENGINES = {
  "the engine that the compiler picks": {},
  "backtracking, with calls and counters for everything": { engine: "general", budgets: PLAINEST, backtracking: 100 },
  backtracking: { engine: "general", backtracking: 100 },
  "the chart, with calls and counters for everything": { engine: "general", budgets: PLAINEST, backtracking: 0 },
  "the chart": { engine: "general", backtracking: 0 },
};

const nodesOf = (derivation) => [derivation, ...derivation.children.flatMap(nodesOf)];

/** Whether no value of a default result cuts across a node of the derivation, and each rule's object is one. */
function isPartOf(value, derivation, input, key = "") {
  const { start, end, text, ...fields } = value;
  const nodes = nodesOf(derivation);
  const crosses = (a, b) => a.start < b.start && b.start < a.end && a.end < b.end;
  const isRule = /^r\d/.test(key) && Object.keys(fields).length > 0;
  const inner = Object.entries(fields).flatMap(([key, field]) => [field].flat().map((one) => [key, one]));
  return (
    text === input.slice(start, end) &&
    !nodes.some((node) => crosses(node, value) || crosses(value, node)) &&
    (!isRule || nodes.some((node) => node.rule === Number(key[1]) && node.start === start && node.end === end)) &&
    inner.every(([key, one]) => typeof one !== "object" || isPartOf(one, derivation, input, key))
  );
}

function expectError(grammar, parse, input) {
  const error = thrown(() => parse(input));
  const offset = referenceOffset(grammar, 0, input);
  expect(error).toMatchObject({ name: "ParseError", offset });
  const prefix = input.slice(0, offset);
  expect(error.expected.includes("end of input")).toBe(referenceMatches(grammar, 0, prefix));
  const allowsA = error.expected.some((item) => item.startsWith('"a"'));
  expect(allowsA).toBe(referenceOffset(grammar, 0, `${prefix}a`) > offset);
}

describe.each(["none", "brackets", "any"])("with recursion: %s", (recursion) => {
  test.each(Object.entries(ENGINES))("%s gives the reference's first parse", { timeout: 0 }, async (_, settings) => {
    const used = new Set();
    const property = fc.asyncProperty(grammarCases(recursion), async ({ abnf, inputs }) => {
      const grammar = await grammarOf(abnf);
      const program = compile(grammar, { rules: ["r0"], ...wholeTree(grammar), ...settings });
      for (const { engine } of summarize(program)) used.add(engine);
      const { isR0, parseR0, tryParseR0, budget } = runSource(emitModule(program));
      if (settings.engine) budget.backtracking = settings.backtracking;
      const implied = compile(grammar, { rules: ["r0"], positions: true, ...settings });
      const inMemory = createParsers(implied)[0];
      for (const input of inputs) {
        const derivation = referenceParse(grammar, 0, input);
        expect(isR0(input)).toBe(derivation !== undefined);
        if (derivation) {
          expect(spans(parseR0(input))).toEqual(spans(derivation));
          expect(isPartOf(inMemory.parse(input), derivation, input)).toBe(true);
        } else {
          expect(tryParseR0(input)).toBeUndefined();
          expectError(grammar, parseR0, input);
        }
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect(used).toContain(settings.engine ?? (recursion === "brackets" ? "pushdown" : "dfa"));
  });
});

test("a shortcut changes no result, and generated code agrees with the in-memory parser", { timeout: 0 }, async () => {
  let shortcuts = 0;
  const property = fc.asyncProperty(grammarCases("none", 24), async ({ abnf, inputs }) => {
    const grammar = await grammarOf(abnf);
    const program = compile(grammar, { rules: ["r0"], typical: inputs.slice(0, 4) });
    if (program.rules[0].shortcuts.extractor) shortcuts++;
    const { isR0, tryParseR0 } = runSource(emitModule(program));
    const plain = compile(grammar, { rules: ["r0"], engine: "general" });
    const { is, tryParse } = createParsers(plain)[0];
    for (const input of inputs) expect([isR0(input), tryParseR0(input)]).toStrictEqual([is(input), tryParse(input)]);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS * 2, endOnFailure: true });
  expect(shortcuts).toBeGreaterThan(0);
});
