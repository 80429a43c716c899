// What browsers send without an escape, although the grammar wants one: "?a[]=1|2", or "?off=10%".

import { forgetMatch } from "./last-match.js";

const UNESCAPED = /[[-^`{-}]|%(?![\da-f]{2})/gi;

/** Escapes such characters from `start` on. */
export function withEscapes(
  text: string,
  start: number,
  escapeOf: (character: string) => string = encodeURIComponent,
): string {
  return start < text.length
    ? text.slice(0, start) + forgetMatch(text.slice(start).replace(UNESCAPED, escapeOf))
    : text;
}

/** Puts an allowed character in the place of each, so that the grammar can judge the rest at the same offsets. */
export function withStandIns(text: string, start: number): string {
  return withEscapes(text, start, () => "_");
}
