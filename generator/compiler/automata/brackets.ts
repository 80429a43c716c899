import type { CharSet } from "../../grammar/model.js";
import type { Measures } from "../terms/measure.js";
import { referencesIn, type Term } from "../terms/terms.js";
import type { Characters } from "./nfa.js";

/** A sequence, cut at two of its characters. */
export interface Bracketed {
  readonly before: readonly Term[];
  readonly open: Characters;
  readonly inside: readonly Term[];
  readonly close: Characters;
  readonly after: readonly Term[];
}

/** Rules are opened up to find their characters, but a sequence stops growing at this length. */
const LONGEST_FLATTENING = 48;

const USUAL_PAIRS = ["()", "[]", "{}", "<>"].map((pair) =>
  [...pair].map((bracket) => `${bracket.charCodeAt(0)},${bracket.charCodeAt(0)}`).join(" "),
);

export const pairKey = (open: CharSet | undefined, close: CharSet | undefined): string => `${open} ${close}`;

/** A sequence's items, with those of the rules in it that do not recurse: JSON's brackets are inside `begin-array`. */
function flatten(measures: Measures, items: readonly Term[]): Term[] {
  const flat: Term[] = [];
  const pending = items.toReversed();
  for (let item = pending.pop(), steps = -1; item; item = pending.pop()) {
    const marksWord = item.kind === "literal" && item.word !== undefined;
    if (!marksWord) steps++;
    if (marksWord || steps > LONGEST_FLATTENING || measures.oneOf(item)) flat.push(item);
    else if (item.kind === "sequence" && !item.isNonEmpty) pending.push(...item.items.toReversed());
    else if (item.kind === "literal" && !item.numberEdge) {
      pending.push(...item.chars.map((set): Term => ({ ...item, chars: [set] })).reverse());
    } else if (item.kind === "reference" && !measures.cycleOf(item.rule)) {
      pending.push(measures.productions[item.rule]!.body);
    } else flat.push(item);
  }
  return flat;
}

function cut(measures: Measures, items: readonly Term[], open: number, close: number): Bracketed {
  const charactersOf = (term: Term): Characters => ({ set: measures.oneOf(term)!, isText: measures.hasText(term) });
  return {
    before: items.slice(0, open),
    open: charactersOf(items[open]!),
    inside: items.slice(open + 1, close),
    close: charactersOf(items[close]!),
    after: items.slice(close + 1),
  };
}

/** Finds two characters around a sequence's recursion. Any two will do, but true brackets seldom conflict. */
export function bracketRecursion(measures: Measures, sequence: readonly Term[], owner: number): Bracketed | undefined {
  const cycle = measures.cycleOf(owner);
  if (!cycle) return undefined;
  const items = flatten(measures, sequence);
  const sets = items.map(measures.oneOf);
  const singles = [...items.keys()].filter((index) => sets[index]);
  const enclosed = [...items.keys()].filter(
    (index) =>
      index > singles[0]! &&
      index < singles.at(-1)! &&
      [...referencesIn(items[index]!)].some((id) => measures.cycleOf(id) === cycle),
  );
  if (!enclosed.length) return undefined;
  const opens = singles.filter((index) => index < enclosed[0]!).reverse();
  const closes = singles.filter((index) => index > enclosed.at(-1)!);
  const pairs = opens.flatMap((open) => closes.map((close) => [open, close] as const));
  const [open, close] = pairs.find(([a, b]) => USUAL_PAIRS.includes(pairKey(sets[a], sets[b]))) ?? pairs[0]!;
  return cut(measures, items, open, close);
}

/** Finds one of the given pairs in a sequence, whether or not it recurses. */
export function bracketPair(
  measures: Measures,
  sequence: readonly Term[],
  pairs: ReadonlySet<string>,
): Bracketed | undefined {
  const items = flatten(measures, sequence);
  const sets = items.map(measures.oneOf);
  for (const [open, set] of sets.entries()) {
    const close = set ? sets.findLastIndex((other, index) => index > open && pairs.has(pairKey(set, other))) : -1;
    if (close >= 0) return cut(measures, items, open, close);
  }
  return undefined;
}
