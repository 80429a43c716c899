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
