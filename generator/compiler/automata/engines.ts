import type { Grammar, Rule } from "../../grammar/model.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { reachable } from "../../support/cycles.js";
import { type Measures, measure } from "../terms/measure.js";
import { type Production, plainProductions, reference, referencesIn } from "../terms/terms.js";
import type { Worded } from "../terms/vocabulary.js";
import type { Budgets } from "./budgets.js";
import { findCyclicRules } from "./cyclic.js";
import { buildDfa } from "./deterministic.js";
import { type Dfa, usesStack } from "./dfa.js";
import { assertNetworkFits } from "./limits.js";
import { withLoops } from "./loops.js";
import { buildNetwork, type Network } from "./network.js";
import { Unsuited } from "./nfa.js";

/**
 * What does one job for one start rule. The table engine runs the first two kinds, and the general engine the third.
 * The rules of a module that need the general engine share one network.
 */
export type Machine =
  | { readonly kind: "dfa" | "pushdown"; readonly dfa: Dfa }
  | { readonly kind: "general"; readonly network: Network; readonly entry: number; readonly reason: string };

export type Machines = ReadonlyMap<Rule, Machine>;

/** A start rule, and the production that stands for it. */
export interface Start {
  readonly rule: Rule;
  readonly production: number;
  /** Whether its table has to tell the parts apart, where marks do not. */
  readonly isOnePass?: boolean;
}

/** An item keeps the cyclic rules that span it as the bits of one integer. */
const MOST_CYCLIC_RULES = 31;

/** For each rule, the fastest machine that gives its verdict. Made from `worded`, it also knows where words start. */
export function buildRecognizers(
  grammar: Grammar,
  rules: readonly Rule[],
  budgets: Budgets,
  forcesGeneral: boolean,
  worded?: Worded,
): Machines {
  const roots = worded?.starts ?? rules.map(({ id }) => id);
  const starts = rules.map((rule, index) => ({ rule, production: roots[index]! }));
  const measures = measure(worded?.productions ?? withLoops(plainProductions(grammar)), roots);
  return buildMachines(
    measures,
    starts,
    () => (forcesGeneral ? "the engine setting asks for it" : undefined),
    undefined,
    budgets,
  );
}

/** For each start, the fastest machine that gives the tags of its first parse. One without tags is only for errors. */
export function buildExtractors(
  productions: readonly Production[],
  starts: readonly Start[],
  recognizers: Machines,
  budgets: Budgets,
): Machines {
  const roots = starts.map(({ production }) => production);
  const measures = measure(productions, roots);
  const reach = (from: readonly number[]): number[] => reachable(from, (id) => referencesIn(productions[id]!.body));
  const cyclic = numberCyclicRules([...findCyclicRules(measures, reach(roots))]);

  const obstacleOf = ({ rule, production }: Start): string | undefined => {
    const recognizer = recognizers.get(rule)!;
    if (recognizer.kind === "general") return recognizer.reason;
    const reached = cyclic.size ? reach([production]).map((id) => productions[id]!.rule) : [];
    const culprit = reached.find((other) => cyclic.has(other));
    return culprit && `"${culprit.name}" can match as itself and nothing more`;
  };
  const isTagged = ({ production, isOnePass }: Start): boolean => !isOnePass || measures.hasTags(reference(production));
  const machines = new Map(buildMachines(measures, starts.filter(isTagged), obstacleOf, cyclic, budgets));
  for (const { rule, production } of starts.filter((start) => !isTagged(start))) {
    const dfa = buildDfa(measures, reference(production), "decide", budgets.rule, true);
    if (!(dfa instanceof Unsuited)) machines.set(rule, tableMachine(dfa));
  }
  return machines;
}

const tableMachine = (dfa: Dfa): Machine => ({ kind: usesStack(dfa) ? "pushdown" : "dfa", dfa });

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

/** `obstacleOf` tells where it is already known why no table will do. */
function buildMachines(
  measures: Measures,
  starts: readonly Start[],
  obstacleOf: (start: Start) => string | undefined,
  cyclic: Map<Rule, number> | undefined,
  budgets: Budgets,
): Machines {
  const purpose = cyclic ? "derive" : "decide";
  const dfas = starts.map((start) => {
    const obstacle = obstacleOf(start);
    if (obstacle) return new Unsuited(obstacle);
    return buildDfa(measures, reference(start.production), purpose, budgets.rule, start.isOnePass);
  });
  const left = starts.filter((_, index) => dfas[index] instanceof Unsuited);
  const network = left.length
    ? buildNetwork({ measures, starts: left.map(({ production }) => production), cyclic, budgets })
    : undefined;
  if (network) assertNetworkFits(network, left[0]!.rule);
  return new Map(
    starts.map(({ rule, production }, index): [Rule, Machine] => {
      const dfa = dfas[index]!;
      if (!(dfa instanceof Unsuited)) return [rule, tableMachine(dfa)];
      return [
        rule,
        { kind: "general", network: network!, entry: network!.entries.get(production)!, reason: dfa.reason },
      ];
    }),
  );
}
