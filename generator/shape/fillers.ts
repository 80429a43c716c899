import type { CharSet } from "../grammar/model.js";
import type { Measures, Property } from "./measure.js";
import { children } from "./terms.js";

/** What a term that carries no information matches: only blanks, or blanks and one mark, given by its code. */
export type Filler = "blank" | number | undefined;

const isBlank = (code: number): boolean => " \t\r\n".includes(String.fromCharCode(code));

function fillerOfSet(set: CharSet): Filler {
  if (set.every(([first, last]) => last <= 0x20 && last - first <= 1 && isBlank(first) && isBlank(last))) {
    return "blank";
  }
  const [first, last] = set[0]!;
  const isMark =
    set.length === 1 && first === last && first < 0x7f && /[!-/:-@[-`{-~]/.test(String.fromCharCode(first));
  return isMark ? first : undefined;
}

export function findFillers(measures: Measures): Property<Filler> {
  return measures.define<Filler>(undefined, (term, of) => {
    const parts = term.kind === "literal" ? term.chars.map(fillerOfSet) : children(term).map(of);
    const marks = parts.filter((part) => part !== "blank");
    if (!marks.length) return "blank";
    if (term.kind === "choice") return parts.every((part) => part === marks[0]) ? marks[0] : undefined;
    if (term.kind === "repeat" && (term.min !== 1 || term.max !== 1)) return undefined;
    return marks.length === 1 ? marks[0] : undefined;
  });
}
