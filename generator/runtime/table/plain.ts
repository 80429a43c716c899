// Errors and prefixes on a table that only changes state. They need no `Scan`, for which a module that reads in one pass has no other use.

import { END } from "../alphabet.js";
import type { Cursor } from "../cursor.js";
import type { Deriver } from "../matcher.js";
import { codeAt } from "../strings.js";
import { mismatchInState, type TableMismatch } from "./engine.js";
import { cellOf, FIRST_COLUMN, loadTable, type PackedTable, type Table } from "./table.js";

/** Where a table stops and in which state, and where its longest match ends, or -1. */
export function walkTable(table: Table, input: string, start: number): { at: number; state: number; end: number } {
  const { cells, unitCells } = table;
  let state = table.width;
  let end = -1;
  for (let at = start; ; at++) {
    if (cells[state + FIRST_COLUMN + END] !== 0) end = at;
    if (at === input.length) return { at, state, end };
    let next = cells[state + unitCells[codeAt(input, at)]!]!;
    if (next === 0) {
      const code = input.codePointAt(at)!;
      next = cellOf(table, state, code);
      if (next === 0) return { at, state, end };
      if (code > 0xffff) at++;
    }
    state = next;
  }
}

export function dfaMismatch(packed: PackedTable, input: string): TableMismatch {
  const table = packed.loaded ?? loadTable(packed);
  const { at, state } = walkTable(table, input, 0);
  return mismatchInState(table, state, at);
}

export function dfaLongest(packed: PackedTable, input: string, start: number, derive: Deriver): Cursor | undefined {
  const { end } = walkTable(packed.loaded ?? loadTable(packed), input, start);
  return end < 0 ? undefined : derive(input, start, end);
}
