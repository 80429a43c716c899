/**
 * A scan's log has the history and the offset of each step that has a history. Its newest entries are in the arrays of
 * the loops. Older ones, and those of a scan that waits for more input, are set aside in the scan itself.
 */
import { grown } from "../buffers.js";
import { LARGEST_WINDOW, loops } from "./loops.js";
import type { Scan } from "./scan.js";

export function addToLog(scan: Scan, history: number, offset: number): void {
  if (history === 0) return;
  loops.histories[scan.logged] = history;
  loops.offsets[scan.logged++] = offset;
}

export function makeRoomInLog(scan: Scan): void {
  if (scan.logged >= LARGEST_WINDOW) setLogAside(scan);
}

/** Moves the newest entries to the scan's own stack as one block: the histories, the offsets, and how many. */
export function setLogAside(scan: Scan): void {
  const { logged, asideSize: start } = scan;
  if (logged === 0) return;
  const end = start + 2 * logged;
  if (end >= scan.aside.length) scan.aside = grown(scan.aside, end);
  scan.aside.set(loops.histories.subarray(0, logged), start);
  scan.aside.set(loops.offsets.subarray(0, logged), start + logged);
  scan.aside[end] = logged;
  scan.asideSize = end + 1;
  scan.logged = 0;
}

/** Puts the last block back, and gives the number of its entries. */
export function takeLogBack(scan: Scan): number {
  const { aside } = scan;
  const end = scan.asideSize - 1;
  const logged = aside[end]!;
  scan.asideSize = end - 2 * logged;
  loops.histories.set(aside.subarray(scan.asideSize, end - logged));
  loops.offsets.set(aside.subarray(end - logged, end));
  return logged;
}
