// Which rules need CRLF line ends. The try-it box cannot tell that from how far an attempt gets: in RFC 5322 a header may
// hold a bare LF, so a whole mail with LF reads as the start of its first header, and is wrong only at its very end.

import { type Measures, measure, type Property } from "../../compiler/terms/measure.js";
import { children, plainProductions } from "../../compiler/terms/terms.js";
import { charsOf, has, isWithin } from "../../grammar/charset.js";
import type { CharSet, Grammar, Rule } from "../../grammar/model.js";

const LF = 0x0a;
const CR = charsOf("\r");

/** The most that an expression can match. Each says more than the one before. */
const NOTHING = 0;
const ONE_LINE = 1;
const SEVERAL_LINES = 2;

/** Tells whether a rule matches text with an LF in it, but none that has no CR. */
export function findCrlfRules(grammar: Grammar): (rule: Rule) => boolean {
  const measures = measure(plainProductions(grammar));
  const withCr = findLines(measures, (set) => set.length > 0);
  const withoutCr = findLines(measures, (set) => !isWithin(set, CR));
  return ({ body }) => withCr(body) === SEVERAL_LINES && withoutCr(body) !== SEVERAL_LINES;
}

/** The most that a term can match with the sets that are allowed. */
function findLines(measures: Measures, isAllowed: (set: CharSet) => boolean): Property<number> {
  const best = (items: readonly number[], least: number): number => items.reduce((a, b) => Math.max(a, b), least);
  const ofSet = (set: CharSet): number => (has(set, LF) ? SEVERAL_LINES : isAllowed(set) ? ONE_LINE : NOTHING);
  return measures.define(NOTHING, (term, of) => {
    const parts = term.kind === "literal" ? term.chars.map(ofSet) : children(term).map(of);
    if (term.kind === "choice") return best(parts, NOTHING);
    if (term.kind === "repeat") return best(parts, term.min === 0 ? ONE_LINE : NOTHING);
    return parts.includes(NOTHING) ? NOTHING : best(parts, ONE_LINE);
  });
}
