// A builder's own tests look at one unit: a UTF-16 unit, or its byte in a copy of the input, which is 128 for all beyond
// ASCII. A grammar's sets are of its values, and not every unit is a whole value.

import { difference, intersection, isWithin, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";

export const HIGH_BYTES: CharSet = [[0x80, 0xff]];
export const CONTINUATION_BYTES: CharSet = [[0x80, 0xbf]];

export const SMALL_LETTERS: CharSet = [[0x61, 0x7a]];

/** A run of such a set tends to be a word, or longer. */
export const holdsLetters = (set: CharSet): boolean => isWithin(SMALL_LETTERS, set);

export class Units {
  /** The values that a character can begin with. */
  readonly firstValues: CharSet;
  /** The values that are one unit each. */
  private readonly whole: CharSet;
  private readonly otherValues: CharSet;
  private readonly otherUnits: CharSet;
  private readonly isUtf8: boolean;

  constructor(isUtf8: boolean, readsBytes: boolean) {
    this.isUtf8 = isUtf8;
    this.firstValues = difference([[0, 0x10ffff]], isUtf8 ? CONTINUATION_BYTES : []);
    const lastUnit = readsBytes ? 0x80 : 0xffff;
    this.otherUnits = [isUtf8 || readsBytes ? [0x80, lastUnit] : [0xd800, 0xdfff]];
    this.whole = difference([[0, lastUnit]], this.otherUnits);
    this.otherValues = difference([[0, 0x10ffff]], this.whole);
  }

  /** Those that are a whole value of the set. */
  within(set: CharSet): CharSet {
    return intersection(set, this.whole);
  }

  /** Those that a value of the set could begin with. */
  around(set: CharSet): CharSet {
    return union([this.within(set), intersection(set, this.otherValues).length ? this.otherUnits : []]);
  }

  /** Whether every unit around the set belongs to one of its values. */
  isExact(set: CharSet): boolean {
    return !intersection(set, this.otherValues).length || (!this.isUtf8 && !difference(this.otherValues, set).length);
  }
}
