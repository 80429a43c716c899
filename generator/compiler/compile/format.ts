import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import type { Budgets } from "../automata/budgets.js";
import { buildRecognizers } from "../automata/engines.js";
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
  whole: Grammar,
  wholeShapes: Shapes,
  encodings: ReadonlyMap<Rule, Encoding>,
  budgets: Budgets,
  forcesGeneral: boolean,
): Formatter[] {
  const { grammar, shapes } = withoutParseOnly(whole, wholeShapes);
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

/** The grammar that `format` writes by. A rule that is only to be parsed matches nothing there. */
function withoutParseOnly(grammar: Grammar, shapes: Shapes): { grammar: Grammar; shapes: Shapes } {
  const { parseOnly } = shapes;
  if (parseOnly.size === 0) return { grammar, shapes };
  const nothing = ({ span }: Rule): Expr => ({ kind: "choice", items: [], span });
  const rules = grammar.rules.map((rule) => (parseOnly.has(rule) ? { ...rule, body: nothing(rule) } : rule));
  const productions = shapes.productions.map(({ rule, body }) => ({
    rule,
    body: parseOnly.has(rule) ? nothing(rule) : body,
  }));
  return { grammar: { ...grammar, rules }, shapes: { ...shapes, productions } };
}
