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

/** For text that some match begins with. */
export function completionOf(vocabulary: Vocabulary, prefix: string): Completion {
  // A run of letters and digits at the end may go on.
  const [start, words] = lastWord(vocabulary, `${prefix}a`, prefix.length);
  const typed = JSON.stringify(prefix.slice(start));
  const textsOf = (some: string[]): string[] => [...new Set(some.map((word) => word.slice(1)))];
  const keywords = textsOf(words.filter((word) => beginsKeyword(word, typed))).map((text): string => JSON.parse(text));
  return {
    start,
    keywords: keywords.filter((keyword) => keyword.length > 1),
    rules: textsOf(words.filter((word) => word[0] === " ")),
  };
}
