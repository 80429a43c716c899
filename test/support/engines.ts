// Each way of matching, and how a test forces it.

import { afterEach } from "vitest";
import { BUDGETS, NO_OPTIMIZING } from "../../generator/compiler/automata/budgets.js";
import { compile } from "../../generator/compiler/compile/compile.js";
import { summarize } from "../../generator/compiler/compile/summary.js";
import { compileParser, createParsers } from "../../generator/compiler/emit/in-memory.js";
import { referencesIn } from "../../generator/compiler/terms/terms.js";
import { ownRules } from "../../generator/grammar/select.js";
import { budget } from "../../generator/runtime/budget.js";
import { grammarOf } from "./generated.js";

const DEFAULTS = { ...budget };

export const PLAINEST = { ...BUDGETS, ...NO_OPTIMIZING };

export const ENGINES = [
  { name: "the engine that the compiler picks", engine: undefined, readings: DEFAULTS.readings },
  { name: "a table with marks", engine: undefined, readings: DEFAULTS.readings, budgets: PLAINEST },
  { name: "a lazy table", engine: "general", readings: DEFAULTS.readings },
  { name: "the chart", engine: "general", readings: 0 },
];

/** Gives makers of in-memory parsers that run on one of `ENGINES`. The start rule is the first. */
export function parsersOn({ engine, readings, budgets }) {
  afterEach(() => {
    Object.assign(budget, DEFAULTS);
  });
  const used = new Set();
  return {
    /** The kinds of machine that `forGrammar` has compiled to. */
    used,
    async fromText(abnf: string, settings = {}) {
      const grammar = await grammarOf(abnf);
      budget.readings = readings;
      return compileParser(grammar, ownRules(grammar)[0], { engine, budgets, ...settings });
    },
    forGrammar(grammar, settings = {}) {
      const program = compile(grammar, { rules: [ownRules(grammar)[0]], engine, budgets, ...settings });
      for (const summary of summarize(program)) used.add(summary.engine);
      budget.readings = readings;
      return createParsers(program)[0];
    },
  };
}

/** Settings under which a result is the whole derivation: every rule lists those of the rules that are right inside it. */
export function wholeTree(grammar, rules = ownRules(grammar)) {
  const usesRules = (body) => {
    const reached = referencesIn(body);
    for (const id of reached) referencesIn(grammar.rules[id].body, reached);
    return rules.some(({ id }) => reached.has(id));
  };
  const fieldsOf = ({ body }) => (usesRules(body) ? { children: { resultOf: rules.map(({ name }) => name) } } : "text");
  return { positions: true, components: Object.fromEntries(rules.map((rule) => [rule.name, fieldsOf(rule)])) };
}

/** What a whole tree and a reference derivation have in common. */
export const spans = ({ start, end, children }) => ({ start, end, children: [children ?? []].flat().map(spans) });

export const SEED = Number(process.env.ABNF2TS_SEED ?? 1);

/** How many grammars a property tries, unless the environment asks for more. */
export const runs = (usual: number) => Number(process.env.ABNF2TS_RUNS ?? usual);
