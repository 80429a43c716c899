/**
 * Finds the repeats whose boundaries count against a reading. In
 *
 *   trail = *( [ SP ] word )        file = row *( LF row ) [ LF ]        word = 1*ALPHA        row = *ALPHA
 *
 * a turn of `trail` can hold a word of any length, so two turns that meet inside a word cut it. The repeat in `file` is a
 * list whose turn can be just one separator, and that of `row` is an item that can be empty right where the list ends.
 */
import { difference, overlaps } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { findComponents } from "../../support/cycles.js";
import { obtain } from "../../support/maps.js";
import { BACKWARDS, type Direction, edgeParts, FORWARDS, WORD_CHARACTERS } from "../terms/characters.js";
import { type Measures, type Property, sum } from "../terms/measure.js";
import { isSplitOption } from "../terms/options.js";
import {
  children,
  isRestOfRun,
  mapChildren,
  type Production,
  type RepeatTerm,
  sequence,
  type Term,
} from "../terms/terms.js";

const hasWordCharacter = (set: CharSet): boolean => overlaps(set, WORD_CHARACTERS);

const SPACING: CharSet = [
  [0x09, 0x09],
  [0x0d, 0x0d],
  [0x20, 0x20],
];

/** Whether a repeat chooses for itself how many turns it takes. */
const isFreeRepeat = (term: Term): term is RepeatTerm =>
  term.kind === "repeat" && term.times === undefined && !isRestOfRun(term);

const isOptional = (term: Term): boolean => isSplitOption(term) || (isFreeRepeat(term) && term.min === 0);

/** Passes the boundary of an empty item, and reads nothing. */
const NO_TURN: RepeatTerm = { kind: "repeat", min: 0, max: 0, item: sequence([]), isItem: true };

export function annotateBoundaries(measures: Measures, used: readonly number[]): Production[] {
  const holdsAnyWord = findAnyWordHolders(measures, used);
  const { isList, emptyItems } = findLists(measures, used);
  const known = new Map<Term, Term>();
  // The rest of a run takes further turns of the repeat around it.
  const annotate = (term: Term, isInCuttingRepeat: boolean): Term => {
    if (term.kind === "sequence" && term.isText) return term;
    if (term.kind === "choice" && emptyItems.has(term)) {
      const [present, absent] = term.items as [Term, Term];
      return { ...term, items: [annotate(present, isInCuttingRepeat), sequence([NO_TURN, absent])] };
    }
    if (term.kind !== "repeat") return mapChildren(term, (child) => annotate(child, isInCuttingRepeat));
    return obtain(known, term, () => {
      const cutsWords = isRestOfRun(term) ? isInCuttingRepeat : term.max > 1 && holdsAnyWord(term.item);
      const item = annotate(term.item, cutsWords);
      return { ...term, item, cutsWords, isList: isList(term), isItem: emptyItems.has(term) };
    });
  };
  const productions = [...measures.productions];
  for (const id of used) productions[id] = { ...productions[id]!, body: annotate(productions[id]!.body, false) };
  return productions;
}

/** The fewest literals in a match of a term that has no word. Blanks and the CR of a line end do not count. */
function findFewestSeparators(measures: Measures): Property<number> {
  return measures.define(Infinity, (term, of) => {
    if (term.kind === "literal") {
      if (term.chars.some((set) => !difference(set, WORD_CHARACTERS).length)) return Infinity;
      return term.chars.every((set) => overlaps(set, SPACING)) ? 0 : 1;
    }
    if (term.kind === "choice") return term.items.reduce((least, item) => Math.min(least, of(item)), Infinity);
    const times = term.kind === "repeat" ? term.min : 1;
    return times && times * sum(children(term).map(of));
  });
}

/** Whether some part of a term passes the test, among those that a match can pass through. */
function holds(measures: Measures, test: (term: Term) => boolean): Property<boolean> {
  return measures.define(
    false,
    (term, of) => measures.shortest(term) < Infinity && (test(term) || children(term).some(of)),
  );
}

const isWordLiteral = (term: Term): boolean => term.kind === "literal" && term.chars.some(hasWordCharacter);

/** A word grows without limit by a repeat, or by a rule that comes back to itself with more of the word on one side. */
function findAnyWordHolders(measures: Measures, used: readonly number[]): Property<boolean> {
  const staysInWord = measures.define(false, (term, of) => {
    if (term.kind === "literal") return term.chars.every(hasWordCharacter);
    if (term.kind === "choice") return term.items.some(of);
    return (term.kind === "repeat" && term.min === 0) || children(term).every(of);
  });
  const addsToWord = measures.define(
    false,
    (term, of) => staysInWord(term) && (isWordLiteral(term) || children(term).some(of)),
  );

  /** The rules that a term calls with nothing but a word on one side, and whether that word can have a character. */
  const callsIn = (term: Term, inward: Direction, hasGrown: boolean): { rule: number; hasGrown: boolean }[] => {
    if (measures.shortest(term) === Infinity) return [];
    if (term.kind === "reference") return [{ rule: term.rule, hasGrown }];
    const parts = inward(children(term));
    if (term.kind !== "sequence") {
      const growsByTurns = term.kind === "repeat" && term.max > 1 && addsToWord(term.item);
      return parts.flatMap((part) => callsIn(part, inward, hasGrown || growsByTurns));
    }
    const last = parts.findIndex((part) => !staysInWord(part));
    const firstAdding = parts.findIndex(addsToWord);
    return parts
      .slice(0, last < 0 ? undefined : last + 1)
      .flatMap((part, index) => callsIn(part, inward, hasGrown || (firstAdding >= 0 && firstAdding < index)));
  };
  const recursive = used.filter((id) => measures.cycleOf(id));
  const growing = new Set(
    [FORWARDS, BACKWARDS].flatMap((inward) => {
      const callsOf = (id: number) => callsIn(measures.productions[id]!.body, inward, false);
      const cycles = findComponents(recursive, (id) => callsOf(id).map(({ rule }) => rule));
      return cycles.flatMap(({ members }) =>
        members.flatMap(callsOf).some(({ rule, hasGrown }) => hasGrown && members.includes(rule)) ? members : [],
      );
    }),
  );

  return holds(
    measures,
    (term) =>
      (term.kind === "repeat" && term.max === Infinity && !isRestOfRun(term) && addsToWord(term.item)) ||
      children(term).some((part) => part.kind === "reference" && growing.has(part.rule)),
  );
}

function findLists(measures: Measures, used: readonly number[]): { isList: Property<boolean>; emptyItems: Set<Term> } {
  const holdsWord = holds(measures, isWordLiteral);
  const fewestSeparators = findFewestSeparators(measures);
  const hasAtEdge = (inward: Direction, test: Property<boolean>): Property<boolean> =>
    measures.define(false, (term, of) => test(term) || edgeParts(measures, term, inward).some(of));
  const isItem = (term: Term): boolean => isOptional(term) && holdsWord(term);
  const endsInItem = hasAtEdge(BACKWARDS, isItem);
  const isList = (term: Term): boolean =>
    isFreeRepeat(term) && term.max > 1 && endsInItem(term.item) && fewestSeparators(term.item) <= 1;
  const startsWithList = hasAtEdge(FORWARDS, isList);

  // An empty item matters only where a list can end after it, so the others need no boundary.
  const beforeListEnd = new Set<Term>();
  const seek = (term: Term): void => {
    if (term.kind === "repeat" && term.max > 1 && startsWithList(term)) beforeListEnd.add(term.item);
    let comesNext = false;
    for (const part of children(term).toReversed()) {
      if (comesNext) beforeListEnd.add(part);
      comesNext = term.kind === "sequence" && (startsWithList(part) || (comesNext && measures.shortest(part) === 0));
      seek(part);
    }
  };
  for (const id of used) seek(measures.productions[id]!.body);
  for (const term of beforeListEnd) {
    const parts =
      term.kind === "reference" ? [measures.productions[term.rule]!.body] : edgeParts(measures, term, BACKWARDS);
    for (const part of parts) beforeListEnd.add(part);
  }
  return { isList, emptyItems: new Set([...beforeListEnd].filter(isItem)) };
}
