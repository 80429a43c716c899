import type { Measures } from "../terms/measure.js";
import type { Term } from "../terms/terms.js";
import type { DfaBudget } from "./budgets.js";
import { BracketConflict, determinize } from "./determinize.js";
import type { Dfa } from "./dfa.js";
import { inlineNfa, type Nfa } from "./inline.js";
import { minimize } from "./minimize.js";
import { attempt, Unsuited } from "./nfa.js";

/** What must be kept: the verdict alone, or the first parse. */
export type Purpose = "decide" | "derive";

/** The minimal deterministic automaton for a term, or why there is none within the budget. */
export function buildDfa(
  measures: Measures,
  term: Term,
  purpose: Purpose,
  budget: DfaBudget,
  keepsParts = false,
): Dfa | Unsuited {
  return attempt(() => {
    const ordered = purpose !== "decide";
    const build = (pairs?: ReadonlySet<string>): Nfa => inlineNfa(measures, term, budget.nodes, pairs);
    const nfa = build();
    const first = attempt(() => determinize(nfa, ordered, budget, keepsParts));
    if (first instanceof Unsuited && !(first instanceof BracketConflict)) throw first;
    // JSONPath's "[" may or may not lead to recursion. The readings agree once both push.
    const subsets = first instanceof Unsuited ? determinize(build(nfa.pairs), ordered, budget, keepsParts) : first;
    const dfa = minimize(subsets, keepsParts, budget.minimalStates);
    if (dfa.length > budget.minimalStates) throw new Unsuited(`its DFA would have ${dfa.length} states`);
    return dfa;
  });
}
