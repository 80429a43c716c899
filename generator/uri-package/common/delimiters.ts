// Cuts text at its delimiters, as RFC 3986's Appendix B does. This checks nothing: only the grammar says what is
// valid. It serves text that is invalid, and text already recognized, where it takes less time than a parse.
// No regular expression here repeats without bound, since that can take stack for each character.

export type Optional = string | undefined;

/** The index of the first delimiter from `start` on, or the text's length. */
export function indexOrEnd(text: string, delimiter: string, start = 0): number {
  const at = text.indexOf(delimiter, start);
  return at < 0 ? text.length : at;
}

/** What stands before the first delimiter, and what after it, if there is one. */
export function cut(text: string, delimiter: string): [before: string, after: Optional] {
  const at = text.indexOf(delimiter);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

/** The length of the scheme with its colon, or 0. */
export function schemeEnd(text: string): number {
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === ":") return at + 1;
    if (character === "/" || character === "?" || character === "#") break;
  }
  return 0;
}

/** The scheme with its colon, or "". */
export function schemeOf(text: string): string {
  return text.slice(0, schemeEnd(text));
}

export function pathEnd(text: string): number {
  return Math.min(indexOrEnd(text, "?"), indexOrEnd(text, "#"));
}

/** Where the path starts, given where the scheme and the path end. */
export function pathStart(text: string, afterScheme: number, end: number): number {
  const hasAuthority = text[afterScheme] === "/" && text[afterScheme + 1] === "/";
  return hasAuthority ? Math.min(indexOrEnd(text, "/", afterScheme + 2), end) : afterScheme;
}

/** Where the port's colon stands in an authority that ends at `end`, or else `end`. */
export function portStart(text: string, end: number): number {
  let at = end - 1;
  while (text.charCodeAt(at) > 0x2f && text.charCodeAt(at) < 0x3a) at--;
  return text[at] === ":" ? at : end;
}

/** The scheme and the authority, with their delimiters. */
export function beforePath(text: string): string {
  return text.slice(0, pathStart(text, schemeEnd(text), pathEnd(text)));
}
