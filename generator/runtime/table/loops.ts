/**
 * Nearly all of a parser's scanning is in these loops. Each takes moves until one needs more than an entry in the
 * log, and gives the index reached.
 *
 * They are shaped by how V8 compiles them.
 * - At each turn of a loop it looks up the type, length and address of any array that is not a constant. So a turn takes
 *   several characters, and all arrays but the table's are constants of a closure, where no bundler makes a `var` of them.
 * - They call no helper. Once a loop is inlined, V8 may have no budget left to inline that, and it runs three times slower.
 * - A `| 0` spares a check for overflow, and the `&` on the mask tells that no state is negative.
 */
import type { Scan } from "./table.js";
import { ASCII, type Table } from "./table.js";

/** A short match in a long text pays for copying this many characters. */
export const LARGEST_WINDOW = 2048;

/** How far text that is not ASCII is read before a window is tried again. It leaves room in the log for a few steps. */
export const LONGEST_SPAN = 8000;

/** Once the arrays of the log hold this many entries, those are set aside before a loop adds more. */
export const LOG_BLOCK = 8192;

/** The arrays serve whichever scan is running. No other code runs meanwhile. */
export interface Loops {
  /** The span being scanned, if it is ASCII, and then a byte that stops the loop. */
  readonly window: Uint8Array;
  /** The newest entries of the log. */
  readonly histories: Int32Array;
  readonly offsets: Int32Array;
  overAscii(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number;
  overText(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number;
  overWindow(table: Table, scan: Scan, from: number, shift: number): number;
}

function createLoops(): Loops {
  const window = new Uint8Array(LARGEST_WINDOW + 1);
  const histories = new Int32Array(2 * LOG_BLOCK);
  const offsets = new Int32Array(2 * LOG_BLOCK);
  const notAscii = ASCII;

  /**
   * About 2 ns a character whatever the moves, since no branch depends on them: each move writes an entry, which counts
   * only if the cell has a history. `text.charCodeAt` would be four times slower once V8 had seen five kinds of string.
   */
  function overAscii(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
    const { cells, stateBits } = table;
    const stateMask = ((1 << stateBits) - 1) & 0x3fffffff;
    let state = scan.state & stateMask;
    let logged = scan.logged | 0;
    let at = from | 0;
    for (; at < to; at++) {
      let cell = cells[(state + Math.min(String.prototype.charCodeAt.call(text, at), notAscii)) | 0]!;
      if (cell <= 0) break;
      state = cell & stateMask;
      histories[logged] = cell >> stateBits;
      offsets[logged] = at + shift;
      logged = (logged + ((stateMask - cell) >>> 31)) | 0;
      if (++at === to) break;

      cell = cells[(state + Math.min(String.prototype.charCodeAt.call(text, at), notAscii)) | 0]!;
      if (cell <= 0) break;
      state = cell & stateMask;
      histories[logged] = cell >> stateBits;
      offsets[logged] = at + shift;
      logged = (logged + ((stateMask - cell) >>> 31)) | 0;
    }
    scan.state = state;
    scan.logged = logged;
    return at;
  }

  /** The same for any text, at 3 ns a character. */
  function overText(table: Table, scan: Scan, text: string, from: number, to: number, shift: number): number {
    const { cells, stateBits } = table;
    const stateMask = ((1 << stateBits) - 1) & 0x3fffffff;
    let state = scan.state & stateMask;
    let logged = scan.logged | 0;
    let at = from | 0;
    for (; at < to; at++) {
      const cell = cells[(state + table.unitCells[String.prototype.charCodeAt.call(text, at)]!) | 0]!;
      if (cell <= 0) break;
      state = cell & stateMask;
      histories[logged] = cell >> stateBits;
      offsets[logged] = at + shift;
      logged = (logged + ((stateMask - cell) >>> 31)) | 0;
    }
    scan.state = state;
    scan.logged = logged;
    return at;
  }

  /** About 0.4 ns a character while the state stays, since a cell can then be loaded before the last has arrived. */
  function overWindow(table: Table, scan: Scan, from: number, shift: number): number {
    const { cells, stateBits } = table;
    const stateMask = ((1 << stateBits) - 1) & 0x3fffffff;
    let state = scan.state & stateMask;
    let logged = scan.logged | 0;
    let at = from | 0;
    for (; ; at++) {
      let cell = cells[(state + window[at]!) | 0]!;
      // biome-ignore-start lint/suspicious/noAssignInExpressions: the first cell that differs is wanted
      if (
        cell === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state &&
        (cell = cells[(state + window[++at]!) | 0]!) === state
      ) {
        continue;
      }
      // biome-ignore-end lint/suspicious/noAssignInExpressions: as above
      if (cell <= 0) break;
      state = cell & stateMask;
      histories[logged] = cell >> stateBits;
      offsets[logged] = at + shift;
      logged = (logged + ((stateMask - cell) >>> 31)) | 0;
    }
    scan.state = state;
    scan.logged = logged;
    return at;
  }

  return { window, histories, offsets, overAscii, overText, overWindow };
}

export const loops: Loops = /* @__PURE__ */ createLoops();
