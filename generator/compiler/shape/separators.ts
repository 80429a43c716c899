// Most commas, semicolons and blanks tell nothing. But where a grammar offers a choice of separators, the one that stood
// there is data:
//
//   grid = n *( ( "," / ";" ) n )        grid = n *( ( HTAB / LF ) n )
//
// A tab or a line end is a separator only where a space could not stand in its place.

import { has } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Measures, Property } from "../terms/measure.js";
import { children } from "../terms/terms.js";

const SPACE = 0x20;

/** The separators among some characters. Blanks beside punctuation are none, and all line ends are one. */
function separatorsIn(set: CharSet): string[] {
  const holds = (char: string): boolean => has(set, char.charCodeAt(0));
  const punctuation = [",", ";"].filter(holds);
  if (punctuation.length || has(set, SPACE)) return punctuation;
  return [...(holds("\t") ? ["tab"] : []), ...(holds("\r") || holds("\n") ? ["line end"] : [])];
}

/** Gives the test, for a term of only blanks, commas and semicolons, of whether it offers a choice of separators. */
export function findSeparatorChoices(measures: Measures, alphabet: Property<CharSet>): Property<boolean> {
  return measures.define(false, (term, of) => {
    if (term.kind === "literal") return term.chars.some((set) => separatorsIn(set).length > 1);
    const separators = separatorsIn(alphabet(term));
    // In a run such as `*( "," / SP )`, the spaces are only blanks around the commas.
    if (term.kind === "repeat" && term.max > 1 && separators.length < 2) return false;
    if (term.kind === "choice") {
      if (!separators.length) return false;
      const solid = term.items.filter((item) => measures.shortest(item) > 0 && measures.shortest(item) < Infinity);
      if (new Set(solid.map((item) => String(separatorsIn(alphabet(item))))).size > 1) return true;
    }
    return children(term).some(of);
  });
}
