/**
 * A scan's log has the history and the offset of each move that has a history. Its newest entries are in the arrays of
 * the loops. Older ones, and those of a scan that waits for more input, are set aside in the scan itself.
 */
import { loops } from "./loops.js";
import type { Scan } from "./table.js";

export function addToLog(scan: Scan, history: number, offset: number): void {
  loops.histories[scan.logged] = history;
  loops.offsets[scan.logged] = offset;
  if (history) scan.logged++;
}

export function setLogAside(scan: Scan): void {
  scan.aside ??= [];
  scan.aside.push([loops.histories.slice(0, scan.logged), loops.offsets.slice(0, scan.logged)]);
  scan.logged = 0;
}

/** Puts the last block back, and gives the number of its entries. */
export function takeLogBack({ aside }: Scan): number {
  const block = aside?.pop();
  if (!block) return 0;
  loops.histories.set(block[0]);
  loops.offsets.set(block[1]);
  return block[0].length;
}

/** V8 makes arrays up to this size on its own heap, which is much quicker. */
const SMALL_BLOCK = 16;

/** Input that comes a byte at a time would otherwise leave a block for each entry. */
export function reopenSmallBlock(scan: Scan): void {
  const last = scan.aside?.[scan.aside.length - 1];
  if (last && last[0].length < SMALL_BLOCK) scan.logged = takeLogBack(scan);
}
