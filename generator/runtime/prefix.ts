import type { Cursor } from "./cursor.js";
import { requireString } from "./error.js";
import type { Matcher, Matching } from "./matcher.js";
import { octetString, toOctets, withOctets } from "./octets.js";
import { completeOrRefusal, Refusal } from "./refusal.js";

/** The longest match at some offset, and the offset after it. */
export interface Prefix<Value> {
  value: Value;
  end: number;
}

function matcherAt<Value>(matching: Matching<Value>, start: number, length: number): Matcher {
  if (!Number.isInteger(start) || start < 0 || start > length) {
    throw new RangeError("The start must be a whole number from 0 to the length of the input");
  }
  matching.sharedMatcher ??= matching.newMatcher();
  matching.sharedMatcher.restart(start);
  return matching.sharedMatcher;
}

function prefixOf<Value>({ build }: Matching<Value>, cursor: Cursor | undefined): Prefix<Value> | undefined {
  if (!cursor) return undefined;
  const { end } = cursor;
  const value = completeOrRefusal(cursor, build);
  return value instanceof Refusal ? undefined : { value, end };
}

export function textPrefix<Value>(matching: Matching<Value>, input: string, start: number): Prefix<Value> | undefined {
  const matcher = matcherAt(matching, start, requireString(input).length);
  let cursor: Cursor | undefined;
  try {
    matcher.feed(input, start, input.length);
    cursor = matcher.longest(input);
  } finally {
    matcher.release();
  }
  return prefixOf(matching, cursor);
}

/** Octets become text only as far as they are read, in blocks that double from this size. */
const FIRST_OCTET_BLOCK = 64;

export function octetPrefix<Value>(
  matching: Matching<Value>,
  input: string | Uint8Array,
  start: number,
): Prefix<Value> | undefined {
  const octets = toOctets(input);
  const matcher = matcherAt(matching, start, octets.length);
  matcher.restart(0);
  let text = "";
  let cursor: Cursor | undefined;
  try {
    while (matcher.offset === text.length && start + text.length < octets.length) {
      const block = octetString(octets.subarray(start + text.length, start + text.length * 2 + FIRST_OCTET_BLOCK));
      matcher.feed(block, 0, block.length);
      text += block;
    }
    cursor = matcher.longest(text);
  } finally {
    matcher.release();
  }
  return prefixOf(matching, cursor && withOctets(shifted(cursor, start), octets));
}

function shifted(cursor: Cursor, shift: number): Cursor {
  const { marks, top } = cursor;
  for (let index = 0; index < top; index++) if (marks[index]! >= 0) marks[index]! += shift;
  cursor.at += shift;
  cursor.end += shift;
  return cursor;
}
