import { END } from "../alphabet.js";
import { grown, SMALL_BUFFER, tooLargeToKeep } from "../buffers.js";
import { STEP_EFFECT, STEP_HISTORY, STEP_TARGET } from "../rows.js";
import { loopOverAscii, loopOverText } from "./loops.js";
import { ASCII, cellOf, FIRST_BRACKET_EFFECT, FIRST_COLUMN, type Table } from "./table.js";
import { clearWindow, FIRST_WINDOW, fillWindow, LARGEST_WINDOW, SMALLEST_WINDOW, windowBytes } from "./window.js";

/** The state of one run of a table. */
export interface Scan {
  state: number;
  /** The steps taken that have a history, each with the two slots below. */
  log: Int32Array;
  logged: number;
  /** For each open bracket, the state to go on from when it closes. */
  stack: Int32Array;
  height: number;
  /** The number being read, or how many turns of a counted repeat are left. */
  count: number;
}

export const LOG_HISTORY = 0;
export const LOG_OFFSET = 1;
export const LOG_ENTRY = 2;

export function newScan(): Scan {
  const [log, stack] = [new Int32Array(SMALL_BUFFER), new Int32Array(0)];
  return { state: 0, log, logged: 0, stack, height: 0, count: 0 };
}

export function restartScan({ width }: Table, scan: Scan): void {
  scan.state = width;
  scan.logged = 0;
  scan.height = 0;
}

/** Gives back the memory that a long input took. */
export function releaseScan(scan: Scan): void {
  if (tooLargeToKeep(scan.log) || tooLargeToKeep(scan.stack)) Object.assign(scan, newScan());
}

/**
 * Reads `text` from `at` until `to` or a character that cannot come next, and gives the offset reached. Offsets in the
 * log are greater by `shift`. Time is linear in the characters read.
 */
export function advance(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
  if (to - from < SMALLEST_WINDOW) return advanceOver(table, scan, text, undefined, from, to, shift);
  // Windows grow with what has been read, so a short match in a long text costs little.
  for (let at = from; ; ) {
    const end = Math.min(to, at + Math.min(LARGEST_WINDOW, FIRST_WINDOW + at - from));
    const bytes = fillWindow(text, at, end) ? windowBytes : undefined;
    const reached = advanceOver(table, scan, text, bytes, at, end, shift);
    if (bytes) clearWindow(end - at);
    if (reached < end || reached >= to) return reached;
    at = reached;
  }
}

/** `bytes`, if given, is the text from `from` on. */
function advanceOver(
  table: Table,
  scan: Scan,
  text: string,
  bytes: Uint8Array | undefined,
  from: number,
  to: number,
  shift: number,
): number {
  let at = from;
  while (at < to) {
    at = bytes
      ? from + loopOverAscii(table, scan, bytes, at - from, to - from, from + shift)
      : loopOverText(table, scan, text, at, to, shift);
    if (at === to) break;
    const code = bytes ? bytes[at - from]! : String.prototype.codePointAt.call(text, at)!;
    if (!takeCharacter(table, scan, code, at + shift)) break;
    at += code > 0xffff ? 2 : 1;
    at = table.packed.counts?.skip?.(table, scan, text, at, to) ?? at;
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
  const { steps, packed } = table;
  while (cell < 0) {
    const target = steps[STEP_TARGET - cell]!;
    const effect = steps[STEP_EFFECT - cell]!;
    const history = steps[STEP_HISTORY - cell]!;
    if (history) {
      if (scan.logged === scan.log.length) scan.log = grown(scan.log, scan.logged);
      scan.log[scan.logged + LOG_HISTORY] = history;
      scan.log[scan.logged + LOG_OFFSET] = offset;
      scan.logged += LOG_ENTRY;
    }
    const effects = effect < FIRST_BRACKET_EFFECT ? packed.counts : packed.brackets;
    cell = effect ? effects!.apply(table, scan, effect, target, value) : target;
  }
  if (cell) scan.state = cell;
  return cell !== 0;
}
