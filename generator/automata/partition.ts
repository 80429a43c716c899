import type { CharSet } from "../grammar/model.js";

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
      const colour = colours[index]!;
      colours[index] = splits.get(colour) ?? splits.set(colour, colourCount++).get(colour)!;
    }
  }
  const numbers = new Map([...new Set(colours)].map((colour, index) => [colour, index]));
  const classes = colours.map((colour) => numbers.get(colour)!);

  const classLists = new Map<CharSet, number[]>();
  const unions = new Map<string, CharSet>();
  return {
    starts,
    classes,
    count: numbers.size,
    classesOf(set) {
      if (!classLists.has(set))
        classLists.set(
          set,
          [...new Set(intervalsOf(set).map((index) => classes[index]!))].sort((a, b) => a - b),
        );
      return classLists.get(set)!;
    },
    setOf(wanted) {
      const key = String(wanted);
      if (unions.has(key)) return unions.get(key)!;
      const members = new Set(wanted);
      const ranges: [number, number][] = [];
      for (const [index, start] of starts.entries()) {
        if (!members.has(classes[index]!)) continue;
        const first = ranges.at(-1)?.[1] === start - 1 ? ranges.pop()![0] : start;
        ranges.push([first, starts[index + 1]! - 1]);
      }
      return unions.set(key, ranges).get(key)!;
    },
  };
}
