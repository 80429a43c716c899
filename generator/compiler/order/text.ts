/**
 * Finds the characters that a grammar takes as text. A class is a range that holds a letter, a digit or a character
 * beyond ASCII, together with the single characters that one choice offers beside it. In
 *
 *   pchar = ALPHA / sub-delims        sub-delims = "," / ";"
 *
 * the ";" is text within `pchar`, and spelled wherever `sub-delims` stands alone. So `pchar` gets a copy of that rule.
 */
import { overlaps } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { WORD_CHARACTERS } from "../terms/characters.js";
import type { Measures } from "../terms/measure.js";
import { isSplitOption } from "../terms/options.js";
import { children, isRestOfRun, mapChildren, type Production, type Term } from "../terms/terms.js";

const TEXT_CHARACTERS: CharSet = [...WORD_CHARACTERS, [0x80, 0x10ffff]];

const isClassRange = (range: CharSet[number]): boolean => range[0] < range[1] && overlaps([range], TEXT_CHARACTERS);

export function annotateText(measures: Measures, used: readonly number[]): Production[] {
  const productions = [...measures.productions];

  /** The parts of a term that each match all of it. */
  const optionsOf = (term: Term): readonly Term[] => {
    if (term.kind === "repeat") return (term.min === 1 && term.max === 1) || isRestOfRun(term) ? [term.item] : [];
    if (isSplitOption(term)) return [];
    if (term.kind !== "sequence") return children(term);
    const reading = term.items.filter((item) => measures.longest(item) > 0);
    return reading.filter((item) => !isRestOfRun(item)).length === 1 ? reading : [];
  };
  const offers = (isWanted: (set: CharSet) => boolean) =>
    measures.define(false, (term, of) => {
      if (term.kind === "literal") return term.chars.length === 1 && isWanted(term.chars[0]!);
      return !isRestOfRun(term) && optionsOf(term).some(of);
    });
  const offersClass = offers((set) => set.some(isClassRange));
  const offersCharacter = offers(() => true);

  const copies = new Map<number, number>();
  const known = [new Map<Term, Term>(), new Map<Term, Term>()] as const;
  const annotate = (term: Term, isInClass: boolean = offersClass(term)): Term =>
    obtain(known[isInClass ? 1 : 0], term, () => {
      if (term.kind === "literal") return isInClass && term.chars.length === 1 ? allText(term) : term;
      if (term.kind === "sequence" && term.isText) return allText(term);
      if (term.kind === "reference") {
        if (!isInClass || offersClass(term) || !offersCharacter(term)) return term;
        return { ...term, rule: obtain(copies, term.rule, () => productions.push(productions[term.rule]!) - 1) };
      }
      const options = new Set(optionsOf(term));
      return mapChildren(term, (child) => (options.has(child) ? annotate(child, isInClass) : annotate(child)));
    });

  for (const id of used) productions[id] = { ...productions[id]!, body: annotate(productions[id]!.body) };
  for (const [id, copy] of copies) {
    productions[copy] = { ...productions[id]!, body: annotate(measures.productions[id]!.body, true) };
  }
  return productions;
}

function allText(term: Term): Term {
  return term.kind === "literal" ? { ...term, isText: true } : mapChildren(term, allText);
}
