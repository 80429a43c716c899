// What could come next, in keywords and the names of rules. None of it runs for input that matches.

import type { Mismatch } from "../error.js";
import { unfolded } from "../folding.js";
import { unpack } from "../packing.js";
import type { TableMismatch } from "../table/engine.js";

/** Each is a sign and what to show: "=" for a keyword, "~" one of either case, " " a rule, and last "." for other characters. */
export type Words = readonly string[];

export interface Vocabulary {
  readonly words: Words;
  /** What can follow the start of a match. It may be empty where `expected` says the same. */
  readonly wordsAfter: (text: string) => Words;
  /** Only where there are keywords. */
  readonly begunKeyword?: (vocabulary: Vocabulary, text: string) => LastWord | undefined;
}

export type LastWord = [start: number, Words];

/** `lists` is packed, and has the numbers of each row's words. */
export function wordsInRow(words: Words, lists: string, { row }: TableMismatch): Words {
  return unpack(lists.split(" ")[row] ?? "")[0]!.map((word) => words[word]!);
}

/** Whether a word is a keyword that begins with this text, which is quoted as the word is. */
export function beginsKeyword(word: string, quoted: string): boolean {
  const [own, typed] = [word.slice(1, quoted.length), quoted.slice(0, -1)];
  return word[0] === "~" ? own.toLowerCase() === typed.toLowerCase() : word[0] === "=" && own === typed;
}

export function begunKeyword({ words, wordsAfter }: Vocabulary, text: string): LastWord | undefined {
  const longest = words.reduce((most, word) => Math.max(most, word.length), 0);
  for (let start = Math.max(0, text.length - longest); start < text.length; start++) {
    const typed = JSON.stringify(text.slice(start));
    const isBegun = (word: string): boolean => word.length - 1 > typed.length && beginsKeyword(word, typed);
    const there = words.some(isBegun) ? wordsAfter(text.slice(0, start)) : [];
    if (there.some(isBegun)) return [start, there];
  }
  return undefined;
}

/** The word in error starts with a keyword that is begun, or else with its run of letters and digits. */
export function lastWord(vocabulary: Vocabulary, text: string, offset: number): LastWord {
  const keyword = vocabulary.begunKeyword?.(vocabulary, text.slice(0, offset));
  if (keyword) return keyword;
  let start = offset;
  while (start > 0 && /[A-Za-z\d]{2}/.test(text.slice(start - 1, start + 1))) start--;
  const words = vocabulary.wordsAfter(text.slice(0, start));
  const startsWord = start === offset || words.some((word) => word[0] !== ".");
  return startsWord ? [start, words] : [offset, vocabulary.wordsAfter(text.slice(0, offset))];
}

export function withExpectedWords(vocabulary: Vocabulary, text: string, mismatch: Mismatch): Mismatch {
  const shown = lastWord(vocabulary, text, mismatch.offset)[1].map((word) => word.slice(1));
  return shown.length ? { ...mismatch, expectedWords: [...new Set(shown)] } : mismatch;
}

/** For a mismatch whose offset is in folded text. */
export function withWordsAsGiven(vocabulary: Vocabulary, given: string, mismatch: Mismatch): Mismatch {
  const offset = unfolded(given.slice(0, mismatch.offset)).length;
  return { ...withExpectedWords(vocabulary, unfolded(given), { ...mismatch, offset }), offset: mismatch.offset };
}
