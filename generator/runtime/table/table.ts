import { type Alphabet, columnOf } from "../alphabet.js";
import type { Mismatch } from "../error.js";
import { loadRows, type PackedRows, type Rows } from "../rows.js";
import type { Encoding } from "../utf8.js";

/** One rule's automaton. It names the optional parts of the engine that it needs, so a bundler can drop the others. */
export interface PackedTable extends PackedRows {
  /** What the moves say about the parse: see `trace`. */
  readonly histories?: string;
  /** The names of the rules that give fields, and for each state the number of the one being read, from 1. */
  readonly partNames?: string;
  readonly parts?: string;
  readonly encoding?: Encoding;
  readonly takeEncoded?: (table: Table, scan: Scan, code: number, offset: number) => boolean;
  /** For looking ahead, if the rules take any such character. */
  readonly cellBeyondAscii?: (table: Table, state: number, input: string, start: number, at: number) => number;
  readonly brackets?: Brackets;
  /** Carries out the other steps: those of counts, or of a lazy table. */
  readonly effects?: Effects;
  loaded?: Table | undefined;
}

export interface Effects {
  /** Carries out a step's effect, and gives the cell to go on with. `value` is that of the character. */
  apply(table: Table, scan: Scan, effect: number, target: number, value: number): number;
  /** Passes as many characters as the effect can take at once, and gives the offset after them. */
  skip?(table: Table, scan: Scan, text: string, at: number, to: number): number;
}

export interface Brackets extends Effects {
  /** For a trace that has met a record with a role: the record to follow. */
  recordAt(records: Int32Array, scan: Scan, history: number, record: number): number;
}

/** Effects from here up are those of brackets, and those below go to `effects`. */
export const FIRST_BRACKET_EFFECT = 7;

/** A row has a cell for each ASCII character, which spares the loop a load: 1.9 ns a character in place of 2.6. */
export const ASCII = 128;

/** The cell after those is always 0, and sends the loop the slow way. The alphabet's columns follow it. */
export const FIRST_COLUMN: number = ASCII + 1;

export interface Table extends Rows {
  readonly packed: PackedTable;
  /** For each UTF-16 unit, its cell in a row. */
  readonly unitCells: Uint16Array;
  /** By state, an expression that finds the first character on which it does not loop. */
  readonly runEnds: Record<number, RegExp>;
  /** By state, what to say of input that stops matching there. */
  readonly deadEnds: Record<number, Omit<Mismatch, "offset">>;
  /** The histories, once a parse has needed them. */
  records: Int32Array | undefined;
}

/** The state of one run of a table. */
export interface Scan {
  state: number;
  /** How many entries of the log are in the shared arrays. The older ones are set aside. */
  logged: number;
  aside: LogBlock[] | undefined;
  /** For each open bracket, the state to go on from when it closes. */
  stack: Int32Array;
  height: number;
  /** The least height since a reader last set this. */
  lowest: number;
  /** The number being read, or how many turns of a counted repeat are left. */
  count: number;
}

export type LogBlock = [histories: Int32Array, offsets: Int32Array];

/** Unpacks a table on its first use. */
export function loadTable(packed: PackedTable): Table {
  const rows = loadRows(packed, FIRST_COLUMN);
  const unitCells = unitCellsOf(rows.alphabet, packed.encoding);
  packed.loaded = Object.assign(rows, { packed, unitCells, runEnds: {}, deadEnds: {}, records: undefined });
  return packed.loaded;
}

export function unitCellsOf({ starts, columns }: Alphabet, encoding: Encoding | undefined): Uint16Array {
  const unitCells = new Uint16Array(0x10000);
  starts.forEach((first, index) => {
    unitCells.fill(FIRST_COLUMN + columns[index]!, first, starts[index + 1]);
  });
  // These units are not a whole value each.
  return encoding ? unitCells.fill(ASCII, ASCII) : unitCells.fill(ASCII, 0xd800, 0xe000);
}

export function cellOf({ alphabet, cells }: Table, state: number, value: number): number {
  return cells[state + (value < ASCII ? value : FIRST_COLUMN + columnOf(alphabet, value))]!;
}
