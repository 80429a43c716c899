// What could come next, in keywords and the names of rules. None of it runs for input that matches.

import type { Interval } from "../alphabet.js";
import { describeIntervals, type Mismatch } from "../error.js";
import { unfolded } from "../folding.js";
import { unpack } from "../packing.js";
import type { Encoding } from "../utf8.js";

/** What can follow some text. */
export interface Followers {
  readonly words: readonly number[];
  readonly values: Interval[];
  readonly canEnd: boolean;
  readonly encoding: Encoding | undefined;
}

export interface Vocabulary {
  /** Each is "=" and a keyword, "~" and a keyword of either case, or " " and a rule's name. */
  readonly words: readonly string[];
  /** Packed. For each word, the bounds of the intervals that it can begin with. */
  readonly firsts: string;
  /** Undefined if no match begins with the text. */
  readonly expectAfter: (text: string) => Followers | undefined;
}

const continuesRun = (character = ""): boolean => /[A-Za-z\d]/.test(character);

/** Whether a word is a keyword that begins with this text. */
export function beginsKeyword(word: string, text: string): boolean {
  const start = word.slice(1, 1 + text.length);
  return word[0] === "~" ? start.toLowerCase() === text.toLowerCase() : word[0] === "=" && start === text;
}

/** Where the word at the end of `before` starts: with a keyword that is begun, or else with its run of letters and digits. */
export function lastWord(
  { words, expectAfter }: Vocabulary,
  before: string,
  isInRun: boolean,
): [start: number, Followers | undefined] {
  const end = before.length;
  const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
  for (let start = Math.max(0, end - longest); start < end; start++) {
    const typed = before.slice(start);
    const isBegun = (word: string): boolean => word.length - 1 > typed.length && beginsKeyword(word, typed);
    const there = words.some(isBegun) ? expectAfter(before.slice(0, start)) : undefined;
    if (there?.words.some((word) => isBegun(words[word]!))) return [start, there];
  }
  let start = end;
  while (isInRun && continuesRun(before[start - 1])) start--;
  const there = start < end ? expectAfter(before.slice(0, start)) : undefined;
  return there?.words.length ? [start, there] : [end, expectAfter(before)];
}

export function withExpectedWords(vocabulary: Vocabulary, text: string, mismatch: Mismatch): Mismatch {
  const { offset } = mismatch;
  const { words, values, canEnd, encoding } = lastWord(
    vocabulary,
    text.slice(0, offset),
    continuesRun(text[offset]),
  )[1]!;
  const firsts = vocabulary.firsts.split(" ");
  const others = words.reduce((left, word) => withoutIntervals(left, unpack(firsts[word]!)[0]!), values);
  const named = words
    .map((word) => vocabulary.words[word]!)
    .map((word) => (word[0] === " " ? word.slice(1) : JSON.stringify(word.slice(1))));
  // Line ends are mere white space where a tab can come as well as each of them alone.
  const whiteSpace = [9, 10, 13].every((code) => others.some(([first, last]) => first <= code && code <= last));
  const signs = withoutIntervals(others, whiteSpace ? [9, 10, 13, 13, 32, 32] : [9, 9, 32, 32]);
  const expectedWords = [...new Set([...named, ...describeIntervals(signs, canEnd, encoding)])];
  return {
    ...mismatch,
    expectedWords: expectedWords.length ? expectedWords : describeIntervals(others, false, encoding),
  };
}

/** For a mismatch whose offset is in folded text. */
export function withWordsAsGiven(vocabulary: Vocabulary, given: string, mismatch: Mismatch): Mismatch {
  const offset = unfolded(given.slice(0, mismatch.offset)).length;
  return { ...withExpectedWords(vocabulary, unfolded(given), { ...mismatch, offset }), offset: mismatch.offset };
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
