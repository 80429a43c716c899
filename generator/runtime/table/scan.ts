import { END } from "../alphabet.js";
import { grown, SMALL_BUFFER, tooLargeToKeep } from "../buffers.js";
import { STEP_EFFECT, STEP_HISTORY, STEP_TARGET } from "../rows.js";
import { endOfRun, STRIDE } from "./runs.js";
import { ASCII, cellOf, FIRST_BRACKET_EFFECT, FIRST_COLUMN, type Table } from "./table.js";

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
export function advance(table: Table, scan: Scan, text: string, at: number, to: number, shift: number): number {
  const { cells, steps, unitCells } = table;
  while (at < to) {
    const { log } = scan;
    let { state, logged } = scan;
    const pause = Math.min(to, at + STRIDE);
    // Nearly all of a parser's scanning is this loop. It makes no call, so V8 keeps its variables in registers.
    for (; at < pause; at++) {
      // `text.charCodeAt` gets four times slower once V8 has seen five kinds of string (flat, sliced, two-byte...).
      const unit = String.prototype.charCodeAt.call(text, at);
      const cell = cells[(state + (unit < ASCII ? unit : unitCells[unit]!)) | 0]!;
      if (cell > 0) {
        state = cell;
        continue;
      }
      if (cell === 0 || steps[STEP_EFFECT - cell] !== 0 || logged === log.length) break;
      log[logged + LOG_HISTORY] = steps[STEP_HISTORY - cell]!;
      log[logged + LOG_OFFSET] = at + shift;
      logged += LOG_ENTRY;
      state = steps[STEP_TARGET - cell]!;
    }
    const changedNothing = state === scan.state && logged === scan.logged;
    scan.state = state;
    scan.logged = logged;
    if (at < pause) {
      const code = String.prototype.codePointAt.call(text, at)!;
      if (!takeCharacter(table, scan, code, at + shift)) break;
      at += code > 0xffff ? 2 : 1;
      at = table.packed.counts?.skip?.(table, scan, text, at, to) ?? at;
    } else if (changedNothing && at < to) {
      at = Math.min(to, endOfRun(table, state, text, at));
    }
  }
  return at;
}

/** Takes the move for the end of the input, if there is one. */
export function takeEnd(table: Table, scan: Scan, offset: number): boolean {
  return takeCell(table, scan, table.cells[scan.state + FIRST_COLUMN + END]!, 0, offset);
}

/** Leaves the scan as it was if the character cannot come next. */
function takeCharacter(table: Table, scan: Scan, code: number, offset: number): boolean {
  const { state, logged, count } = scan;
  const values = code >= ASCII && table.packed.encoding?.valuesOf(code);
  if (!values) return takeCell(table, scan, cellOf(table, state, code), code, offset);
  for (const value of values) {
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
