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

/** Most matches are short, so little is converted at first. Doubling keeps the whole linear. */
const FIRST_TEXT_BLOCK = 64;

/** For input that has to be made into text: only as much is as the match reads, in blocks that double. */
export function longestInBlocks(
  matching: Matching<unknown>,
  length: number,
  textOf: (from: number, to: number) => string,
): Cursor | undefined {
  return longestFed(matching, 0, (matcher) => {
    let text = "";
    while (matcher.offset === text.length && text.length < length) {
      const block = textOf(text.length, text.length * 2 + FIRST_TEXT_BLOCK);
      matcher.feed(block, 0, block.length);
      text += block;
    }
    return text;
  });
}

export function octetLongest(matching: Matching<unknown>, octets: Uint8Array, start: number): Cursor | undefined {
  const textOf = (from: number, to: number): string => octetString(octets.subarray(start + from, start + to));
  const cursor = longestInBlocks(matching, octets.length - start, textOf);
  return cursor && withOctets(shifted(cursor, start), octets);
}

function shifted(cursor: Cursor, shift: number): Cursor {
  const { marks, top } = cursor;
  for (let index = 0; index < top; index++) if (marks[index]! >= 0) marks[index]! += shift;
  cursor.at += shift;
  cursor.end += shift;
  return cursor;
}
