import type { Nfa } from "../../automata/inline.js";
import { has } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { letterOf, WORD_CHARACTERS } from "../../order/words.js";
import { obtain } from "../../support/maps.js";
import { readableClasses, textOf } from "../languages.js";

/** The tags that a reading passes before each character, and at the end. */
export type Reading = readonly (readonly number[])[];

export interface TwoReadings {
  readonly input: string;
  readonly readings: readonly [Reading, Reading];
}

interface Leaf {
  /** Undefined at the end of the rule. */
  readonly set: CharSet | undefined;
  /** Whether the set is one letter or digit, as those of a keyword are. */
  readonly isLetter: boolean;
  readonly next: number;
  readonly tags: readonly number[];
  readonly key: string;
}

/**
 * Of the word that is being read: whether each reading has spelled all of it so far. Undefined between words.
 * A word that just one of them spells is a keyword against a catch-all, which is no ambiguity: the keyword wins.
 */
type Spelled = readonly [boolean, boolean] | undefined;

interface Visit {
  readonly nodes: readonly [number, number];
  readonly differ: boolean;
  readonly spelled: Spelled;
  readonly from?: { readonly visit: Visit; readonly leaves: readonly [Leaf, Leaf]; readonly code: number };
}

/** The most pairs of leaves that one search tries. */
const MOST_PAIRS = 150_000;

/** Runs the automaton against itself, breadth first, for the shortest inputs that two paths accept with different tags. */
export function* findTwoReadings(nfa: Nfa): Generator<TwoReadings> {
  const leavesOf = leafFinder(nfa);
  const sharedCharacter = characterFinder(nfa);
  const visits = new Map<number, Visit>([[-1, { nodes: [nfa.start, nfa.start], differ: false, spelled: undefined }]]);
  let work = 0;
  for (const visit of visits.values()) {
    const [ours, theirs] = [leavesOf(visit.nodes[0]), leavesOf(visit.nodes[1])];
    work += ours.length * theirs.length + 20;
    if (work > MOST_PAIRS) break;
    const [oursSpell, theirsSpell] = visit.spelled ?? [true, true];
    const isKeyword = oursSpell !== theirsSpell;
    for (const a of ours) {
      for (const b of theirs) {
        const differ = visit.differ || a.key !== b.key;
        if (!a.set && !b.set && differ && !isKeyword) yield trace(visit, [a, b]);
        const code = a.set && b.set ? sharedCharacter(a.set, b.set) : -1;
        const isInWord = has(WORD_CHARACTERS, code);
        if (code < 0 || (isKeyword && !isInWord)) continue;
        const spelled: Spelled = isInWord ? [oursSpell && a.isLetter, theirsSpell && b.isLetter] : undefined;
        const flags = [differ, !spelled || spelled[0], !spelled || spelled[1]];
        const key = flags.reduce((sum, flag) => sum * 2 + Number(flag), a.next * nfa.nodes.length + b.next);
        if (!visits.has(key)) {
          visits.set(key, { nodes: [a.next, b.next], differ, spelled, from: { visit, leaves: [a, b], code } });
        }
      }
    }
  }
}

/** Two different ways to a node are enough to show that there is more than one. */
function leafFinder({ nodes }: Nfa): (start: number) => readonly Leaf[] {
  const known = new Map<number, Leaf[]>();
  const find = (start: number): Leaf[] => {
    const leaves: Leaf[] = [];
    const seen = new Map<number, string[]>();
    const pending: [number, number[]][] = [[start, []]];
    for (let way = pending.pop(); way; way = pending.pop()) {
      const [id, tags] = way;
      const [node, key, keys] = [nodes[id]!, String(tags), seen.get(id) ?? []];
      if (keys.length > 1 || keys[0] === key) continue;
      seen.set(id, [...keys, key]);
      if (node.kind === "split") for (const option of node.options.toReversed()) pending.push([option, tags]);
      else if (node.kind === "tag") pending.push([node.next, [...tags, node.tag]]);
      else if (node.kind === "chars")
        leaves.push({ set: node.set, isLetter: letterOf(node.set) !== undefined, next: node.next, tags, key });
      else leaves.push({ set: undefined, isLetter: false, next: 0, tags, key });
    }
    return leaves;
  };
  return (start) => obtain(known, start, () => find(start));
}

/** Gives a readable character that two sets share, or -1. */
function characterFinder({ nodes }: Nfa): (a: CharSet, b: CharSet) => number {
  const { alphabet, classes } = readableClasses(nodes.flatMap((node) => (node.kind === "chars" ? [node.set] : [])));
  const known = new Map<CharSet, Map<CharSet, number>>();
  const find = (a: CharSet, b: CharSet): number => {
    const shared = alphabet.classesOf(a).filter((index) => alphabet.classesOf(b).includes(index));
    return shared.length ? classes.find(({ index }) => shared.includes(index))!.code : -1;
  };
  return (a, b) => {
    const row = obtain(known, a, () => new Map());
    return obtain(row, b, () => find(a, b));
  };
}

function trace(last: Visit, ends: readonly [Leaf, Leaf]): TwoReadings {
  const steps: NonNullable<Visit["from"]>[] = [];
  for (let step = last.from; step; step = step.visit.from) steps.unshift(step);
  const reading = (side: 0 | 1): Reading =>
    [...steps.map(({ leaves }) => leaves), ends].map((leaves) => leaves[side].tags);
  return { input: textOf(steps.map(({ code }) => code)), readings: [reading(0), reading(1)] };
}
