// Cuts text at its delimiters, as RFC 3986's Appendix B does. This checks nothing: only the grammar says what is
// valid. It serves text that is invalid, and text already recognized, where it takes less time than a parse.

export const SCHEME: RegExp = /(?:[^:/?#]*:)?/y;
/** The scheme and the authority. */
export const ORIGIN: RegExp = /(?:[^:/?#]*:)?(?:\/\/[^/?#]*)?/y;
export const TO_LAST_SLASH: RegExp = /(?:[^?#]*\/)?/y;
export const TO_QUERY: RegExp = /[^?#]*/y;
export const TO_FRAGMENT: RegExp = /[^#]*/y;

/** Gives one of the parts above, with its delimiters, or "" if it is absent. */
export function read(part: RegExp, text: string, start = 0): string {
  part.lastIndex = start;
  part.test(text);
  return text.slice(start, part.lastIndex);
}

export type Optional = string | undefined;

type Split = [
  whole: string,
  scheme: Optional,
  userinfo: Optional,
  host: Optional,
  port: Optional,
  path: string,
  query: Optional,
  fragment: Optional,
];

/** Gives the components of any text. A host with no ":" is tried first, because a greedy loop is faster. */
export function split(text: string): Split {
  return /(?:([^:/?#]*):)?(?:\/\/(?:([^/?#]*)@)?([^:/?#]*|[^/?#]*?)(?::(\d*))?(?![^/?#]))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?/s.exec(
    text,
  ) as unknown as Split;
}
