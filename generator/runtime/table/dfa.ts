import { END } from "../alphabet.js";
import { endOfRun, STRIDE } from "./runs.js";
import { ASCII, cellOf, FIRST_COLUMN, loadTable, type PackedTable } from "./table.js";

/** For a recognizer that only changes state. It needs no `Scan`, which makes a module that only validates a fifth smaller. */
export function dfaAccepts(packed: PackedTable, input: string): boolean {
  const table = packed.loaded ?? loadTable(packed);
  const { cells } = table;
  let state = table.width;
  for (let at = 0; at < input.length && state; ) {
    const before = state;
    const pause = Math.min(input.length, at + STRIDE);
    for (; at < pause && state; at++) {
      let code = String.prototype.charCodeAt.call(input, at);
      if (code >= ASCII) code = input.codePointAt(at)!;
      if (code > 0xffff) at++;
      state = cellOf(table, state, code);
    }
    if (state === before && at < input.length) at = endOfRun(table, state, input, at);
  }
  return cells[state + FIRST_COLUMN + END] !== 0;
}
