// Each conversion is a pair. One function reads `input` from `start` to `end`, and gives undefined to refuse it. The other
// lists the texts that would read as a value, the plainest first, and `format` writes the first that the rule accepts.

import { textAt } from "../strings.js";

/** For a rule that holds only ASCII. */
export const asciiLowercaseAt = (input: string, start: number, end: number): string =>
  String.prototype.toLowerCase.call(textAt(input, start, end));

/** `toLowerCase` would also change letters beyond ASCII, and make a "k" of the Kelvin sign. */
export function lowercaseAt(input: string, start: number, end: number): string {
  const text = textAt(input, start, end);
  return /[\x80-\uffff]/.test(text)
    ? text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase())
    : text.toLowerCase();
}

/** Capitals serve a rule that has no small letters. */
export function caseForms(text: string): string[] {
  return [text, text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()), lowercaseAt(text, 0, text.length)];
}

export function percentDecodedAt(input: string, start: number, end: number): string | undefined {
  const text = textAt(input, start, end);
  try {
    return text.includes("%") ? decodeURIComponent(text) : text;
  } catch {
    return undefined;
  }
}

/** For a module that reads octets, where those beyond ASCII are UTF-8 too. */
export function percentDecodedOctetsAt(input: string, start: number, end: number): string | undefined {
  const text = textAt(input, start, end).replace(/[\x80-\xff]/g, percentEscape);
  return percentDecodedAt(text, 0, text.length);
}

function percentEscape(octet: string): string {
  return `%${octet.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

/** `foreign` matches "%" and what the rule never holds. A symbol that it holds only in some places needs a later form. */
export function* percentForms(text: string, foreign: RegExp, isCautious: boolean): Iterable<string> {
  // UTF-8 has no bytes for half a surrogate pair.
  if (/\p{Cs}/u.test(text)) return;
  for (const escaped of [...(isCautious ? [] : [foreign]), /[^\w.~-]/gu, foreign, /./gsu]) {
    const form = text.replace(escaped, (char) => (char < "\x80" ? percentEscape(char) : encodeURIComponent(char)));
    yield form;
    yield form.replace(/%../g, (triplet) => triplet.toLowerCase());
  }
}
