import type { Grammar, Rule } from "./model.js";
import { reachableRules, usedRules } from "./select.js";

/** Weighing a rule takes a pass over the grammar. */
const MOST_WEIGHED = 100;

/** The rule that a grammar seems to be about: of the first one and those that no other uses, the one that reaches most. */
export function principalRule(grammar: Grammar, candidates: readonly Rule[]): Rule | undefined {
  const used = usedRules(grammar.rules);
  return candidates
    .filter(({ id }, index) => index === 0 || !used.has(id))
    .slice(0, MOST_WEIGHED)
    .map((rule) => ({ rule, reach: reachableRules(grammar, [rule]).length }))
    .sort((a, b) => b.reach - a.reach)[0]?.rule;
}
