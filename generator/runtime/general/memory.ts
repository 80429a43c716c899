import { BudgetError, budget } from "../budget.js";
import { SMALL_BUFFER } from "../buffers.js";

/** Counts all that one search allocates, with the buffers that it has outgrown: those may not be collected yet. */
export interface Memory {
  bytes: number;
}

/** A list of integers that grows within the budget. `items` moves as it does. */
export class IntList {
  items: Int32Array = new Int32Array(SMALL_BUFFER);
  length = 0;
  private readonly memory: Memory;

  constructor(memory: Memory) {
    this.memory = memory;
  }

  /** Makes room for so many items in all. */
  reserve(size: number): Int32Array {
    if (size <= this.items.length) return this.items;
    const room = Math.min(Math.floor((budget.bytes - this.memory.bytes) / 4), 0x7fffffff);
    if (size > room) throw new BudgetError("bytes", budget.bytes);
    const items = new Int32Array(Math.min(Math.max(size, this.items.length * 2), room));
    this.memory.bytes += items.byteLength;
    items.set(this.items);
    this.items = items;
    return items;
  }

  /** Adds some items, whose values are left to the caller, and gives the index of the first. */
  extend(count: number): number {
    const first = this.length;
    if (first + count > this.items.length) this.reserve(first + count);
    this.length = first + count;
    return first;
  }

  push(item: number): void {
    const index = this.extend(1);
    this.items[index] = item;
  }
}

/** After its members, a tuple has the next one in its bucket. */
const NEXT_TUPLE = 6;
const TUPLE_SIZE = 7;

/** Gives equal tuples of up to six integers one id, which is never 0. */
export class TupleSet {
  private readonly tuples: IntList;
  private readonly buckets: IntList;

  constructor(memory: Memory) {
    this.tuples = new IntList(memory);
    this.buckets = new IntList(memory);
    this.tuples.length = TUPLE_SIZE;
  }

  /** The id that the next new tuple will get. */
  get nextId(): number {
    return this.tuples.length;
  }

  member(id: number, index: number): number {
    return this.tuples.items[id + index]!;
  }

  idOf(a: number, b: number, c: number, d: number, e: number, f: number): number {
    const bucket = this.bucketOf(a, b, c, d, e, f);
    const first = this.buckets.items[bucket]!;
    let { items } = this.tuples;
    for (let id = first; id; id = items[id + NEXT_TUPLE]!) {
      const startsAlike = items[id] === a && items[id + 1] === b && items[id + 2] === c;
      if (startsAlike && items[id + 3] === d && items[id + 4] === e && items[id + 5] === f) return id;
    }
    const id = this.tuples.extend(TUPLE_SIZE);
    items = this.tuples.items;
    items[id] = a;
    items[id + 1] = b;
    items[id + 2] = c;
    items[id + 3] = d;
    items[id + 4] = e;
    items[id + 5] = f;
    items[id + NEXT_TUPLE] = first;
    this.buckets.items[bucket] = id;
    if (id > this.buckets.items.length * TUPLE_SIZE) this.rehash();
    return id;
  }

  clear(): void {
    if (this.tuples.length > TUPLE_SIZE) this.buckets.items.fill(0);
    this.tuples.length = TUPLE_SIZE;
  }

  /** Tuples that differ a little in their first member stay close, so a search that moves along stays in the cache. */
  private bucketOf(a: number, b: number, c: number, d: number, e: number, f: number): number {
    const front = Math.imul(b, 0x2c1b3c6d) ^ Math.imul(c, 0x297a2d39) ^ Math.imul(d, 0x1b873593);
    const rest = front ^ Math.imul(e, 0x5bd1e995) ^ Math.imul(f, 0x27d4eb2f);
    const mask = (1 << (31 - Math.clz32(this.buckets.items.length))) - 1;
    return (a + (rest ^ (rest >>> 15))) & mask;
  }

  private rehash(): void {
    const buckets = this.buckets.reserve(this.buckets.items.length * 4).fill(0);
    const { items, length } = this.tuples;
    for (let id = TUPLE_SIZE; id < length; id += TUPLE_SIZE) {
      const bucket = this.bucketOf(
        items[id]!,
        items[id + 1]!,
        items[id + 2]!,
        items[id + 3]!,
        items[id + 4]!,
        items[id + 5]!,
      );
      items[id + NEXT_TUPLE] = buckets[bucket]!;
      buckets[bucket] = id;
    }
  }
}
