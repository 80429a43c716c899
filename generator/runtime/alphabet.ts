import { unpack } from "./packing.js";

/** The column of a table for the end of the input. Characters that a grammar treats alike share one of the others. */
export const END = 0;

export interface Alphabet {
  /** The first character of each interval, in order, and the interval's column. */
  readonly starts: number[];
  readonly columns: number[];
  /** How many columns a table has, with those that are for no character. */
  readonly width: number;
  /** The column of each character below the surrogates, for one load in place of a search. */
  readonly direct: Uint16Array;
}

/** Packed as its `starts`, its `columns` and its `width`. */
export function loadAlphabet(packed: string): Alphabet {
  const [starts, columns, [width]] = unpack(packed) as [number[], number[], [number]];
  const direct = new Uint16Array(0xd800);
  for (const [index, first] of starts.entries()) direct.fill(columns[index]!, first, starts[index + 1]);
  return { starts, columns, width, direct };
}

export function searchColumn({ starts, columns }: Alphabet, code: number): number {
  let index = 0;
  for (let step = 1 << (31 - Math.clz32(starts.length)); step; step >>= 1) {
    if (index + step < starts.length && starts[index + step]! <= code) index += step;
  }
  return columns[index]!;
}

/** The characters up to `limit` whose column is wanted, as inclusive ranges. */
export function rangesWhere(alphabet: Alphabet, limit: number, wanted: (column: number) => unknown): number[][] {
  const ranges: number[][] = [];
  for (const [index, first] of alphabet.starts.entries()) {
    if (first > limit || !wanted(alphabet.columns[index]!)) continue;
    const last = Math.min(limit, (alphabet.starts[index + 1] ?? Infinity) - 1);
    ranges.push([ranges[ranges.length - 1]?.[1] === first - 1 ? ranges.pop()![0]! : first, last]);
  }
  return ranges;
}
