import type { CharSet } from "./model.js";

export const ALL_CHARACTERS: CharSet = [[0, 0x10ffff]];

export function union(sets: readonly CharSet[]): CharSet {
  const merged: [number, number][] = [];
  for (const [first, last] of sets.flat().sort((a, b) => a[0] - b[0])) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function intersection(set: CharSet, bounds: CharSet): CharSet {
  return set
    .flatMap(([first, last]) => bounds.map(([low, high]) => [Math.max(first, low), Math.min(last, high)] as const))
    .filter(([first, last]) => first <= last);
}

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
