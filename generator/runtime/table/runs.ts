import { forgetLastMatch } from "../shortcut.js";
import { ASCII, type Table } from "./table.js";

/** After this many characters that changed nothing, the rest of the run is worth a regular expression. */
export const STRIDE = 64;

/**
 * Passes the ASCII characters on which a state loops, in a third of the table's time. It searches for one that is not
 * among them, which takes no stack, where `x*` may take some for each turn.
 */
export function endOfRun({ cells, runEnds }: Table, state: number, text: string, at: number): number {
  if (!runEnds[state]) {
    let looping = "";
    for (let code = 0; code < ASCII; code++) {
      if (cells[state + code] === state) looping += `\\x${code.toString(16).padStart(2, "0")}`;
    }
    runEnds[state] = new RegExp(`[^${looping}]|$`, "g");
  }
  runEnds[state].lastIndex = at;
  const { index } = runEnds[state].exec(text)!;
  forgetLastMatch();
  return index;
}
