import { BUDGETS } from "../compiler/automata/budgets.js";
import { buildDfa } from "../compiler/automata/deterministic.js";
import { type Dfa, usesStack } from "../compiler/automata/dfa.js";
import { Unsuited } from "../compiler/automata/nfa.js";
import { type Partition, partition } from "../compiler/automata/partition.js";
import { decodeAutomaton } from "../compiler/automata/utf8.js";
import type { Encoding } from "../compiler/compile/encoding.js";
import type { Measures, Property } from "../compiler/terms/measure.js";
import type { Term } from "../compiler/terms/terms.js";
import type { CharSet } from "../grammar/model.js";
import { obtain } from "../support/maps.js";
import { easiestCharacter } from "./sample/characters.js";

/** A shortest string that only the second language has, and one that only the first has. */
export interface Difference {
  readonly gained: readonly number[] | undefined;
  readonly lost: readonly number[] | undefined;
}

/** The most pairs of states that one comparison visits. */
const MOST_PAIRS = 1_000_000;

const countFinders = new WeakMap<Measures, Property<boolean>>();

/** An automaton's edges do not tell what a count matches, so nothing may be concluded from them. */
export function reachesCount(measures: Measures, term: Term): boolean {
  const isCount = (inner: Term): boolean => inner.kind === "repeat" && inner.times !== undefined;
  return obtain(countFinders, measures, () => measures.anywhere(isCount))(term);
}

/** The term's language, if it is regular and within the budget. For UTF-8, it is that of the strings. */
export function regularLanguage(measures: Measures, term: Term, encoding: Encoding = "code-points"): Dfa | undefined {
  if (reachesCount(measures, term)) return undefined;
  const dfa = buildDfa(measures, term, "decide", BUDGETS.rule);
  if (dfa instanceof Unsuited || usesStack(dfa)) return undefined;
  return encoding === "utf-8" ? decodeAutomaton(dfa) : dfa;
}

/** The classes that the sets use, each with a character to show for it, the easiest to read first. */
export function readableClasses(sets: readonly CharSet[]): {
  alphabet: Partition;
  classes: { index: number; code: number }[];
} {
  const alphabet = partition(sets);
  const classes = [...new Set([...new Set(sets)].flatMap(alphabet.classesOf))]
    .map((index) => ({ index, ...easiestCharacter(alphabet.setOf([index])) }))
    .sort((a, b) => a.rank - b.rank || a.code - b.code);
  return { alphabet, classes };
}

/** Walks both automata at once, breadth first. The answer is a proof; there is none if the walk is too long. */
export function compareLanguages(before: Dfa | undefined, after: Dfa | undefined): Difference | undefined {
  if (!before || !after) return undefined;
  const { alphabet, classes } = readableClasses(
    [...before, ...after].flatMap(({ edges }) => edges.map(({ set }) => set)),
  );
  /** One state past the last is dead. */
  const [left, right] = [before, after].map((dfa) =>
    [...dfa, { edges: [] }].map(({ edges }) => {
      const row = new Int32Array(alphabet.count).fill(dfa.length);
      for (const { set, target } of edges) for (const index of alphabet.classesOf(set)) row[index] = target;
      return row;
    }),
  );
  const width = after.length + 1;
  const ways = new Map([[0, { from: 0, code: 0 }]]);
  const spell = (end: number): number[] => {
    const codes: number[] = [];
    for (let pair = end; pair; pair = ways.get(pair)!.from) codes.push(ways.get(pair)!.code);
    return codes.reverse();
  };
  let gained: number[] | undefined;
  let lost: number[] | undefined;
  for (const pair of ways.keys()) {
    const [a, b] = [Math.floor(pair / width), pair % width];
    if (after[b]?.end && !before[a]?.end) gained ??= spell(pair);
    if (before[a]?.end && !after[b]?.end) lost ??= spell(pair);
    if (gained && lost) break;
    if (ways.size > MOST_PAIRS) return undefined;
    for (const { index, code } of classes) {
      const next = left![a]![index]! * width + right![b]![index]!;
      if (!ways.has(next)) ways.set(next, { from: pair, code });
    }
  }
  return { gained, lost };
}

export const textOf = (codes: readonly number[]): string => codes.map((code) => String.fromCodePoint(code)).join("");
