// Each conversion is a pair. One function reads `input` from `start` to `end`, and gives undefined to refuse it. The other
// lists the texts that would read as a value, the plainest first, and `format` writes the first that the rule accepts.

export const lowercaseAt = (input: string, start: number, end: number): string => {
  for (let at = start; at < end; at++) {
    if ((input.charCodeAt(at) - 0x41) >>> 0 < 26) return withAsciiLowered(input.slice(start, end));
  }
  return input.slice(start, end);
};

/** `toLowerCase` alone would also change letters beyond ASCII, and make a "k" of the Kelvin sign. */
function withAsciiLowered(text: string): string {
  for (let at = 0; at < text.length; at++) {
    if (text.charCodeAt(at) > 0x7f) return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
  }
  return text.toLowerCase();
}

/** Capitals serve a rule that has no small letters. */
export function caseForms(text: string): string[] {
  return [text, text.replace(/[a-z]+/g, (letters) => letters.toUpperCase()), withAsciiLowered(text)];
}

export function percentDecodedAt(input: string, start: number, end: number): string | undefined {
  const text = input.slice(start, end);
  try {
    return text.includes("%") ? decodeURIComponent(text) : text;
  } catch {
    return undefined;
  }
}

/** For a module that reads octets, where those beyond ASCII are UTF-8 too. */
export function percentDecodedOctetsAt(input: string, start: number, end: number): string | undefined {
  const text = input.slice(start, end).replace(/[\x80-\xff]/g, percentEscape);
  return percentDecodedAt(text, 0, text.length);
}

function percentEscape(octet: string): string {
  return `%${octet.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
}

/** `foreign` matches "%" and what the rule never holds. A mark that it holds only in some places needs a later form. */
export function* percentForms(text: string, foreign: RegExp, isCautious: boolean): Iterable<string> {
  // UTF-8 has no bytes for half a surrogate pair.
  if (/\p{Cs}/u.test(text)) return;
  for (const escaped of [...(isCautious ? [] : [foreign]), /[^\w.~-]/gu, foreign, /./gsu]) {
    const form = text.replace(escaped, (char) => (char < "\x80" ? percentEscape(char) : encodeURIComponent(char)));
    yield form;
    yield form.replace(/%../g, (triplet) => triplet.toLowerCase());
  }
}
