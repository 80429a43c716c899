import { type Measures, measure } from "../compiler/terms/measure.js";
import { mapChildren, type Term } from "../compiler/terms/terms.js";
import type { Grammar, Rule } from "../grammar/model.js";

/** Values from here up are not characters, and stand for rules. */
export const FIRST_SYMBOL = 0x110000;

/** A grammar in which each use of some rules is one opaque value. What holds of it holds whatever those rules match. */
export interface Abstraction {
  readonly measures: Measures;
  abstract(term: Term): Term;
}

export function abstractGrammar({ rules }: Grammar, symbolOf: (rule: Rule) => number | undefined): Abstraction {
  const abstract = (term: Term): Term => {
    if (term.kind !== "reference") return mapChildren(term, abstract);
    const symbol = symbolOf(rules[term.rule]!);
    return symbol === undefined ? term : { kind: "literal", chars: [[[FIRST_SYMBOL + symbol, FIRST_SYMBOL + symbol]]] };
  };
  return { measures: measure(rules.map((rule) => ({ rule, body: abstract(rule.body) }))), abstract };
}
