import type { Budgets } from "../automata/budgets.js";
import { buildRecognizers } from "../automata/engines.js";
import type { Grammar, Rule } from "../grammar/model.js";
import type { Shapes } from "../shape/model.js";
import { type PackedMachine, packMachines } from "../tables/machines.js";
import { planWriting, type WritingPlan } from "../writing/plan.js";
import type { Encoding } from "./encoding.js";

/** What `format` needs for the start rules of one encoding. */
export interface Formatter {
  readonly encoding: Encoding;
  readonly plan: WritingPlan;
  /** One for each piece of the plan. */
  readonly recognizers: readonly PackedMachine[];
}

export function buildFormatters(
  grammar: Grammar,
  shapes: Shapes,
  encodings: ReadonlyMap<Rule, Encoding>,
  budgets: Budgets,
  forcesGeneral: boolean,
): Formatter[] {
  return [...new Set(shapes.results.map(({ rule }) => encodings.get(rule)!))].map((encoding) => {
    const results = shapes.results.filter(({ rule }) => encodings.get(rule) === encoding);
    const plan = planWriting(grammar, shapes, results, encoding === "utf-8");
    // Each piece gets a rule of its own, since only rules have recognizers.
    const pieces = plan.pieces.map(
      ({ name, expr }, index): Rule => ({
        ...results[0]!.rule,
        id: grammar.rules.length + index,
        name,
        body: expr,
        span: expr.span,
      }),
    );
    const machines = buildRecognizers(
      { ...grammar, rules: [...grammar.rules, ...pieces] },
      pieces,
      budgets,
      forcesGeneral,
    );
    const { recognizers } = packMachines(machines, new Map(), false);
    return { encoding, plan, recognizers: pieces.map((piece) => recognizers.get(piece)!) };
  });
}
