import type { Nfa } from "../../compiler/automata/inline.js";
import { setsReadBy } from "../../compiler/automata/nfa.js";
import { KINDS_OF_CHARACTER } from "../../compiler/terms/characters.js";
import { has } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import {
  afterBoundary,
  afterCharacter,
  BLANK,
  costOfEmptyItem,
  costOfTokens,
  kindOfCharacter,
  TREATMENTS,
} from "../../runtime/preference.js";
import { obtain } from "../../support/maps.js";
import { readableClasses, textOf } from "../languages.js";

/** The tags that a reading passes before each character, and at the end. */
export type TagsPassed = readonly (readonly number[])[];

export interface TwoReadings {
  readonly input: string;
  readonly readings: readonly [TagsPassed, TagsPassed];
}

/** A node and a treatment, as one number. */
type Place = number;

interface Leaf {
  /** Undefined at the end of the rule. */
  readonly set: CharSet | undefined;
  readonly isText: boolean;
  readonly treatment: number;
  readonly next: number;
  readonly tags: readonly number[];
  readonly key: string;
}

interface Visit {
  readonly places: readonly [Place, Place];
  readonly differ: boolean;
  readonly from?: { readonly visit: Visit; readonly leaves: readonly [Leaf, Leaf]; readonly code: number };
}

/** The most pairs of leaves that one search tries, which takes some tens of milliseconds. */
const MOST_PAIRS = 150_000;

/** What a visit costs beside its pairs, in the same unit. */
const COST_OF_VISIT = 20;

const newSet = (): Set<number> => new Set();

const kindOf = (code: number | undefined): number => (code === undefined ? BLANK : kindOfCharacter(code));

const costOf = ({ treatment, isText }: Leaf, code?: number): number => costOfTokens(treatment, kindOf(code), isText);

const placeAfter = ({ next, treatment, isText }: Leaf, code: number): Place =>
  next * TREATMENTS + afterCharacter(treatment, kindOf(code), isText);

const areTied = (a: Leaf, b: Leaf, code?: number): boolean =>
  costOf(a, code) === costOf(b, code) && costOfEmptyItem(a.treatment) === costOfEmptyItem(b.treatment);

/**
 * Runs the automaton against itself, breadth first, for the shortest inputs whose best readings differ in their tags.
 * Between those, only the order of the grammar decides.
 */
export function* findTwoReadings(nfa: Nfa): Generator<TwoReadings> {
  const leavesOf = leafFinder(nfa);
  const sharedCharacters = characterFinder(nfa);
  const start = nfa.start * TREATMENTS;
  const visits: Visit[] = [{ places: [start, start], differ: false }];
  // By one place, the others. As one number, a pair would be too large for a quick key.
  const met = new Map<Place, Set<number>>();
  let work = 0;
  for (const visit of visits) {
    const [ours, theirs] = [leavesOf(visit.places[0]), leavesOf(visit.places[1])];
    work += ours.length * theirs.length + COST_OF_VISIT;
    if (work > MOST_PAIRS) break;
    for (const a of ours) {
      const sharedWith = a.set && sharedCharacters(a.set);
      for (const b of theirs) {
        const differ = visit.differ || a.key !== b.key;
        if (!a.set && !b.set && differ && areTied(a, b)) {
          const { codes, pairs } = trace(visit, [a, b]);
          const tagsOf = (side: 0 | 1): TagsPassed => pairs.map((pair) => pair[side].tags);
          const costs = pairs.map(([leaf], at) => costOf(leaf, codes[at])).join("");
          if (costs === leastCosts(leavesOf, start, codes))
            yield { input: textOf(codes), readings: [tagsOf(0), tagsOf(1)] };
        }
        if (!sharedWith || !b.set) continue;
        for (const code of sharedWith(b.set)) {
          if (!areTied(a, b, code)) continue;
          const place = placeAfter(a, code);
          const other = placeAfter(b, code);
          const others = obtain(met, place, newSet);
          const key = other * 2 + Number(differ);
          if (others.has(key)) continue;
          others.add(key);
          visits.push({ places: [place, other], differ, from: { visit, leaves: [a, b], code } });
        }
      }
    }
  }
}

/** The costs of the best reading of an input, a digit for each character and one for the end. */
function leastCosts(leavesOf: (place: Place) => readonly Leaf[], start: Place, codes: readonly number[]): string {
  let least = new Map([[start, ""]]);
  for (const code of [...codes, undefined]) {
    const before = least;
    least = new Map();
    for (const [place, costs] of before) {
      for (const leaf of leavesOf(place)) {
        if (code === undefined ? leaf.set : !(leaf.set && has(leaf.set, code))) continue;
        const [next, nextCosts] = [code === undefined ? 0 : placeAfter(leaf, code), costs + costOf(leaf, code)];
        if (!least.has(next) || nextCosts < least.get(next)!) least.set(next, nextCosts);
      }
    }
  }
  return least.get(0)!;
}

/** Two different ways to a place are enough to show that there is more than one. */
function leafFinder({ nodes }: Nfa): (start: Place) => readonly Leaf[] {
  const known = new Map<Place, Leaf[]>();
  const find = (start: Place): Leaf[] => {
    const leaves: Leaf[] = [];
    const seen = new Map<Place, string[]>();
    const pending: [number, number, number[]][] = [[Math.floor(start / TREATMENTS), start % TREATMENTS, []]];
    for (let way = pending.pop(); way; way = pending.pop()) {
      const [id, treatment, tags] = way;
      const [node, key, keys] = [nodes[id]!, String(tags), seen.get(id * TREATMENTS + treatment) ?? []];
      if (keys.length > 1 || keys[0] === key) continue;
      seen.set(id * TREATMENTS + treatment, [...keys, key]);
      if (node.kind === "split")
        for (const option of node.options.toReversed()) pending.push([option, treatment, tags]);
      else if (node.kind === "tag") pending.push([node.next, treatment, [...tags, node.tag]]);
      else if (node.kind === "boundary") pending.push([node.next, afterBoundary(treatment, node.boundary), tags]);
      else if (node.kind === "chars")
        leaves.push({ set: node.set, isText: node.isText, next: node.next, treatment, tags, key });
      else leaves.push({ set: undefined, isText: false, next: 0, treatment, tags, key });
    }
    return leaves;
  };
  return (start) => obtain(known, start, () => find(start));
}

/** Gives a readable character of each kind that two sets share. */
function characterFinder({ nodes }: Nfa): (a: CharSet) => (b: CharSet) => number[] {
  const { alphabet, classes } = readableClasses([...setsReadBy(nodes), ...KINDS_OF_CHARACTER]);
  const known = new Map<CharSet, Map<CharSet, number[]>>();
  const find = (a: CharSet, b: CharSet): number[] => {
    const shared = alphabet.classesOf(a).filter((index) => alphabet.classesOf(b).includes(index));
    const codes = classes.filter(({ index }) => shared.includes(index)).map(({ code }) => code);
    return codes.filter((code) => codes.find((first) => kindOf(first) === kindOf(code)) === code);
  };
  return (a) => {
    const row = obtain(known, a, () => new Map());
    return (b) => row.get(b) ?? obtain(row, b, () => find(a, b));
  };
}

function trace(last: Visit, ends: readonly [Leaf, Leaf]): { codes: number[]; pairs: (readonly [Leaf, Leaf])[] } {
  const steps: NonNullable<Visit["from"]>[] = [];
  for (let step = last.from; step; step = step.visit.from) steps.unshift(step);
  return { codes: steps.map(({ code }) => code), pairs: [...steps.map(({ leaves }) => leaves), ends] };
}
