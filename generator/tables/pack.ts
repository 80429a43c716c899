import { obtain } from "../support/maps.js";

/** Writes lists of whole numbers as `unpack` in the runtime reads them. */
export function pack(lists: readonly (readonly number[])[]): string {
  return lists.map((list) => list.map(packNumber).join("")).join(" ");
}

function packNumber(value: number): string {
  let digits = String.fromCharCode(48 + ((value + 49) % 79));
  for (let high = Math.floor(value / 79); high; high = Math.floor(high / 12)) {
    digits = String.fromCharCode(35 + (high % 12)) + digits;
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
