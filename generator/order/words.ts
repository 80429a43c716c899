import { difference, intersection } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { findFirsts } from "../terms/characters.js";
import { type Measures, type Property, sum } from "../terms/measure.js";
import { children, type RepeatTerm, type Term } from "../terms/terms.js";

/** What words are made of: letters, digits, the underscore, and all that is beyond ASCII. */
export const WORD_CHARACTERS: CharSet = [
  [0x30, 0x39],
  [0x41, 0x5a],
  [0x5f, 0x5f],
  [0x61, 0x7a],
  [0x80, 0x10ffff],
];

export const HYPHEN = 0x2d;

export const hasWordCharacter = (set: CharSet): boolean =>
  set.some((range) => WORD_CHARACTERS.some((word) => word[0] <= range[1] && range[0] <= word[1]));

/** All that stands between words, blanks included. */
export const PUNCTUATION: CharSet = difference([[0, 0x7f]], WORD_CHARACTERS);

/** The codes of the punctuation in a set. */
export function marksIn(set: CharSet): number[] {
  return intersection(set, PUNCTUATION).flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, step) => first + step),
  );
}

/** The one word character that a set stands for, in lower case, whether or not the set ignores case. */
export function letterOf(set: CharSet): string | undefined {
  if (set.length > 2 || set.some(([first, last]) => first !== last) || !hasWordCharacter(set)) return undefined;
  const [letter, ...others] = set.map(([code]) =>
    String.fromCodePoint(code >= 0x41 && code <= 0x5a ? code | 0x20 : code),
  );
  return others.every((other) => other === letter) ? letter : undefined;
}

/** What a grammar's terms do with words. */
export interface Wording {
  /** The most word characters in one match. */
  readonly mostLetters: Property<number>;
  /** Whether it can take a word character as arbitrary text. */
  readonly holdsText: Property<boolean>;
  readonly holdsKeyword: Property<boolean>;
  readonly firsts: Property<CharSet>;
  /** Whether a repeat is a run of text: it can take a word one character at a time. */
  isRun(repeat: RepeatTerm): boolean;
}

export function measureWording(measures: Measures): Wording {
  const mostLetters = measures.define(Infinity, (term, of) => {
    if (term.kind === "literal") return term.chars.filter(hasWordCharacter).length;
    const parts = children(term).map(of);
    if (term.kind === "choice") return parts.reduce((a, b) => Math.max(a, b), 0);
    return sum(parts) && sum(parts) * (term.kind === "repeat" ? term.max : 1);
  });
  const isRun = ({ max, item }: RepeatTerm): boolean =>
    max > 1 && measures.shortest(item) <= 1 && mostLetters(item) > 0 && mostLetters(item) < Infinity;
  const isAllText = (term: Term): boolean =>
    term.kind === "repeat" ? isRun(term) : term.kind === "sequence" && term.isText === true;
  const holdsText = measures.define(false, (term, of) => {
    if (term.kind === "literal") return term.chars.some((set) => hasWordCharacter(set) && letterOf(set) === undefined);
    return isAllText(term) || children(term).some(of);
  });
  const holdsKeyword = measures.define(false, (term, of) => {
    if (term.kind === "literal") return term.chars.some((set) => letterOf(set) !== undefined);
    return !isAllText(term) && children(term).some(of);
  });
  return { mostLetters, holdsText, holdsKeyword, firsts: findFirsts(measures), isRun };
}
