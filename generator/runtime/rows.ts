import type { Alphabet } from "./alphabet.js";
import { distanceOf, unpack } from "./packing.js";

/**
 * Deterministic automata, as `unpack` reads them. State 0 is dead, and the first row is state 1.
 *
 * - `alphabet`: its `starts`, its `columns`, and the number of columns in a row.
 * - `labels`: for each, an effect, a history (both 0 for none), then the columns that it stands for.
 * - `rows`: for each state, pairs of a label and a jump. A jump of 0 goes where that label last went, and
 *   any other goes from the state: see `distanceOf`.
 */
export interface PackedRows {
  readonly alphabet: string;
  readonly labels: string;
  readonly rows: string;
}

export interface Rows {
  readonly alphabet: Alphabet;
  /** A state is known by the index of its first cell, so state 1 is `width`. */
  readonly width: number;
  /** By state and column: 0 for no move, the next state with the move's history above it, or a negated step. */
  readonly cells: Int32Array;
  /** How many low bits of a cell hold the state. */
  readonly stateBits: number;
  /** The moves that have an effect, or a history too large for a cell. Each has the slots below. */
  readonly steps: Int32Array;
}

export const STEP_TARGET = 0;
export const STEP_EFFECT = 1;
export const STEP_HISTORY = 2;

/** Each row begins with `margin` cells that are left for the caller to fill. */
export function loadRows(packed: PackedRows, margin: number): Rows {
  const [starts, columns, [columnCount]] = unpack(packed.alphabet) as [number[], number[], [number]];
  const labels = unpack(packed.labels);
  const rows = unpack(packed.rows);
  const width = margin + columnCount;
  const cells = new Int32Array((rows.length + 1) * width);
  const stateBits = 32 - Math.clz32(cells.length);
  const steps = [0];
  const lastTargets: number[] = [];
  rows.forEach((row, index) => {
    const state = (index + 1) * width;
    for (let at = 0; at < row.length; at += 2) {
      const label = row[at]!;
      const jump = row[at + 1]!;
      if (jump) lastTargets[label] = state + distanceOf(jump) * width;
      const [effect, history, ...labelColumns] = labels[label] as [number, number, ...number[]];
      const target = lastTargets[label]!;
      const cell = effect || history >> (31 - stateBits) ? -steps.length : (history << stateBits) | target;
      if (cell < 0) steps.push(target, effect, history);
      for (const column of labelColumns) cells[state + margin + column] = cell;
    }
  });
  return { alphabet: { starts, columns }, width, cells, stateBits, steps: new Int32Array(steps) };
}
