import { type Cursor, openCursor } from "../cursor.js";
import { describeColumns, type Mismatch } from "../error.js";
import { unpack } from "../packing.js";
import { advance, newScan, releaseScan, restartScan, takeEnd } from "./scan.js";
import type { Scan } from "./table.js";
import { FIRST_COLUMN, loadTable, type PackedTable, type Table } from "./table.js";
import { trace } from "./trace.js";

/** For input that is all at hand. No other code runs while that is scanned, so every table can share one. */
export const sharedScan: Scan = /* @__PURE__ */ newScan();

export function scanWhole(table: Table, scan: Scan, input: string, start: number, end: number): boolean {
  restartScan(table, scan);
  return advance(table, scan, input, start, end, 0) === end && takeEnd(table, scan, end);
}

export function tableAccepts(packed: PackedTable, input: string): boolean {
  const matched = scanWhole(packed.loaded ?? loadTable(packed), sharedScan, input, 0, input.length);
  if (packed.brackets) releaseScan(sharedScan);
  return matched;
}

/** The first parse, if the input matches from `start` to `end`. */
export function tableDerives(packed: PackedTable, input: string, start = 0, end = input.length): Cursor | undefined {
  const table = packed.loaded ?? loadTable(packed);
  const matched = scanWhole(table, sharedScan, input, start, end);
  const cursor = matched ? trace(table, sharedScan, openCursor(input, start, end)) : undefined;
  releaseScan(sharedScan);
  return cursor;
}

export interface TableMismatch extends Mismatch {
  readonly row: number;
}

export function tableMismatch(packed: PackedTable, input: string): TableMismatch {
  const table = packed.loaded ?? loadTable(packed);
  restartScan(table, sharedScan);
  const offset = advance(table, sharedScan, input, 0, input.length, 0);
  const { state } = sharedScan;
  releaseScan(sharedScan);
  return mismatchInState(table, state, offset);
}

export function mismatchInState(table: Table, state: number, offset: number): TableMismatch {
  const { alphabet, cells, width, packed, deadEnds } = table;
  const row = state / width - 1;
  deadEnds[state] ??= {
    part: packed.partNames?.split(" ")[unpack(packed.parts!)[0]![row]! - 1],
    expected: describeColumns(alphabet, packed.encoding, (column) => cells[state + FIRST_COLUMN + column]),
  };
  const deadEnd = deadEnds[state];
  return { offset, row, part: deadEnd.part, expected: [...deadEnd.expected] };
}
