import { type Alphabet, loadAlphabet } from "./alphabet.js";
import { unpack } from "./packing.js";

/**
 * A deterministic automaton, packed. State 0 is dead and state 1 is the start.
 *
 * - `labels`: an action (0 for none), then the columns that take it.
 * - `rows`: for each state, pairs of a label and a target. A target of 0 is the one that the label last had, and
 *   1, 2, 3, 4... count from the state by 0, -1, +1, -2...
 * - `actions`: a kind, then a history for each group of parses that is alive after the move. A history is its length,
 *   the group that those parses were in before the move, and the tags that they passed.
 */
export interface Automaton {
  readonly alphabet: string;
  readonly labels: string;
  readonly rows: string;
  readonly actions?: string;
  table?: Table;
}

/** An opening bracket. Its target goes on the stack, and the END column of that state leads into the brackets. */
export const PUSH = 1;

/** The move out of a state that came off the stack. In place of tags, its histories hold that state's group. */
export const RESUME = 2;

/** A closing bracket. The kind is POP plus the column to take in the state that comes off the stack. */
export const POP = 3;

export interface Table {
  readonly alphabet: Alphabet;
  readonly width: number;
  /** A state is the index of its row. A cell holds the next state or, negated, an index into `steps`. */
  readonly cells: Int32Array;
  /** Pairs of a target and an action. */
  readonly steps: number[];
  readonly actions: number[][];
  readonly stack: number[];
  /** By state, the characters on which it loops. */
  readonly runs: Map<number, RegExp>;
  /** For the states in which input has been refused, what they allow. */
  readonly expected: Record<number, readonly string[]>;
  /** The state in which the last run stopped. */
  stopped: number;
}

/** Unpacks an automaton on its first use. */
export function loadTable(automaton: Automaton): Table {
  const labels = unpack(automaton.labels);
  const rows = unpack(automaton.rows);
  const actions = unpack(automaton.actions ?? "");
  const alphabet = loadAlphabet(automaton.alphabet);
  const { width } = alphabet;
  const cells = new Int32Array((rows.length + 1) * width);
  const steps = [0];
  const targets: number[] = [];
  rows.forEach((row, index) => {
    for (let at = 0; at < row.length; ) {
      const label = row[at++]!;
      const code = row[at++]!;
      const [action, ...columns] = labels[label]!;
      if (code) targets[label] = (index + 1 + (code & 1 ? code >> 1 : -code >> 1)) * width;
      const cell = action ? 2 - steps.push(targets[label]!, action) : targets[label]!;
      for (const column of columns) cells[(index + 1) * width + column] = cell;
    }
  });
  automaton.table = {
    alphabet,
    width,
    cells,
    steps,
    actions,
    stack: [],
    runs: new Map(),

    expected: {},
    stopped: 0,
  };
  return automaton.table;
}
