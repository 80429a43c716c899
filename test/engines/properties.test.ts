// Random grammars against the reference matcher: verdict, first parse, error offset and what the error expects.

import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { BUDGETS } from "../../generator/compiler/automata/budgets.js";
import { findCyclicRules } from "../../generator/compiler/automata/cyclic.js";
import { compile } from "../../generator/compiler/compile/compile.js";
import { summarize } from "../../generator/compiler/compile/summary.js";
import { createParsers } from "../../generator/compiler/emit/in-memory.js";
import { emitModule } from "../../generator/compiler/emit/module.js";
import { measure } from "../../generator/compiler/terms/measure.js";
import { plainProductions } from "../../generator/compiler/terms/terms.js";
import { budget } from "../../generator/runtime/budget.js";
import { ONE_TRY_IN } from "../../generator/runtime/shortcut.js";
import { PLAINEST, runs, SEED, spans, wholeTree } from "../support/engines.js";
import { grammarOf, runSource, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { firstAsWritten, referenceMatches, referenceOffset, referenceParse } from "../support/reference.js";

const RUNS = runs(40);

/** Each way to compile, with the budgets of readings to run it under. Two make a lazy table drop some, and none leaves all to the chart. */
const COMPILATIONS = [
  { settings: {}, allowances: [budget.readings] },
  { settings: { budgets: PLAINEST }, allowances: [budget.readings] },
  { settings: { engine: "general" }, allowances: [budget.readings, 2, 0] },
  { settings: { engine: "general", budgets: { ...PLAINEST, unrolledTurns: 1 } }, allowances: [budget.readings, 0] },
];

const DEFAULTS = { ...budget };
afterEach(() => {
  Object.assign(budget, DEFAULTS);
});

/**
 * Gives `compile` for one grammar and its variants, which all have one language. To find that its recognizer is too large for
 * a table takes a second, so once that is known, later tries give up sooner.
 */
function createCompiler() {
  let rule = BUDGETS.rule;
  return (grammar, settings) => {
    const program = compile(grammar, { ...settings, budgets: { ...(settings.budgets ?? BUDGETS), rule } });
    if (summarize(program)[0].reason === "its DFA would be too large") rule = BUDGETS.part;
    return program;
  };
}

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

/** All that the reference says of an input. */
function answerOf(grammar, input) {
  const derivation = referenceParse(grammar, 0, input);
  if (derivation) return { input, derivation };
  const offset = referenceOffset(grammar, 0, input);
  const prefix = input.slice(0, offset);
  const allowsA = referenceOffset(grammar, 0, `${prefix}a`) > offset;
  return { input, error: { name: "ParseError", offset, allowsEnd: referenceMatches(grammar, 0, prefix), allowsA } };
}

function errorOf(parse, input) {
  const { name, offset, expected } = thrown(() => parse(input));
  const allowsA = expected.some((item) => /^"a"|-"[a-z]"$/.test(item) && item[1] <= "a");
  return { name, offset, allowsEnd: expected.includes("end of input"), allowsA };
}

describe.each(["none", "brackets", "any"])("with recursion: %s", (recursion) => {
  test("every engine gives the reference's verdict, first parse and error", { timeout: 0 }, async () => {
    const used = new Set();
    const counts = { parses: 0, notByOrder: 0 };
    const property = fc.asyncProperty(grammarCases(recursion), async ({ abnf, inputs }) => {
      const grammar = await grammarOf(abnf);
      const answers = inputs.map((input) => answerOf(grammar, input));
      for (const { input, derivation } of answers.filter(({ derivation }) => derivation)) {
        counts.parses++;
        if (JSON.stringify(derivation) !== JSON.stringify(firstAsWritten(grammar, 0, input))) counts.notByOrder++;
      }
      const compiler = createCompiler();
      const tried = new Set();
      for (const { settings, allowances } of COMPILATIONS) {
        const program = compiler(grammar, { rules: ["r0"], ...wholeTree(grammar), ...settings });
        for (const { engine } of summarize(program)) used.add(engine);
        const source = emitModule(program);
        const { isR0, parseR0, tryParseR0, budget: own = {} } = runSource(source);
        const implied = createParsers(compiler(grammar, { rules: ["r0"], positions: true, ...settings }))[0];
        for (const readings of allowances) {
          // Settings often make no difference to a grammar, and the same module would give the same answers.
          const isNew = !tried.has(`${readings} ${source}`);
          tried.add(`${readings} ${source}`);
          own.readings = readings;
          budget.readings = readings;
          for (const { input, derivation, error } of answers) {
            const place = JSON.stringify({ input, readings, engine: settings.engine, isPlain: "budgets" in settings });
            if (derivation) expect(isPartOf(implied.parse(input), derivation, input), place).toBe(true);
            if (!isNew) continue;
            expect(isR0(input), place).toBe(derivation !== undefined);
            if (derivation) {
              expect(spans(parseR0(input)), place).toEqual(spans(derivation));
            } else {
              expect([tryParseR0(input), errorOf(parseR0, input)], place).toEqual([undefined, error]);
            }
          }
        }
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
    expect([...used]).toEqual(
      expect.arrayContaining(["one-pass", "general", recursion === "brackets" ? "pushdown" : "dfa"]),
    );
    // The grammars are of little use unless the definition often differs from their plain order.
    expect(counts.notByOrder).toBeGreaterThan(counts.parses / 50);
    if (process.env.ABNF2TS_RUNS) console.log(recursion, counts);
  });
});

describe.each(["none", "brackets", "any"])("with recursion: %s, no parse changes", (recursion) => {
  const isNumbered = ({ name }) => /^r\d/.test(name);

  /** The result of r0 for each input, with `components` for the rules that pass the test. */
  async function resultsBy(compiler, abnf, inputs, { isListed = isNumbered, ...settings } = {}) {
    const grammar = await grammarOf(abnf);
    const tree = wholeTree(grammar, grammar.rules.filter(isListed));
    const [parser] = createParsers(compiler(grammar, { rules: ["r0"], ...tree, ...settings }));
    return inputs.map((input) => parser.tryParse(input));
  }

  const mapTree = (node, change) =>
    node &&
    change(
      node,
      [node.children ?? []].flat().map((one) => mapTree(one, change)),
    );

  test("by parentheses, names for groups, `components`, `positions` or other start rules", { timeout: 0 }, async () => {
    const property = fc.asyncProperty(grammarCases(recursion), async ({ abnf, regrouped, renamed, inputs }) => {
      const resultsOf = resultsBy.bind(undefined, createCompiler());
      const results = await resultsOf(abnf, inputs);
      expect(await resultsOf(regrouped, inputs)).toEqual(results);
      const grammar = await grammarOf(abnf);
      // Where a rule can match as itself, a new rule on that cycle is one more that may not contain itself over the same span.
      const isCyclic = findCyclicRules(measure(plainProductions(grammar)), grammar.rules.keys()).size > 0;
      if (!isCyclic) expect(await resultsOf(renamed, inputs)).toEqual(results);
      expect(await resultsOf(abnf, inputs, { rules: abnf.match(/^r\d/gm) })).toEqual(results);

      const texts = (node, children) => node.text ?? (typeof node === "string" ? node : children);
      const withoutPositions = await resultsOf(abnf, inputs, { positions: false });
      expect(withoutPositions.map((one) => mapTree(one, texts))).toEqual(results.map((one) => mapTree(one, texts)));

      // With r2 left out of the tree, the other rules must still be where they were.
      const withoutR2 = ({ rule, children, ...node }) =>
        rule === 2 ? children.flatMap(withoutR2) : { ...node, children: children.flatMap(withoutR2) };
      const outlines = inputs.map((input) => referenceParse(grammar, 0, input)).map((one) => one && withoutR2(one));
      const fewer = await resultsOf(abnf, inputs, { isListed: (rule) => isNumbered(rule) && rule.id !== 2 });
      expect(fewer.map((one) => one && spans(one))).toEqual(outlines);
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS / 2, endOnFailure: true });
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
    for (const input of inputs) {
      expect(isR0(input)).toBe(is(input));
      // After some misses, only one call in so many tries the shortcut.
      const calls = new Array(ONE_TRY_IN).fill(input);
      expect(calls.map((one) => tryParseR0(one))).toStrictEqual(calls.fill(tryParse(input)));
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS * 2, endOnFailure: true });
  expect(shortcuts).toBeGreaterThan(0);
});
