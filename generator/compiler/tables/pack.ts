import {
  FIRST_LAST_DIGIT,
  FIRST_LEADING_DIGIT,
  LAST_DIGIT_ZERO,
  LAST_DIGITS,
  LEADING_DIGITS,
} from "../../runtime/packing.js";
import { obtain } from "../../support/maps.js";
import type { Partition } from "../automata/partition.js";

/** Writes lists of whole numbers as `unpack` in the runtime reads them. */
export function pack(lists: readonly (readonly number[])[]): string {
  return lists.map((list) => list.map(packNumber).join("")).join(" ");
}

/** Column 0 is for the end of the input, so each class has the column after its number. */
export function packAlphabet({ starts, classes }: Partition, width: number): string {
  return pack([starts, classes.map((index) => index + 1), [width]]);
}

/** As `distanceOf` in the runtime reads it. */
export const jumpBy = (distance: number): number => (distance < 0 ? -2 * distance : 2 * distance + 1);

function packNumber(value: number): string {
  let digits = String.fromCharCode(FIRST_LAST_DIGIT + ((value + LAST_DIGIT_ZERO - FIRST_LAST_DIGIT) % LAST_DIGITS));
  for (let rest = Math.floor(value / LAST_DIGITS); rest; rest = Math.floor(rest / LEADING_DIGITS)) {
    digits = String.fromCharCode(FIRST_LEADING_DIGIT + (rest % LEADING_DIGITS)) + digits;
  }
  return digits;
}

/** Numbers distinct lists in the order that they are first seen. */
export class Dictionary {
  readonly lists: (readonly number[])[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(list: readonly number[]): number {
    return obtain(this.indexes, String(list), () => this.lists.push(list) - 1);
  }
}
