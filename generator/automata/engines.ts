import type { Grammar, Rule } from "../grammar/model.js";
import type { Shapes } from "../shape/model.js";
import { reachable } from "../support/cycles.js";
import { fail } from "../syntax/diagnostic.js";
import { type Measures, measure } from "../terms/measure.js";
import { plainProductions, reference, referencesIn } from "../terms/terms.js";
import type { Budgets } from "./budgets.js";
import { findCyclicRules } from "./cyclic.js";
import { buildDfa } from "./deterministic.js";
import type { Dfa } from "./dfa.js";
import { loopLeftRecursion } from "./loops.js";
import { buildNetwork, type Network } from "./network.js";
import { Unsuited } from "./nfa.js";

/** What runs one start rule. The rules of a module that need the general engine share one network. */
export type Machine =
  | { readonly kind: "table"; readonly dfa: Dfa }
  | { readonly kind: "general"; readonly network: Network; readonly entry: number; readonly reason: string };

export type Machines = ReadonlyMap<Rule, Machine>;

interface Start {
  readonly rule: Rule;
  readonly production: number;
  /** Set where it is already known why no table will do. */
  readonly reason: string | undefined;
}

/** An item keeps the cyclic rules that span it as the bits of one integer. */
const MOST_CYCLIC_RULES = 31;

/** For each rule, the fastest machine that gives its verdict. */
export function buildRecognizers(
  grammar: Grammar,
  rules: readonly Rule[],
  budgets: Budgets,
  forcesGeneral: boolean,
): Machines {
  const reason = forcesGeneral ? "the engine setting asks for it" : undefined;
  const measures = measure(
    plainProductions(grammar).map(loopLeftRecursion),
    rules.map(({ id }) => id),
  );
  const starts = rules.map((rule) => ({ rule, production: rule.id, reason }));
  return buildMachines(measures, starts, undefined, budgets);
}

/** For each result that has fields, the fastest machine that gives the tags of its first parse. */
export function buildExtractors({ productions, results }: Shapes, recognizers: Machines, budgets: Budgets): Machines {
  const withFields = results.filter(({ shape }) => shape.kind === "object");
  const roots = withFields.map(({ production }) => production);
  const measures = measure(productions, roots);
  const reach = (from: readonly number[]): number[] => reachable(from, (id) => referencesIn(productions[id]!.body));
  const cyclic = numberCyclicRules([...findCyclicRules(measures, reach(roots))]);

  const starts = withFields.map(({ rule, production }): Start => {
    const recognizer = recognizers.get(rule)!;
    if (recognizer.kind === "general") return { rule, production, reason: recognizer.reason };
    const reached = cyclic.size ? reach([production]).map((id) => productions[id]!.rule) : [];
    const culprit = reached.find((other) => cyclic.has(other));
    return { rule, production, reason: culprit && `"${culprit.name}" can match as itself and nothing more` };
  });
  return buildMachines(measures, starts, cyclic, budgets);
}

function numberCyclicRules(rules: readonly Rule[]): Map<Rule, number> {
  if (rules.length > MOST_CYCLIC_RULES) {
    fail({
      code: "limit",
      message: `${rules.length} rules can match as themselves and nothing more; the limit is ${MOST_CYCLIC_RULES}`,
      span: rules[0]!.span,
      hint: "break the cycles, as in `a = b` with `b = a / ...`, or generate only a recognizer",
    });
  }
  return new Map(rules.map((rule, index) => [rule, 1 << index]));
}

function buildMachines(
  measures: Measures,
  starts: readonly Start[],
  cyclic: Map<Rule, number> | undefined,
  budgets: Budgets,
): Machines {
  const purpose = cyclic ? "derive" : "decide";
  const tables = starts.map(({ production, reason }) =>
    reason ? new Unsuited(reason) : buildDfa(measures, reference(production), purpose, budgets.rule),
  );
  const left = starts.filter((_, index) => tables[index] instanceof Unsuited).map(({ production }) => production);
  let network: Network | undefined;
  return new Map(
    starts.map(({ rule, production }, index): [Rule, Machine] => {
      const dfa = tables[index]!;
      if (!(dfa instanceof Unsuited)) return [rule, { kind: "table", dfa }];
      network ??= buildNetwork({ measures, starts: left, cyclic, budgets });
      return [rule, { kind: "general", network, entry: network.entries.get(production)!, reason: dfa.reason }];
    }),
  );
}
