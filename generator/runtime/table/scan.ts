import { END } from "../alphabet.js";
import { tooLargeToKeep } from "../buffers.js";
import { STEP_EFFECT, STEP_HISTORY, STEP_TARGET } from "../rows.js";
import { addToLog, setLogAside } from "./log.js";
import { LARGEST_WINDOW, LOG_BLOCK, LONGEST_SPAN, loops } from "./loops.js";
import { ASCII, cellOf, FIRST_BRACKET_EFFECT, FIRST_COLUMN, type Scan, type Table } from "./table.js";
import { clearWindow, fillWindow, SMALLEST_WINDOW } from "./window.js";

export function newScan(): Scan {
  return { state: 0, logged: 0, aside: undefined, stack: new Int32Array(0), height: 0, lowest: 0, count: 0 };
}

export function restartScan({ width }: Table, scan: Scan): void {
  scan.state = width;
  scan.logged = 0;
  scan.aside = undefined;
  scan.height = 0;
}

/** Gives back the memory that a long input took. */
export function releaseScan(scan: Scan): void {
  if (scan.aside || tooLargeToKeep(scan.stack)) Object.assign(scan, newScan());
}

/**
 * Reads `text` from `from` until `to` or a character that cannot come next, and gives the offset reached. Offsets in the
 * log are greater by `shift`. Time is linear in the characters read.
 */
export function advance(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
  const isShort = to - from < SMALLEST_WINDOW && scan.logged < LOG_BLOCK;
  const at = isShort ? loops.overAscii(table, scan, text, from, to, shift) : from;
  return at < to ? advanceByWindows(table, scan, text, at, to, shift) : at;
}

function advanceByWindows(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
  let at = from;
  while (at < to) {
    const start = at;
    const isInWindow = to - start >= SMALLEST_WINDOW && fillWindow(text, start, Math.min(to, start + LARGEST_WINDOW));
    const end = Math.min(to, start + (isInWindow ? LARGEST_WINDOW : LONGEST_SPAN));
    while (at < end) {
      if (scan.logged >= LOG_BLOCK) setLogAside(scan);
      at = isInWindow
        ? start + loops.overWindow(table, scan, at - start, start + shift)
        : loops.overText(table, scan, text, at, end, shift);
      if (at === end) break;
      const code = isInWindow ? loops.window[at - start]! : String.prototype.codePointAt.call(text, at)!;
      if (!takeCharacter(table, scan, code, at + shift)) break;
      at += code > 0xffff ? 2 : 1;
      at = table.packed.effects?.skip?.(table, scan, text, at, to) ?? at;
    }
    if (isInWindow) clearWindow(end - start);
    if (at < end) break;
  }
  return at;
}

/** Takes the move for the end of the input, if there is one. */
export function takeEnd(table: Table, scan: Scan, offset: number): boolean {
  return takeCell(table, scan, table.cells[scan.state + FIRST_COLUMN + END]!, 0, offset);
}

function takeCharacter(table: Table, scan: Scan, code: number, offset: number): boolean {
  const { packed } = table;
  if (packed.takeEncoded && code >= ASCII) return packed.takeEncoded(table, scan, code, offset);
  return takeCell(table, scan, cellOf(table, scan.state, code), code, offset);
}

/** Takes each value of a character beyond ASCII, or leaves the scan as it was. */
export function takeEncoded(table: Table, scan: Scan, code: number, offset: number): boolean {
  const { state, logged, count } = scan;
  for (const value of table.packed.encoding!.valuesOf(code)) {
    if (takeCell(table, scan, cellOf(table, scan.state, value), value, offset)) continue;
    Object.assign(scan, { state, logged, count });
    return false;
  }
  return true;
}

function takeCell(table: Table, scan: Scan, cell: number, value: number, offset: number): boolean {
  while (cell < 0) {
    const { steps, packed } = table;
    const target = steps[STEP_TARGET - cell]!;
    const effect = steps[STEP_EFFECT - cell]!;
    addToLog(scan, steps[STEP_HISTORY - cell]!, offset);
    const effects = effect < FIRST_BRACKET_EFFECT ? packed.effects : packed.brackets;
    cell = effect ? effects!.apply(table, scan, effect, target, value) : target;
  }
  if (cell === 0) return false;
  const { stateBits } = table;
  addToLog(scan, cell >> stateBits, offset);
  scan.state = cell & ((1 << stateBits) - 1);
  return true;
}
