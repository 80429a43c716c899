/**
 * Nearly all of a parser's scanning is in these two loops. Each takes moves until one needs more than a note in the log.
 * They are small and make no call, so that V8 keeps their variables in registers: one more branch or call in them
 * costs a third. The `| 0` spare it a check for overflow.
 */
import { STEP_HISTORY, STEP_PLAIN_TARGET } from "../rows.js";
import { LOG_ENTRY, LOG_HISTORY, LOG_OFFSET, type Scan } from "./scan.js";
import { ASCII, type Table } from "./table.js";

/** Where a loop must stop for the log to have room. */
function stopBefore({ log, logged }: Scan, from: number, to: number): number {
  return Math.min(to, from + (log.length - logged) / LOG_ENTRY) | 0;
}

/** About 2 ns a character, and 3 in a string that is a slice of another. Gives the index reached. */
export function loopOverText(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
  const { cells, steps, unitCells } = table;
  const { log } = scan;
  const stop = stopBefore(scan, from, Math.min(to, text.length));
  let state = scan.state | 0;
  let logged = scan.logged | 0;
  let at = from | 0;
  for (; at < stop; at++) {
    // `text.charCodeAt` gets four times slower once V8 has seen five kinds of string (flat, sliced, two-byte...).
    const unit = String.prototype.charCodeAt.call(text, at);
    const cell = cells[(state + (unit < ASCII ? unit : unitCells[unit]!)) | 0]!;
    if (cell > 0) {
      state = cell;
      continue;
    }
    const target = steps[(STEP_PLAIN_TARGET - cell) | 0]!;
    if (target === 0) break;
    log[logged + LOG_HISTORY] = steps[(STEP_HISTORY - cell) | 0]!;
    log[(logged + LOG_OFFSET) | 0] = at + shift;
    logged = (logged + LOG_ENTRY) | 0;
    state = target;
  }
  scan.state = state;
  scan.logged = logged;
  return at;
}

/** About 1 ns a character in a run, since the next cell can be loaded before the last has arrived. */
export function loopOverAscii(
  table: Table,
  scan: Scan,
  bytes: Uint8Array,
  from: number,
  to: number,
  shift: number,
): number {
  const { cells, steps } = table;
  const { log } = scan;
  const stop = stopBefore(scan, from, Math.min(to, bytes.length));
  let state = scan.state | 0;
  let logged = scan.logged | 0;
  let at = from | 0;
  for (; at < stop; at++) {
    const cell = cells[(state + bytes[at]!) | 0]!;
    if (cell === state) continue;
    if (cell > 0) {
      state = cell;
      continue;
    }
    const target = steps[(STEP_PLAIN_TARGET - cell) | 0]!;
    if (target === 0) break;
    log[logged + LOG_HISTORY] = steps[(STEP_HISTORY - cell) | 0]!;
    log[(logged + LOG_OFFSET) | 0] = at + shift;
    logged = (logged + LOG_ENTRY) | 0;
    state = target;
  }
  scan.state = state;
  scan.logged = logged;
  return at;
}
