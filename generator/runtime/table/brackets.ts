import { END } from "../alphabet.js";
import { BudgetError, budget } from "../budget.js";
import { grown } from "../buffers.js";
import { releaseScan } from "./scan.js";
import type { Scan } from "./table.js";
import { type Brackets, FIRST_BRACKET_EFFECT, FIRST_COLUMN, type Table } from "./table.js";
import { RECORD_ROLE } from "./trace.js";
import { clearWindow } from "./window.js";

/** An opening bracket. Its target goes on the stack, and the END column of that state leads into the brackets. */
export const PUSH: number = FIRST_BRACKET_EFFECT;

/** A closing bracket. Its effect is POP plus the column to take in the state that comes off the stack. */
export const POP: number = FIRST_BRACKET_EFFECT + 1;

function applyBracket({ cells }: Table, scan: Scan, effect: number, target: number): number {
  if (effect !== PUSH) {
    scan.lowest = Math.min(scan.lowest, --scan.height);
    return cells[scan.stack[scan.height]! + FIRST_COLUMN + effect - POP]!;
  }
  if (scan.height >= budget.depth) {
    releaseScan(scan);
    clearWindow();
    throw new BudgetError("depth", budget.depth);
  }
  if (scan.height === scan.stack.length) scan.stack = grown(scan.stack, scan.height + 8);
  scan.stack[scan.height++] = target;
  return cells[target + FIRST_COLUMN + END]!;
}

/** The role of a record at an opening bracket, where the group that was saved takes over. */
export const RESTORES_GROUP = 1;

/** The role of a record after a closing bracket is this plus the group that it was in at the opening one. */
export const SAVES_GROUP = 2;

/** The stack is empty once the input has matched, so the trace can keep its groups there. */
function recordAtBracket(records: Int32Array, scan: Scan, history: number, record: number): number {
  const role = records[record + RECORD_ROLE]!;
  if (role === RESTORES_GROUP) return records[history + scan.stack[--scan.height]!]!;
  scan.stack[scan.height++] = role - SAVES_GROUP;
  return record;
}

export const brackets: Brackets = { apply: applyBracket, recordAt: recordAtBracket };
