import { union } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import type { Measures, Property } from "./measure.js";
import { children, type Term } from "./terms.js";

/** Defines a set of characters for each term. It is empty for a term that matches nothing. */
export function defineSet(
  measures: Measures,
  evaluate: (term: Term, of: Property<CharSet>) => CharSet,
): Property<CharSet> {
  return measures.define<CharSet>(
    [],
    (term, of) => (measures.shortest(term) === Infinity ? [] : evaluate(term, of)),
    (a, b) => String(a) === String(b),
  );
}

function findEdge(measures: Measures, inward: <T>(items: readonly T[]) => readonly T[]): Property<CharSet> {
  return defineSet(measures, (term, of) => {
    if (term.kind === "literal") return inward(term.chars)[0] ?? [];
    const items = inward(children(term));
    const solid = term.kind === "sequence" ? items.findIndex((item) => measures.shortest(item) > 0) : -1;
    return union((solid < 0 ? items : items.slice(0, solid + 1)).map(of));
  });
}

/** The characters that a match can begin with. */
export const findFirsts = (measures: Measures): Property<CharSet> => findEdge(measures, (items) => items);

/** The characters that a match can end with. */
export const findLasts = (measures: Measures): Property<CharSet> => findEdge(measures, (items) => items.toReversed());

/** The characters that a match can hold. */
export function findAlphabets(measures: Measures): Property<CharSet> {
  return defineSet(measures, (term, of) => union(term.kind === "literal" ? term.chars : children(term).map(of)));
}
