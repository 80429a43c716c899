// How each engine spells a regular expression.

import { ALL_CHARACTERS } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { escapeUnit } from "../../support/text.js";
import { isMisreadByPcre } from "./pcre.js";

export const FLAVORS = ["js", "pcre", "re2"] as const;

export type Flavor = (typeof FLAVORS)[number];

export interface Syntax {
  /** What its strings can hold. */
  readonly characters: CharSet;
  /** Spells a character above U+00FF. */
  readonly escapeWide: (code: number) => string;
  /** The characters that take a backslash within a class. */
  readonly specialInClass: RegExp;
  /** Whether a class may list what it lacks. */
  readonly negates: boolean;
  /** Whether a class that lists these ranges has to be written as two. */
  readonly misreads?: (listed: CharSet) => boolean;
  /** What follows the options of a choice that may be left out. */
  readonly optionalEnd: ")?" | "|)";
}

const SCALAR_VALUES: CharSet = [
  [0, 0xd7ff],
  [0xe000, 0x10ffff],
];

/** For the flags `u` and `v` alike. Two surrogates written as `\uD83D\uDE00` would be read as one character. */
const JS: Syntax = {
  characters: ALL_CHARACTERS,
  escapeWide: (code) =>
    code > 0xffff || (code >= 0xd800 && code <= 0xdfff)
      ? `\\u{${code.toString(16)}}`
      : escapeUnit(String.fromCharCode(code)),
  specialInClass: /[-()/[\\\]^{|}]/,
  // With the `v` flag, Node 20 can lose the negation of a class that is repeated.
  negates: false,
  optionalEnd: ")?",
};

const PERL: Syntax = {
  characters: SCALAR_VALUES,
  escapeWide: (code) => `\\x{${code.toString(16)}}`,
  specialInClass: /[-/[\\\]^]/,
  negates: true,
  optionalEnd: ")?",
};

export const SYNTAXES: Readonly<Record<Flavor, Syntax>> = {
  js: JS,
  pcre: { ...PERL, misreads: isMisreadByPcre },
  re2: PERL,
};

/** For a literal with no flags. V8 runs `(?:x|)` a little faster than `(?:x)?`. */
export const FOR_V8: Syntax = { ...JS, specialInClass: PERL.specialInClass, optionalEnd: "|)" };
