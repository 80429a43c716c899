// Each way of matching, and how a test forces it.

import { afterEach } from "vitest";
import { compile } from "../../generator/compile/compile.js";
import { summarize } from "../../generator/compile/summary.js";
import { compileParser, createParsers } from "../../generator/emit/in-memory.js";
import { ownRules } from "../../generator/grammar/select.js";
import { budget } from "../../generator/runtime/budget.js";
import { grammarOf } from "./generated.js";

const DEFAULTS = { ...budget };

export const ENGINES = [
  { name: "the engine that the compiler picks", engine: undefined, backtracking: DEFAULTS.backtracking },
  { name: "backtracking", engine: "general", backtracking: DEFAULTS.backtracking },
  { name: "the chart", engine: "general", backtracking: 0 },
];

/** Gives makers of in-memory parsers that run on one of `ENGINES`. The start rule is the first. */
export function parsersOn({ engine, backtracking }) {
  afterEach(() => {
    Object.assign(budget, DEFAULTS);
  });
  const used = new Set();
  return {
    /** The kinds of machine that `forGrammar` has compiled to. */
    used,
    async fromText(abnf: string, settings = {}) {
      const grammar = await grammarOf(abnf);
      budget.backtracking = backtracking;
      return compileParser(grammar, ownRules(grammar)[0], { engine, ...settings });
    },
    forGrammar(grammar, settings = {}) {
      const program = compile(grammar, { rules: [ownRules(grammar)[0]], engine, ...settings });
      for (const summary of summarize(program)) used.add(summary.engine);
      budget.backtracking = backtracking;
      return createParsers(program)[0];
    },
  };
}

/** Settings under which a result is the whole derivation: every rule lists the rules right inside it. */
export function wholeTree(grammar) {
  const rules = ownRules(grammar);
  const usesRules = (expr) =>
    expr.kind === "reference"
      ? rules.some(({ id }) => id === expr.rule)
      : expr.kind === "repeat"
        ? expr.max > 0 && usesRules(expr.item)
        : expr.items?.some(usesRules);
  const fieldsOf = ({ body }) => (usesRules(body) ? { children: { resultOf: rules.map(({ name }) => name) } } : "text");
  return { positions: true, components: Object.fromEntries(rules.map((rule) => [rule.name, fieldsOf(rule)])) };
}

/** What a whole tree and a reference derivation have in common. */
export const spans = ({ start, end, children }) => ({ start, end, children: [children ?? []].flat().map(spans) });

export const SEED = Number(process.env.ABNF2TS_SEED ?? 1);

/** How many grammars a property tries, unless the environment asks for more. */
export const runs = (usual: number) => Number(process.env.ABNF2TS_RUNS ?? usual);
