/**
 * A table for a rule whose whole table would be too large, or endless. It starts with one row, and each cell is worked
 * out from the network when a scan first comes to it, as in RE2. Real input meets few of the states that there could
 * be, so it soon runs in the same loops as any table, and at their speed.
 */
import { columnOf, END } from "../alphabet.js";
import { budget } from "../budget.js";
import { grown } from "../buffers.js";
import { afterCharacter } from "../preference.js";
import { takeEncoded } from "../table/scan.js";
import type { Scan } from "../table/table.js";
import { ASCII, type Effects, FIRST_COLUMN, type Table, unitCellsOf } from "../table/table.js";
import { HistoryList, NO_ROLE } from "../table/trace.js";
import { type Columns, canGoOn, type Network, nodeAt, onlyColumn, PAY_TURN, READ } from "./network.js";
import {
  firstReading,
  hashOfReadings,
  NO_TAGS,
  type Reading,
  readColumn,
  readingsAgree,
  type Simulation,
  turnsTaken,
} from "./readings.js";

/** What a row stands for. */
export interface LazyState {
  /** No other state of the table has it, even one that is forgotten. */
  readonly id: number;
  readonly readings: readonly Reading[];
  /** Whether readings were dropped on the way here, so that a mismatch proves nothing. */
  readonly isPartial: boolean;
  canRead?: boolean;
}

export interface LazyTable extends Table, Simulation {
  cells: Int32Array;
  stateBits: number;
  steps: Int32Array;
  stepCount: number;
  readonly entry: number;
  /** By row. */
  states: LazyState[];
  stateCount: number;
  readonly rowsByHash: Map<number, number>;
  /** For a set of columns, its cells in a row. */
  readonly places: Map<Columns, readonly number[]>;
  readingCount: number;
  histories: HistoryList;
  /** The `budget.readings` that the rows were made under. */
  mostReadings: number;
  /** Set when a scan stops without a verdict. */
  isLost: boolean;
}

// A cell that is not known yet leads to one of the first two steps, whose effect is to work it out. The third gives up.
const FIND_MOVE = 1;
const FIND_END = 2;
const GIVE_UP = 3;
const FIRST_STEPS = [0, 0, FIND_MOVE, 0, 0, FIND_END, 0, 0, GIVE_UP, 0];
const UNKNOWN_MOVE = -1;
const UNKNOWN_END = -4;
const NO_VERDICT = -7;

/** Room for about 500 rows of an RFC's grammar. Memory that is never written costs nothing. */
const FEWEST_STATE_BITS = 17;

// Past any of these a table forgets its rows and starts again, which keeps it to some 25 MB.
const MOST_CELLS_KEPT = 1_000_000;
const MOST_READINGS_KEPT = 150_000;
const MOST_RECORDS_KEPT = 20_000;

const lazyEffects: Effects = { apply: findCell, skip: afterSlowCharacter };

export function createLazyTable(network: Network, entry: number, derives: boolean, mostTurns: number): LazyTable {
  const { alphabet, anyColumn, packed } = network;
  const { encoding } = packed;
  return {
    alphabet,
    width: FIRST_COLUMN + anyColumn,
    cells: new Int32Array(1 << FEWEST_STATE_BITS),
    stateBits: FEWEST_STATE_BITS,
    steps: new Int32Array(0),
    packed: { ...packed, rows: "", effects: lazyEffects, ...(encoding && { takeEncoded }), loaded: undefined },
    unitCells: unitCellsOf(alphabet, encoding),
    runEnds: {},
    deadEnds: {},
    records: undefined,
    network,
    derives,
    mostTurns,
    frames: new Map(),
    frameCount: 0,
    stepsLeft: 0,
    stepCount: 0,
    entry,
    states: [],
    stateCount: 0,
    rowsByHash: new Map(),
    places: new Map(),
    readingCount: 0,
    histories: new HistoryList(),
    mostReadings: -1,
    isLost: false,
  };
}

/** Comes before a scan that may take so many steps. No log may be waiting for its trace. */
export function prepareLazyTable(table: LazyTable, steps: number): LazyTable {
  if (table.mostReadings !== budget.readings || table.histories.records.length > MOST_RECORDS_KEPT) {
    table.mostReadings = budget.readings;
    table.histories = new HistoryList();
    table.records = undefined;
    forgetRows(table);
  }
  table.stepsLeft = steps;
  table.isLost = false;
  return table;
}

function forgetRows(table: LazyTable): void {
  table.steps = new Int32Array(FIRST_STEPS);
  table.stepCount = FIRST_STEPS.length;
  table.states = [{ id: 0, readings: [], isPartial: false }];
  table.rowsByHash.clear();
  table.frames.clear();
  table.places.clear();
  table.readingCount = 0;
  rowFor(table, [firstReading(table.entry)], false);
}

export const stateAt = ({ states, width }: LazyTable, row: number): LazyState => states[row / width]!;

/** The index of the first cell of a state's row, which is added if it is new. */
export function rowFor(table: LazyTable, readings: readonly Reading[], isPartial: boolean): number {
  const { width, rowsByHash } = table;
  const isSame = (state: LazyState): boolean =>
    state.isPartial === isPartial &&
    state.readings.length === readings.length &&
    state.readings.every((reading, index) => readingsAgree(reading, readings[index]!));
  let hash = hashOfReadings(readings);
  for (let row = rowsByHash.get(hash); row; row = rowsByHash.get(++hash)) if (isSame(stateAt(table, row))) return row;
  const row = (table.states.push({ id: ++table.stateCount, readings, isPartial }) - 1) * width;
  if (row + width > table.cells.length) doubleCells(table);
  table.cells.fill(UNKNOWN_MOVE, row, row + width);
  table.cells[row + ASCII] = 0;
  table.cells[row + FIRST_COLUMN + END] = UNKNOWN_END;
  rowsByHash.set(hash, row);
  table.readingCount += readings.length;
  return row;
}

/** States then need one more bit of each cell. */
function doubleCells(table: LazyTable): void {
  const bits = table.stateBits++;
  const cells = grown(table.cells, 1 << bits);
  const stateMask = (1 << bits) - 1;
  for (let index = 0; index <= stateMask; index++) {
    const cell = cells[index]!;
    if (cell > stateMask) cells[index] = cellFor(table, cell & stateMask, cell >> bits);
  }
  table.cells = cells;
}

function cellFor(table: LazyTable, target: number, history: number): number {
  const { stateBits, stepCount } = table;
  if (history >> (31 - stateBits) === 0) return (history << stateBits) | target;
  const step = [target, 0, history];
  table.stepCount += step.length;
  if (table.stepCount > table.steps.length) table.steps = grown(table.steps, table.stepCount);
  table.steps.set(step, stepCount);
  return -stepCount;
}

function findCell(anyTable: Table, { state: row }: Scan, effect: number, _target: number, code: number): number {
  const table = anyTable as LazyTable;
  if (effect === GIVE_UP) {
    table.isLost = true;
    return 0;
  }
  const column = effect === FIND_END ? END : columnOf(table.alphabet, code);
  const before = stateAt(table, row);
  const outcome = readColumn(table, before.readings, column);
  const isPartial = before.isPartial || outcome.isPartial;
  const readings = column === END ? outcome.readings.slice(0, 1) : outcome.readings;
  if (readings.length ? countsTooFar(table, readings[0]!) : isPartial) {
    // With more steps left it might have come through.
    if (table.stepsLeft >= 0) fillCells(table, row, onlyColumn(column), NO_VERDICT);
    return NO_VERDICT;
  }
  const history = regroup(table, readings);
  const target = readings.length && (column === END ? row : rowFor(table, readings, isPartial));
  const cell = cellFor(table, target, history);
  // Each digit of a number leads to a state of its own.
  const isAlone = column === END || readings.some(({ radix }) => radix);
  fillCells(table, row, isAlone ? onlyColumn(column) : outcome.columns & ~onlyColumn(END), cell);
  return cell;
}

/** Each count has a row of its own, which is of no use unless it is kept. A chart gives a verdict without those. */
const countsTooFar = ({ derives, width }: LazyTable, best: Reading): boolean =>
  !derives && turnsTaken(best) * width > MOST_CELLS_KEPT / 2;

/** Puts the readings in their new groups, ready for the next character, and gives the history that says how. */
function regroup(table: LazyTable, readings: readonly Reading[]): number {
  const groups = new Map<number | string, number>();
  const records: number[][] = [];
  let isAsBefore = true;
  for (const reading of readings) {
    const { group, tags } = reading;
    const key = tags.length ? `${group} ${tags}` : group;
    if (!groups.has(key)) {
      isAsBefore &&= group === records.length && tags.length === 0;
      groups.set(key, records.push([NO_ROLE, group, ...[...tags].reverse()]) - 1);
    }
    reading.group = groups.get(key)!;
    reading.tags = NO_TAGS;
    reading.emptyCalls = 0;
    reading.move = undefined;
  }
  if (isAsBefore) return 0;
  const known = table.histories.records.length;
  const history = table.histories.numberOf(records);
  if (history === known) table.records = undefined;
  return history;
}

function fillCells({ cells, network, places }: LazyTable, row: number, columns: Columns, cell: number): void {
  let list = places.get(columns);
  if (!list) {
    list = placesOf(network, columns);
    places.set(columns, list);
  }
  for (let index = 0; index < list.length; index++) cells[row + list[index]!] = cell;
}

function placesOf({ asciiColumns, anyColumn }: Network, columns: Columns): number[] {
  const places: number[] = [];
  const bits = BigInt.asUintN(anyColumn, columns).toString(2);
  for (let at = bits.indexOf("1"); at >= 0; at = bits.indexOf("1", at + 1)) {
    const column = bits.length - 1 - at;
    places.push(FIRST_COLUMN + column);
    for (let code = asciiColumns.indexOf(column); code >= 0; code = asciiColumns.indexOf(column, code + 1))
      places.push(code);
  }
  return places;
}

/** Between two characters no cell is in hand, so here the scan can be moved to another row. */
function afterSlowCharacter(anyTable: Table, scan: Scan, text: string, at: number, to: number): number {
  const table = anyTable as LazyTable;
  const state = stateAt(table, scan.state);
  if (
    table.states.length * table.width > MOST_CELLS_KEPT ||
    table.readingCount + table.frames.size > MOST_READINGS_KEPT
  ) {
    forgetRows(table);
    scan.state = rowFor(table, state.readings, state.isPartial);
  }
  return state.readings[0]!.count < -1 ? skipOwedTurns(table, scan, state, text, at, to) : at;
}

/** The node that reads each turn, if a reading is in a counted repeat of one character, and otherwise 0. */
function turnAt(network: Network, { node }: Reading): number {
  const payment = nodeAt(network, nodeAt(network, node).options[0] ?? 0);
  const turn = nodeAt(network, payment.next);
  return payment.kind === PAY_TURN && turn.kind === READ && turn.next === node ? payment.next : 0;
}

/** Passes counted octets, short of the last, without making a row for each count. */
function skipOwedTurns(table: LazyTable, scan: Scan, state: LazyState, text: string, from: number, to: number): number {
  const { network, unitCells } = table;
  const turns = state.readings.map((reading) => turnAt(network, reading));
  if (state.readings.some(({ count, radix }, index) => count >= -1 || radix || !turns[index])) return from;
  const turn = turns[0]!;
  const { columns, operand } = nodeAt(network, turn);
  const others = turns.map((other) => nodeAt(network, other));
  if (others.some((other) => other.columns !== columns || other.operand !== operand)) return from;
  let { treatment } = state.readings[0]!;
  if (state.readings.some((reading) => reading.treatment !== treatment)) return from;

  const end = state.readings.reduce((least, { count }) => Math.min(least, from - count - 1), to);
  let at = from;
  for (; at < end; at++) {
    const column = unitCells[String.prototype.charCodeAt.call(text, at)]! - FIRST_COLUMN;
    if (column < 0 || !canGoOn(network, turn, column)) break;
    if (table.derives) treatment = afterCharacter(treatment, network.kinds[column]!, operand === 1);
  }
  const readings = state.readings.map((reading) => ({ ...reading, treatment, count: reading.count + at - from }));
  scan.state = rowFor(table, readings, state.isPartial);
  return at;
}
