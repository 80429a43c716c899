import type { CharSet } from "../grammar/model.js";
import type { Measures, Property } from "../terms/measure.js";
import { children } from "../terms/terms.js";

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

/** Whether a term always matches the same text, but for case and blanks. */
export function findFixed(measures: Measures, filler: Property<Filler>): Property<boolean> {
  const isOneLetter = (set: CharSet): boolean =>
    set.every(([first, last]) => first === last && (first | 0x20) === (set[0]![0] | 0x20));
  return measures.define(false, (term, of) => {
    if (filler(term) !== undefined) return true;
    if (term.kind === "literal") return term.chars.every(isOneLetter);
    if (term.kind === "repeat" && term.min !== term.max) return false;
    return (term.kind !== "choice" || term.items.length === 1) && children(term).every(of);
  });
}
