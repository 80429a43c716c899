import { beginsKeyword, lastWord, type Vocabulary } from "./vocabulary.js";

/** What an editor can offer at the end of some text. */
export interface Completion {
  /** Where the word at the end starts. A keyword takes the place of the text from there on. */
  start: number;
  /** Those that can come there and begin with that text, as the grammar spells them. */
  keywords: string[];
  /** The other things that can start there, by the names of their rules. */
  rules: string[];
}

export function completionOf(vocabulary: Vocabulary, prefix: string): Completion | undefined {
  if (!vocabulary.expectAfter(prefix)) return undefined;
  const [start, expectation] = lastWord(vocabulary, prefix, true);
  const words = expectation!.words.map((word) => vocabulary.words[word]!);
  const textsOf = (some: string[]): string[] => [...new Set(some.map((word) => word.slice(1)))];
  return {
    start,
    keywords: textsOf(words.filter((word) => word.length > 2 && beginsKeyword(word, prefix.slice(start)))),
    rules: textsOf(words.filter((word) => word[0] === " ")),
  };
}
