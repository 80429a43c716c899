/** A list of pairs of integers that one call after another reuses, so that a short input allocates nothing. */
export interface Pairs {
  items: Int32Array;
  length: number;
}

export function createPairs(): Pairs {
  return { items: new Int32Array(1024), length: 0 };
}

export function addPair(pairs: Pairs, first: number, second: number): void {
  const { length } = pairs;
  if (length === pairs.items.length) {
    const items = new Int32Array(length * 2);
    items.set(pairs.items);
    pairs.items = items;
  }
  pairs.items[length] = first;
  pairs.items[length + 1] = second;
  pairs.length = length + 2;
}

/** Reverses the list, and each pair in it. */
export function reversePairs({ items, length }: Pairs): void {
  for (let low = 0, high = length - 1; low < high; low++, high--) {
    const item = items[low]!;
    items[low] = items[high]!;
    items[high] = item;
  }
}

/** Empties the list, and gives back the memory that a long input took. */
export function clearPairs(pairs: Pairs): void {
  if (pairs.items.length > 1 << 20) pairs.items = createPairs().items;
  pairs.length = 0;
}

/** The parse that an engine found, last event first: a tag, and the offset where it stands. */
export const events: Pairs = /* @__PURE__ */ createPairs();
