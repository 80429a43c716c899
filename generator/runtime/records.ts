import { BudgetError, budget } from "./budget.js";

/**
 * The general engine's memory: the column of each character of the input, then records of ten integers.
 * A record is known by its index, and 0 is none.
 */
export const store: { cells: Int32Array; top: number; free: number } = {
  cells: /* @__PURE__ */ new Int32Array(0),
  top: 0,
  free: 0,
};

/** An item says that a frame is at this node. A frame is one use of a rule from one offset: this is its entry. */
export const NODE = 0;

/** An item's frame. */
export const FRAME = 1;

/** An item's count in a counted repeat. */
export const COUNT = 2;

/** The bits of the rules that span all that an item has matched or, negated, the state of a paused scan. */
export const EXTRA = 3;

/** The offset of an item, or at which a frame starts. */
export const OFFSET = 4;

/** The item that led to this one. */
export const FROM = 5;

/** The move that led to this item. */
export const MOVE = 6;

/** If that move was a call, the callee's last item. */
export const VIA = 7;

/** The next record in whichever list holds this one. */
export const LINK = 8;

/** Another way to the same item. */
export const ALSO = 9;

/** A frame's list of callers, each an item as it was at the call. */
export const CALLERS = 1;

/** A frame's list of the last items of its empty matches. */
export const EMPTIES = 2;

/** A frame's first item. */
export const FIRST = 3;

export function reserve(size: number): Int32Array {
  const limit = Math.min(budget.bytes / 4, 0x7fffffff);
  if (size > limit) throw new BudgetError("bytes", budget.bytes);
  if (size <= store.cells.length) return store.cells;
  const cells = new Int32Array(Math.min(Math.max(size * 2, 1 << 14), limit));
  cells.set(store.cells);
  store.cells = cells;
  return cells;
}

export function allocate(): number {
  const { free, top } = store;
  if (free) {
    store.free = store.cells[free + LINK]!;
    return free;
  }
  if (top + 10 > store.cells.length) reserve(top + 10);
  store.top = top + 10;
  return top;
}

export function recycle(record: number): void {
  store.cells[record + LINK] = store.free;
  store.free = record;
}

/** Gives back the memory that a long input took. */
export function releaseStore(): void {
  if (store.cells.length > Math.min(1 << 20, budget.bytes / 4)) store.cells = new Int32Array(0);
}
