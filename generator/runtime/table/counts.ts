/**
 * `<N times X>` on a table. Every reading agrees on the count, so one register holds it. Each step that has to do with
 * it leads to a state with two moves, in the row's last two columns: one for a count of zero, and one for any other.
 */
import { STEP_EFFECT, STEP_HISTORY, STEP_TARGET } from "../rows.js";
import type { Effects, Scan, Table } from "./table.js";

export const FIRST_DIGIT = 1;
export const NEXT_DIGIT = 2;
export const FIRST_HEX_DIGIT = 3;
export const NEXT_HEX_DIGIT = 4;

/** The character begins one of the counted turns. */
export const TAKE_TURN = 5;

/** The character changes nothing, but what may follow it depends on the count. */
export const KEEP_COUNT = 6;

/** No input is this long, so a larger count means the same. */
export const LARGEST_COUNT = 0x3fffffff;

export function withDigit(count: number, radix: number, code: number): number {
  const digit = code <= 0x39 ? code - 0x30 : (code | 0x20) - 0x57;
  return Math.min(count * radix + digit, LARGEST_COUNT);
}

function cellForCount({ cells, width }: Table, state: number, count: number): number {
  return cells[state + width - (count === 0 ? 2 : 1)]!;
}

function applyCount(table: Table, scan: Scan, effect: number, target: number, value: number): number {
  if (effect === TAKE_TURN) scan.count--;
  else if (effect !== KEEP_COUNT) {
    const before = effect === FIRST_DIGIT || effect === FIRST_HEX_DIGIT ? 0 : scan.count;
    scan.count = withDigit(before, effect < FIRST_HEX_DIGIT ? 10 : 16, value);
  }
  return cellForCount(table, target, scan.count);
}

/** Passes turns of one character that lead back to the same state, short of the last turn. */
function skipTurns(table: Table, scan: Scan, text: string, from: number, to: number): number {
  const { cells, steps, unitCells } = table;
  const { state } = scan;
  const cellAt = (at: number): number => cells[state + unitCells[String.prototype.charCodeAt.call(text, at)]!]!;
  const end = Math.min(to, from + scan.count - 1);
  const cell = from < end ? cellAt(from) : 0;
  if (cell >= 0 || steps[STEP_EFFECT - cell] !== TAKE_TURN || steps[STEP_HISTORY - cell] !== 0) return from;
  if (cellForCount(table, steps[STEP_TARGET - cell]!, 1) !== state) return from;
  let at = from;
  while (at < end && cellAt(at) === cell) at++;
  scan.count -= at - from;
  return at;
}

export const counts: Effects = { apply: applyCount, skip: skipTurns };
