import type { Interval } from "./alphabet.js";

/** How a grammar's values stand for the characters of a string, where they are not simply its code points. */
export interface Encoding {
  /** The values of a character beyond ASCII. */
  valuesOf(code: number): number[];
  /** The characters that can begin with these values. */
  charactersOf(values: Interval[]): Interval[];
}

/** A lone surrogate gets the three bytes of its number, which a strict grammar then refuses. */
function utf8Bytes(code: number): number[] {
  const tail = (shift: number): number => 0x80 | ((code >> shift) & 0x3f);
  if (code < 0x800) return [0xc0 | (code >> 6), tail(0)];
  if (code < 0x10000) return [0xe0 | (code >> 12), tail(6), tail(0)];
  return [0xf0 | (code >> 18), tail(12), tail(6), tail(0)];
}

/** The least character whose first byte is this one or a later one. */
function leastWithLead(byte: number): number {
  if (byte < 0x80) return byte;
  if (byte < 0xe0) return Math.max(0x80, (byte - 0xc0) << 6);
  if (byte < 0xf0) return Math.max(0x800, (byte - 0xe0) << 12);
  return Math.min(0x110000, Math.max(0x10000, (byte - 0xf0) * 0x40000));
}

function charactersLedBy(bytes: Interval[]): Interval[] {
  return bytes
    .map(([first, last]): Interval => [leastWithLead(first), leastWithLead(last + 1) - 1])
    .filter(([first, last]) => first <= last);
}

/** For a grammar whose values are the bytes of UTF-8. */
export const utf8: Encoding = { valuesOf: utf8Bytes, charactersOf: charactersLedBy };
