import { obtain } from "../support/maps.js";
import { type Measures, type Property, sum } from "../terms/measure.js";
import { children, type Term } from "../terms/terms.js";
import type { Budgets } from "./budgets.js";
import { buildDfa, type Purpose } from "./deterministic.js";
import type { Dfa } from "./dfa.js";
import { turnsOf, Unsuited } from "./nfa.js";

/** Whether a term has to do with more than its own characters: marks, the input after it, or a number. */
function looksBeyondItself(term: Term): boolean {
  if (term.kind === "repeat") return term.stopsAt !== undefined || term.times !== undefined;
  if (term.kind === "choice") return term.order !== undefined;
  return term.kind === "tag" || (term.kind === "literal" && term.numberEdge !== undefined);
}

/** Gives the DFA for a term that is just a regular language. Terms with one language share one object. */
export function createTokenizer(measures: Measures, purpose: Purpose, budgets: Budgets): Property<Dfa | undefined> {
  // An estimate saves trying, at each level of a large rule, what is bound to fail.
  const spelledOut = measures.define(Infinity, (term, of) => {
    if (looksBeyondItself(term)) return Infinity;
    if (term.kind === "literal") return term.chars.length;
    const size = sum(children(term).map((part) => (measures.oneOf(part) ? 1 : of(part))));
    return term.kind === "repeat" && size ? size * turnsOf(term) : size;
  });
  const byTerm = new Map<Term, Dfa | undefined>();
  const byLanguage = new Map<string, Dfa>();
  const build = (term: Term): Dfa | undefined => {
    const budget = term.kind === "repeat" ? budgets.token : budgets.compoundToken;
    if (spelledOut(term) > budget.states) return undefined;
    const dfa = buildDfa(measures, term, purpose, budget);
    return dfa instanceof Unsuited ? undefined : obtain(byLanguage, JSON.stringify(dfa), () => dfa);
  };
  return (named) => {
    if (spelledOut(named) === Infinity) return undefined;
    let term = named;
    while (term.kind === "reference") term = measures.productions[term.rule]!.body;
    return obtain(byTerm, term, () => build(term));
  };
}
