/** Writes lists of whole numbers as `unpack` in the runtime reads them. */
export function pack(lists: readonly (readonly number[])[]): string {
  return lists.map((list) => list.map(packNumber).join("")).join(" ");
}

function packNumber(value: number): string {
  let digits = String.fromCharCode(93 + (value % 32));
  for (let rest = Math.floor(value / 32); rest; rest = Math.floor(rest / 32))
    digits = String.fromCharCode(59 + (rest % 32)) + digits;
  return digits;
}

/** Numbers distinct lists in the order that they are first seen. */
export class Dictionary {
  readonly lists: (readonly number[])[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(list: readonly number[]): number {
    const key = String(list);
    if (!this.indexes.has(key)) this.indexes.set(key, this.lists.push(list) - 1);
    return this.indexes.get(key)!;
  }
}
