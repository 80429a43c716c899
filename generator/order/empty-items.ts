/**
 * A list does not end on an empty item where what follows can take the separator instead. In
 *
 *   file = record *( CRLF record ) [ CRLF ]
 *
 * the repeat should stop, if it can, where only separators come next, with nothing after them that could begin a record.
 */
import { ALL_CHARACTERS, difference, union } from "../grammar/charset.js";
import type { Measures } from "../terms/measure.js";
import { children, type Guard, mapChildren, type RepeatTerm, sequence, type Term } from "../terms/terms.js";
import { END_NODE, type Flow } from "./flow.js";
import { buildGuard, type GuardSource, HOLDING, only } from "./guard.js";
import type { Outlook, Outlooks } from "./outlook.js";
import type { Wording } from "./words.js";

/** A separator is a few marks, so the search for one ends after this many terms. */
const LARGEST_SEPARATOR = 100;

export interface ListContext {
  readonly measures: Measures;
  readonly wording: Wording;
  readonly flow: Flow;
  readonly outlooks: Outlooks;
}

export function emptyItemGuard(context: ListContext, { max, item }: RepeatTerm, stop: Outlook): Guard | undefined {
  const { measures, wording, flow, outlooks } = context;
  const emptied = max > 1 && wording.mostLetters(item) > 0 ? emptyTurn(context, item) : undefined;
  if (!emptied || measures.shortest(emptied.separator) === 0) return undefined;
  const separators = outlooks.at([
    flow.spell({ kind: "repeat", min: 1, max: Infinity, item: emptied.separator }, END_NODE),
  ]);
  if (!canTakeOne(separators, stop)) return undefined;
  const beginsItem = union(emptied.items.map(wording.firsts));
  const sourceOf = (outlook: Outlook): GuardSource => ({
    key: `${outlook.id}`,
    edges: () => {
      const marks = outlook.marks.map((code) => [only(code), sourceOf(outlook.afterMark(code)!)] as const);
      const others = difference(ALL_CHARACTERS, union([beginsItem, ...marks.map(([set]) => set)]));
      return outlook.canEnd ? [...marks, [others, HOLDING]] : marks;
    },
    holdsAtEnd: outlook.canEnd,
  });
  return buildGuard(sourceOf(separators));
}

/** A turn whose item is empty. */
interface EmptiedTurn {
  readonly separator: Term;
  /** The parts that were left out: those that could hold a word. */
  readonly items: readonly Term[];
}

/** Undefined if the turn always has a word. */
function emptyTurn({ measures, wording }: ListContext, turn: Term): EmptiedTurn | undefined {
  const items: Term[] = [];
  let size = 0;
  let isLost = false;
  const strip = (term: Term): Term => {
    const holdsWords = wording.mostLetters(term) > 0;
    if (holdsWords && measures.shortest(term) === 0) {
      items.push(term);
      return sequence([]);
    }
    const isStructure = term.kind === "sequence" || term.kind === "reference" || children(term).length === 1;
    isLost ||= ++size > LARGEST_SEPARATOR || (holdsWords && !isStructure);
    if (isLost) return term;
    return term.kind === "reference" ? strip(measures.productions[term.rule]!.body) : mapChildren(term, strip);
  };
  const separator = strip(turn);
  return isLost ? undefined : { separator, items };
}

/** Whether what follows the list can read a whole separator. */
function canTakeOne(separators: Outlook, stop: Outlook): boolean {
  const pairs = new Map([["", [separators, stop] as const]]);
  for (const [separated, following] of pairs.values()) {
    if (separated.canEnd) return true;
    for (const code of separated.marks) {
      const [one, other] = [separated.afterMark(code)!, following.afterMark(code)];
      if (other) pairs.set(`${one.id} ${other.id}`, [one, other]);
    }
  }
  return false;
}
