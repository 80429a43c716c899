// Puts what can follow in words. For a table the compiler does that, so only a module with the general engine has this.

import { END, type Interval, intervalsWhere } from "../alphabet.js";
import { describeIntervals } from "../error.js";
import type { GeneralMismatch, GeneralTables } from "../general/engine.js";
import { onlyColumn } from "../general/network.js";
import { unpack } from "../packing.js";
import type { Encoding } from "../utf8.js";
import type { Words } from "./vocabulary.js";

/** What is left to say of `values` beside some words, which begin with `firsts`. Blanks are left out unless nothing else can come. */
export function wordsBeside(
  firsts: readonly (readonly number[])[],
  values: Interval[],
  canEnd: boolean,
  encoding: Encoding | undefined,
): Words {
  const others = firsts.reduce(withoutIntervals, values);
  // Line ends are mere white space where a tab can come as well as each of them alone.
  const whiteSpace = [9, 10, 13].every((code) => others.some(([first, last]) => first <= code && code <= last));
  const signs = withoutIntervals(others, whiteSpace ? [9, 10, 13, 13, 32, 32] : [9, 9, 32, 32]);
  const isBlank = !firsts.length && !signs.length && !canEnd;
  return describeIntervals(isBlank ? others : signs, canEnd, encoding).map((shown) => `.${shown}`);
}

/** `bounds` has the first and the last of each interval to leave out. */
function withoutIntervals(intervals: Interval[], [low, high, ...bounds]: readonly number[]): Interval[] {
  if (low === undefined) return intervals;
  const pieces = intervals.flatMap(([first, last]): Interval[] => [
    [first, Math.min(last, low - 1)],
    [Math.max(first, high! + 1), last],
  ]);
  return withoutIntervals(
    pieces.filter(([first, last]) => first <= last),
    bounds,
  );
}

/** `firsts` is packed, and has for each word the bounds of what it can begin with. */
export function wordsOfReaders(
  words: Words,
  firsts: string,
  { loaded, encoding }: GeneralTables,
  { readers, columns }: GeneralMismatch,
): Words {
  const allows = (column: number): boolean => (columns & onlyColumn(column)) !== 0n;
  // A word's number, and 2, stands where a reader has whether it reads text.
  const numbers = [...new Set(readers.map(({ operand }) => operand - 2))]
    .filter((word) => word >= 0)
    .sort((a, b) => a - b);
  const packed = firsts.split(" ");
  const bounds = numbers.map((word) => unpack(packed[word]!)[0]!);
  const values = intervalsWhere(loaded!.alphabet, allows);
  return [...numbers.map((word) => words[word]!), ...wordsBeside(bounds, values, allows(END), encoding)];
}
