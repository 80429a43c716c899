import { type Builder, type Cursor, complete } from "./cursor.js";
import type { Matcher, Matching } from "./matcher.js";
import { octetString, withOctets } from "./octets.js";
import { completeOrRefusal, Refusal } from "./refusal.js";

/** The longest match at some offset, and the offset after it. */
export interface Prefix<Value> {
  value: Value;
  end: number;
}

export function requireStart(start: number, length: number): void {
  if (!Number.isInteger(start) || start < 0 || start > length)
    throw new RangeError("The start is no index of the input");
}

export function prefixOf<Value>(cursor: Cursor, build: Builder<Value>): Prefix<Value> {
  const { end } = cursor;
  return { value: complete(cursor, build), end };
}

export function prefixUnlessRefused<Value>(cursor: Cursor, build: Builder<Value>): Prefix<Value> | undefined {
  const { end } = cursor;
  const value = completeOrRefusal(cursor, build);
  return value instanceof Refusal ? undefined : { value, end };
}

/** `feed` gives the matcher its input, and returns all of that. */
function longestFed(
  matching: Matching<unknown>,
  start: number,
  feed: (matcher: Matcher) => string,
): Cursor | undefined {
  matching.sharedMatcher ??= matching.newMatcher();
  const matcher = matching.sharedMatcher;
  try {
    matcher.restart(start);
    return matcher.longest(feed(matcher));
  } finally {
    matcher.release();
  }
}

export function matcherLongest(matching: Matching<unknown>, input: string, start: number): Cursor | undefined {
  return longestFed(matching, start, (matcher) => {
    matcher.feed(input, start, input.length);
    return input;
  });
}

/** Octets become text only as far as they are read, in blocks that double from this size. */
const FIRST_OCTET_BLOCK = 64;

export function octetLongest(matching: Matching<unknown>, octets: Uint8Array, start: number): Cursor | undefined {
  const cursor = longestFed(matching, 0, (matcher) => {
    let text = "";
    while (matcher.offset === text.length && start + text.length < octets.length) {
      const block = octetString(octets.subarray(start + text.length, start + text.length * 2 + FIRST_OCTET_BLOCK));
      matcher.feed(block, 0, block.length);
      text += block;
    }
    return text;
  });
  return cursor && withOctets(shifted(cursor, start), octets);
}

function shifted(cursor: Cursor, shift: number): Cursor {
  const { marks, top } = cursor;
  for (let index = 0; index < top; index++) if (marks[index]! >= 0) marks[index]! += shift;
  cursor.at += shift;
  cursor.end += shift;
  return cursor;
}
