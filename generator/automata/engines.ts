import type { Rule } from "../grammar/model.js";
import { findComponents } from "../shape/cycles.js";
import { type Measures, measure } from "../shape/measure.js";
import { type Production, reference, referencesIn } from "../shape/terms.js";
import { fail } from "../syntax/diagnostic.js";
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

export interface EngineOptions {
  readonly budgets: Budgets;
  /** Productions that go to the general engine without a try at a table, each with the reason. */
  readonly general: ReadonlyMap<number, string>;
}

/** An item keeps the cyclic rules that span it as the bits of one integer. */
const MOST_CYCLIC_RULES = 31;

/** For each start, the fastest machine that gives its verdict. */
export function buildRecognizers(
  productions: readonly Production[],
  starts: readonly number[],
  options: EngineOptions,
): Machine[] {
  return buildMachines(measure(productions.map(loopLeftRecursion), starts), starts, undefined, options);
}

/** For each start, the fastest machine that gives the tags of its first parse. */
export function buildExtractors(
  productions: readonly Production[],
  starts: readonly number[],
  options: EngineOptions,
): Machine[] {
  const measures = measure(productions, starts);
  const reach = (roots: readonly number[]): number[] =>
    findComponents(roots, (id) => referencesIn(productions[id]!.body)).flatMap(({ members }) => members);
  const cyclic = [...findCyclicRules(measures, reach(starts))];
  if (cyclic.length > MOST_CYCLIC_RULES) {
    fail({
      code: "limit",
      message: `${cyclic.length} rules can match as themselves and nothing more; the limit is ${MOST_CYCLIC_RULES}`,
      span: cyclic[0]!.span,
      hint: "break the cycles, as in `a = b` with `b = a / ...`, or generate only a recognizer",
    });
  }
  const general = new Map(options.general);
  for (const start of cyclic.length ? starts : []) {
    const rule = reach([start])
      .map((id) => productions[id]!.rule)
      .find((reached) => cyclic.includes(reached));
    if (rule) general.set(start, `"${rule.name}" can match as itself and nothing more`);
  }
  return buildMachines(measures, starts, new Map(cyclic.map((rule, index) => [rule, 1 << index])), {
    ...options,
    general,
  });
}

function buildMachines(
  measures: Measures,
  starts: readonly number[],
  cyclic: Map<Rule, number> | undefined,
  { budgets, general }: EngineOptions,
): Machine[] {
  const tables = starts.map((start) =>
    general.has(start)
      ? new Unsuited(general.get(start)!)
      : buildDfa(measures, reference(start), cyclic ? "derive" : "decide", budgets.rule),
  );
  let network: Network | undefined;
  return tables.map((dfa, index) => {
    if (!(dfa instanceof Unsuited)) return { kind: "table", dfa };
    network ??= buildNetwork({
      measures,
      starts: starts.filter((_, other) => tables[other] instanceof Unsuited),
      cyclic,
      budgets,
    });
    return { kind: "general", network, entry: network.entries.get(starts[index]!)!, reason: dfa.reason };
  });
}
