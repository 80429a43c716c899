import { END } from "../alphabet.js";
import { forgetLastMatch } from "../shortcut.js";
import { ASCII, cellOf, FIRST_COLUMN, loadTable, type PackedTable, type Table } from "./table.js";

/** After this many characters that end in the state they began in, the rest of the run is worth a regular expression. */
const STRIDE = 256;

/** For a recognizer that only changes state. It needs no `Scan`, which makes a module that only validates a third smaller. */
export function dfaAccepts(packed: PackedTable, input: string): boolean {
  const table = packed.loaded ?? loadTable(packed);
  const { cells, unitCells } = table;
  let state = table.width;
  for (let at = 0; at < input.length; ) {
    const before = state;
    const pause = Math.min(input.length, at + STRIDE);
    // Two characters a turn, since V8 checks both arrays anew at each.
    for (; at < pause; at++) {
      let next = cells[(state + unitCells[String.prototype.charCodeAt.call(input, at)]!) | 0]!;
      if (next === 0) break;
      state = next;
      if (++at === pause) break;
      next = cells[(state + unitCells[String.prototype.charCodeAt.call(input, at)]!) | 0]!;
      if (next === 0) break;
      state = next;
    }
    if (at < pause) {
      const code = input.codePointAt(at)!;
      state = cellOf(table, state, code);
      if (state === 0) return false;
      at += code > 0xffff ? 2 : 1;
    } else if (state === before && at < input.length) {
      at = endOfRun(table, state, input, at);
    }
  }
  return cells[state + FIRST_COLUMN + END] !== 0;
}

/**
 * Passes the ASCII characters on which a state loops, in a third of the table's time. It searches for one that is not
 * among them, which takes no stack, where `x*` may take some for each turn.
 */
function endOfRun({ cells, runEnds }: Table, state: number, input: string, at: number): number {
  let runEnd = runEnds[state];
  if (!runEnd) {
    let looping = "";
    for (let code = 0; code < ASCII; code++) {
      if (cells[state + code] === state) looping += `\\x${code.toString(16).padStart(2, "0")}`;
    }
    runEnd = new RegExp(`[^${looping}]`, "g");
    runEnds[state] = runEnd;
  }
  runEnd.lastIndex = at;
  if (!runEnd.test(input)) return input.length;
  forgetLastMatch();
  return runEnd.lastIndex - 1;
}
