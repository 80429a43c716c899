import { charsOf, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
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

/** The ASCII letters and digits. */
export const WORD_CHARACTERS: CharSet = [
  [0x30, 0x39],
  [0x41, 0x5a],
  [0x61, 0x7a],
];

/** Sets that tell apart the kinds of character that `runtime/preference.ts` has. */
export const KINDS_OF_CHARACTER: readonly CharSet[] = [WORD_CHARACTERS, charsOf(" \t")];

export type Direction = <T>(items: readonly T[]) => readonly T[];
export const FORWARDS: Direction = (items) => items;
export const BACKWARDS: Direction = (items) => items.toReversed();

/** The parts of a term that can stand at its start, or going backwards, at its end. */
export function edgeParts(measures: Measures, term: Term, inward: Direction): readonly Term[] {
  const items = inward(children(term));
  const solid = term.kind === "sequence" ? items.findIndex((item) => measures.shortest(item) > 0) : -1;
  return solid < 0 ? items : items.slice(0, solid + 1);
}

function findEdge(measures: Measures, inward: Direction): Property<CharSet> {
  return defineSet(measures, (term, of) =>
    term.kind === "literal" ? (inward(term.chars)[0] ?? []) : union(edgeParts(measures, term, inward).map(of)),
  );
}

/** The characters that a match can begin with. */
export const findFirsts = (measures: Measures): Property<CharSet> => findEdge(measures, FORWARDS);

/** The characters that a match can end with. */
export const findLasts = (measures: Measures): Property<CharSet> => findEdge(measures, BACKWARDS);

/** The characters that a match can hold. */
export function findAlphabets(measures: Measures): Property<CharSet> {
  return defineSet(measures, (term, of) => union(term.kind === "literal" ? term.chars : children(term).map(of)));
}
