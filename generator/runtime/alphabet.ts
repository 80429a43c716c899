/** The column of a table for the end of the input. Characters that a grammar treats alike share one of the others. */
export const END = 0;

export interface Alphabet {
  /** The first character of each interval, in order, and the interval's column. */
  readonly starts: number[];
  readonly columns: number[];
}

export function columnOf({ starts, columns }: Alphabet, code: number): number {
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= code) low = middle;
    else high = middle;
  }
  return columns[low]!;
}

/** The first and the last of some characters. */
export type Interval = [first: number, last: number];

/** The characters whose column is wanted. */
export function intervalsWhere({ starts, columns }: Alphabet, wanted: (column: number) => unknown): Interval[] {
  const intervals: Interval[] = [];
  starts.forEach((first, index) => {
    if (!wanted(columns[index]!)) return;
    const last = (starts[index + 1] ?? 0x110000) - 1;
    const previous = intervals[intervals.length - 1];
    if (previous?.[1] === first - 1) previous[1] = last;
    else intervals.push([first, last]);
  });
  return intervals;
}
