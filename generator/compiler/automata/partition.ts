import { union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { numberOf, obtain } from "../../support/maps.js";

/** All characters, in the fewest classes such that each of some sets is a union of classes. */
export interface Partition {
  /** The first character of each interval, from 0, and the interval's class. */
  readonly starts: readonly number[];
  readonly classes: readonly number[];
  readonly count: number;
  classesOf(set: CharSet): readonly number[];
  /** Of classes that belong to one of the sets. */
  setOf(classes: readonly number[]): CharSet;
}

export function partition(allSets: Iterable<CharSet>): Partition {
  const sets = new Map([...new Set(allSets)].map((set) => [String(set), set]));
  const bounds = [...sets.values()].flatMap((set) => set.flatMap(([first, last]) => [first, last + 1]));
  const starts = [...new Set([0, ...bounds])].sort((a, b) => a - b);
  const indexes = new Map(starts.map((start, index) => [start, index]));
  const intervalsOf = (set: CharSet): number[] =>
    set.flatMap(([first, last]) => {
      const from = indexes.get(first)!;
      return Array.from({ length: indexes.get(last + 1)! - from }, (_, step) => from + step);
    });

  // Each set splits every class that it touches.
  const colours = starts.map(() => 0);
  let colourCount = 1;
  for (const set of sets.values()) {
    const splits = new Map<number, number>();
    for (const index of intervalsOf(set)) {
      colours[index] = obtain(splits, colours[index]!, () => colourCount++);
    }
  }
  const numbers = new Map<number, number>();
  const classes = colours.map((colour) => numberOf(numbers, colour));

  const listClasses = (set: CharSet): number[] =>
    [...new Set(intervalsOf(set).map((index) => classes[index]!))].sort((a, b) => a - b);
  const unite = (members: ReadonlySet<number>): CharSet =>
    union(
      starts.flatMap((start, index) =>
        members.has(classes[index]!) ? [[[start, starts[index + 1]! - 1] as const]] : [],
      ),
    );
  const classLists = new Map<CharSet, number[]>();
  const unions = new Map<string, CharSet>();
  return {
    starts,
    classes,
    count: numbers.size,
    classesOf: (set) => obtain(classLists, set, () => listClasses(set)),
    setOf: (wanted) => obtain(unions, String(wanted), () => unite(new Set(wanted))),
  };
}
