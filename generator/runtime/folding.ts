// A fold is a line end and the one blank after it (RFC 5545, 3.1). Matching sees the text without its folds, and every
// offset that a caller sees is in the text as it was given.

import type { Cursor } from "./cursor.js";
import type { Mismatch } from "./error.js";
import { wholeCharacters } from "./inbox.js";
import type { Folding, Matcher, Matching } from "./matcher.js";
import { octetString, octetsOfString, withOctets } from "./octets.js";
import { longestInBlocks, type Prefix, prefixUnlessRefused } from "./prefix.js";

const FOLD = /\r?\n[ \t]/g;

export function unfolded(given: string): string {
  return given.replace(FOLD, "");
}

/** Where the character stands that has this offset in the unfolded text. */
export function offsetAsGiven(given: string, offset: number): number {
  let moved = offset;
  for (const fold of given.matchAll(FOLD)) {
    if (fold.index! > moved) break;
    moved += fold[0].length;
  }
  return moved;
}

export function mismatchAsGiven(given: string, mismatch: Mismatch): Mismatch {
  return { ...mismatch, offset: offsetAsGiven(given, mismatch.offset) };
}

/** Moves each fold that lies within a character of UTF-8 to before it, so that the bytes can be decoded. */
function withWholeCharacters(given: Uint8Array): [bytes: Uint8Array, settled: number] {
  let bytes = given;
  for (let at = 1; at < bytes.length; at++) {
    if (bytes[at - 1]! < 0x80 || (bytes[at] !== 0x0d && bytes[at] !== 0x0a)) continue;
    const start = wholeCharacters(bytes.subarray(0, at));
    const end = at + (bytes[at] === 0x0d ? 3 : 2);
    if (start < at && end > bytes.length) return [bytes, start];
    if (start === at || unfolded(octetString(bytes.subarray(at, end)))) continue;
    if (bytes === given) bytes = new Uint8Array(given);
    bytes.set([...bytes.subarray(at, end), ...bytes.subarray(start, at)], start);
    at = end - 1;
  }
  return [bytes, wholeCharacters(bytes)];
}

export const folding: Folding = { offsetAsGiven, withWholeCharacters };

/** A piece is unfolded only this far ahead, since a match may end long before the piece does. */
const UNFOLDED_AT_ONCE = 256;

/** Hides folds from another matcher. Its offsets are those of the text as given, but a cursor's are not. */
export class UnfoldingMatcher implements Matcher {
  offset = 0;
  private readonly inner: Matcher;
  private given = "";
  private text = "";
  /** The end of `given` that may yet turn out to be a fold, and so is not in `text`. */
  private lineEnd = "";
  /** The end of `text` that `inner` has not had: half a surrogate pair. */
  private half = "";
  private hasStopped = false;

  constructor(inner: Matcher) {
    this.inner = inner;
  }

  get scan(): Matcher["scan"] {
    return this.inner.scan;
  }

  get extraSteps(): number | undefined {
    return this.inner.extraSteps;
  }

  /** A match always begins at 0. */
  restart(): void {
    this.offset = 0;
    this.given = this.text = this.lineEnd = this.half = "";
    this.hasStopped = false;
    this.inner.restart(0);
  }

  feed(piece: string, from: number, to: number): number {
    const before = this.offset;
    for (let at = from; at < to && !this.hasStopped; at += UNFOLDED_AT_ONCE) {
      const more = piece.slice(at, Math.min(to, at + UNFOLDED_AT_ONCE));
      const waiting = this.lineEnd + more;
      this.given += more;
      this.lineEnd = /\r?\n?$/.exec(waiting.slice(-2))![0];
      this.pass(unfolded(waiting.slice(0, waiting.length - this.lineEnd.length)), false);
    }
    const stop = this.hasStopped ? offsetAsGiven(this.given, this.inner.offset) : this.given.length;
    this.offset = Math.max(before, stop);
    return from + this.offset - before;
  }

  private pass(more: string, isLast: boolean): void {
    const text = this.half + more;
    const endsInHalf = !isLast && (text.charCodeAt(text.length - 1) & 0xfc00) === 0xd800;
    const end = text.length - (endsInHalf ? 1 : 0);
    this.text += more;
    this.half = text.slice(end);
    this.hasStopped = end > 0 && this.inner.feed(text, 0, end) < end;
  }

  pause(): void {
    this.inner.pause?.();
  }

  canContinue(): boolean {
    return this.inner.canContinue();
  }

  stateKey(): string | undefined {
    const key = this.inner.stateKey();
    return key && this.half + this.lineEnd + key;
  }

  stop(): void {
    this.hasStopped = true;
  }

  longest(): Cursor | undefined {
    if (!this.hasStopped) this.pass(this.lineEnd, true);
    return this.inner.longest(this.text);
  }

  mismatch(): Mismatch {
    return mismatchAsGiven(this.given, this.inner.mismatch());
  }

  release(): void {
    this.given = this.text = "";
    this.inner.release();
  }
}

export function unfoldedPrefix<Value>(
  matching: Matching<Value>,
  input: string | Uint8Array,
  start: number,
): Prefix<Value> | undefined {
  let given = "";
  const cursor = longestInBlocks(matching, input.length - start, (from, to) => {
    const block =
      typeof input === "string"
        ? input.slice(start + from, start + to)
        : octetString(input.subarray(start + from, start + to));
    given += block;
    return block;
  });
  if (cursor && typeof input !== "string") withOctets(cursor, octetsOfString(cursor.input));
  const prefix = cursor && prefixUnlessRefused(cursor, matching.build);
  return prefix && { value: prefix.value, end: start + offsetAsGiven(given, prefix.end) };
}

/** In octets, without its line end. */
const LONGEST_LINE = 75;

/** Folds each long line, between two characters. With `isOctets`, the text has one character for each octet. */
export function folded(text: string, isOctets: boolean): string {
  let result = "";
  let taken = 0;
  let length = 0;
  for (let at = 0; at < text.length; ) {
    const code = text.codePointAt(at)!;
    let end = at + (code > 0xffff ? 2 : 1);
    if (isOctets && code >= 0xc0) while (end < at + 4 && (text.charCodeAt(end) & 0xc0) === 0x80) end++;
    const size = isOctets ? end - at : code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    if (code === 0x0a || (code === 0x0d && text[end] === "\n")) length = 0;
    else if (length + size <= LONGEST_LINE) length += size;
    else {
      result += `${text.slice(taken, at)}\r\n `;
      taken = at;
      length = 1 + size;
    }
    at = end;
  }
  return result + text.slice(taken);
}
