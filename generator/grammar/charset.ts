import type { CharSet } from "./model.js";

export const ALL_CHARACTERS: CharSet = [[0, 0x10ffff]];

export function union(sets: readonly CharSet[]): CharSet {
  if (sets.length === 1) return sets[0]!;
  const ranges: CharSet[number][] = [];
  // `flat` takes several times as long.
  for (const set of sets) for (const range of set) ranges.push(range);
  const merged: [number, number][] = [];
  for (const [first, last] of ranges.sort((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function intersection(set: CharSet, bounds: CharSet): CharSet {
  const common: [number, number][] = [];
  for (const range of set) {
    for (const bound of bounds) {
      const first = Math.max(range[0], bound[0]);
      const last = Math.min(range[1], bound[1]);
      if (first <= last) common.push([first, last]);
    }
  }
  return common;
}

export const overlaps = (a: CharSet, b: CharSet): boolean =>
  a.some((one) => b.some((other) => one[0] <= other[1] && other[0] <= one[1]));

export function isWithin(set: CharSet, ...bounds: CharSet[]): boolean {
  const ranges = bounds.length === 1 ? bounds[0]! : union(bounds);
  return set.every(([first, last]) => ranges.some(([low, high]) => low <= first && last <= high));
}

export const sizeOf = (set: CharSet): number => set.reduce((size, [first, last]) => size + last - first + 1, 0);

export const charsOf = (text: string): CharSet =>
  union(Array.from(text, (char) => [[char.codePointAt(0)!, char.codePointAt(0)!]]));

/** For a small set. */
export const listCharacters = (set: CharSet): string[] =>
  set.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, step) => String.fromCodePoint(first + step)),
  );

export function has(set: CharSet, value: number): boolean {
  return set.some(([first, last]) => first <= value && value <= last);
}

/** Cuts the values from the sets' least to their greatest into ranges, so that no set has only part of a range. */
export function segments(sets: readonly CharSet[]): CharSet[number][] {
  const cuts = [...new Set(sets.flat().flatMap(([first, last]) => [first, last + 1]))].sort((a, b) => a - b);
  return cuts.slice(1).map((cut, index) => [cuts[index]!, cut - 1]);
}

export function difference(set: CharSet, removed: CharSet): CharSet {
  const starts = [0, ...removed.map(([, last]) => last + 1)];
  const gaps = starts.map((start, index) => [start, (removed[index]?.[0] ?? Infinity) - 1] as const);
  return intersection(set, gaps);
}
