// What the code shared with URIs must know of the characters that only an IRI holds.

import { forgetMatch } from "./last-match.js";

/** Well-formed UTF-8 (RFC 3629, 4), or nothing. */
const ESCAPED_CHARACTER =
  /%(?!c[01]|e0%[89]|ed%[ab]|f0%8|f4%[^8])(?:[cd]|(?:e|f[0-4]%[89ab])[\da-f]%[89ab])[\da-f]%[89ab][\da-f]|/iy;

/** The character beyond ASCII that the escapes at an offset stand for, or "". */
export function wideCharacterAt(text: string, at: number): string {
  ESCAPED_CHARACTER.lastIndex = at;
  forgetMatch(ESCAPED_CHARACTER.test(text));
  return decodeURIComponent(text.slice(at, ESCAPED_CHARACTER.lastIndex));
}

/** Blanks, direction marks and whatever else is drawn as nothing, such as U+200B and the empty Braille cell. */
const INVISIBLE = /[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** Full-width and half-width forms, which section 6.1 names. */
const WIDTH_VARIANT = /[\uff00-\uffef]/;

/** ASCII that is no letter or digit, and the full stop that host names take for ".". */
const DELIMITER = /[ -/:-@[-`{-~\u3002]/;

/** Strokes that lean either way, two of them drawn over the character before. */
const LIKE_A_SLASH = /[\u2044\u2215\u2216\u2571\u2572\u27cb\u27cd\u29f5\u29f8\u29f9]|\u0337|\u0338/;

const LIKE_A_COLON = /[\u02d0\u02f8\u0589\u05c3\u2236\ua789]/;

/** Whether the prose of RFC 3987 (4.1, 6.1) rules out a character beyond ASCII that its grammar allows. */
export function isDeceptive(character: string): boolean {
  if (INVISIBLE.test(character) || WIDTH_VARIANT.test(character)) return true;
  // A compatibility form shows what a character passes for: that of "℀" is "a/c".
  const plain = character.normalize("NFKC");
  return DELIMITER.test(plain) || LIKE_A_SLASH.test(plain) || LIKE_A_COLON.test(plain);
}

/** Brackets, quotation marks, long dashes and commas beyond ASCII. In running text they are the sentence's. */
export function isSentencePunctuation(character: string): boolean {
  return character > "~" && /[\p{Ps}\p{Pe}\p{Pi}»”›—、]/u.test(character);
}
