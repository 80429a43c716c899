import { type Alphabet, columnOf } from "./alphabet.js";
import { distanceOf, unpack } from "./packing.js";

/**
 * Deterministic automata, as `unpack` reads them. State 0 is dead, and the first row is state 1.
 *
 * - `alphabet`: its `starts`, its `columns`, and the number of columns in a row.
 * - `labels`: for each, an effect, a history (both 0 for none), then the columns that it stands for.
 * - `rows`: for each state, pairs of a label and a jump. A jump of 0 goes where that label last went, and
 *   any other goes from the state: see `distanceOf`. A number left over at the end is an earlier state, from which this one
 *   has all its other moves. The states within a keyword thus list little more than their next letter.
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

/** The columns of a row begin at `margin`. The cell before them stays 0, and the others are those of the first characters. */
export function loadRows(packed: PackedRows, margin: number): Rows {
  const [starts, columns, [columnCount]] = unpack(packed.alphabet) as [number[], number[], [number]];
  const alphabet = { starts, columns };
  const labels = unpack(packed.labels);
  const rows = unpack(packed.rows);
  const width = margin + columnCount;
  const cells = new Int32Array((rows.length + 1) * width);
  const stateBits = 32 - Math.clz32(cells.length);
  const steps = [0];
  const lastTargets: number[] = [];
  const placesOfColumns = Array.from({ length: columnCount }, (_, column) => [margin + column]);
  for (let code = 0; code < margin - 1; code++) placesOfColumns[columnOf(alphabet, code)]!.push(code);
  // This runs once, in the interpreter, where iterators would take most of its time.
  rows.forEach((row, index) => {
    const state = (index + 1) * width;
    if (row.length % 2) {
      const model = row.pop()! * width;
      cells.copyWithin(state, model, model + width);
    }
    for (let at = 0; at < row.length; at += 2) {
      const label = row[at]!;
      const jump = row[at + 1]!;
      if (jump) lastTargets[label] = state + distanceOf(jump) * width;
      const list = labels[label]!;
      const effect = list[0]!;
      const history = list[1]!;
      const target = lastTargets[label]!;
      const cell = effect || history >> (31 - stateBits) ? -steps.length : (history << stateBits) | target;
      if (cell < 0) steps.push(target, effect, history);
      for (let column = 2; column < list.length; column++) {
        const places = placesOfColumns[list[column]!]!;
        for (let place = 0; place < places.length; place++) cells[state + places[place]!] = cell;
      }
    }
  });
  return { alphabet, width, cells, stateBits, steps: new Int32Array(steps) };
}
