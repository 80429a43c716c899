// The general engine tries a lazy table, and takes a chart where that cannot tell.

import { END } from "../alphabet.js";
import { budget } from "../budget.js";
import { type Cursor, openCursor } from "../cursor.js";
import { describeColumns, type Mismatch } from "../error.js";
import { scanWhole, sharedScan } from "../table/engine.js";
import { advance, releaseScan, restartScan, takeEnd } from "../table/scan.js";
import type { Scan } from "../table/table.js";
import { joinRecords, trace } from "../table/trace.js";
import { Chart } from "./chart.js";
import { createLazyTable, type LazyTable, prepareLazyTable, stateAt } from "./lazy-table.js";
import {
  type Columns,
  loadNetwork,
  type Network,
  type NetworkNode,
  onlyColumn,
  type PackedNetwork,
} from "./network.js";
import { pruneChart } from "./prune.js";
import { findReaders } from "./readings.js";
import { closeSearch, openSearch, type Search } from "./search.js";
import { walkChart } from "./walk.js";

/** A network, with its lazy tables: by entry, and then by how many of its bounds the input is long enough to meet. */
export interface GeneralTables extends PackedNetwork {
  lazyTables?: LazyTable[][];
}

/** A unit of a string is at most this many bytes of UTF-8. */
const MOST_VALUES_PER_UNIT = 3;

/** For input of up to `length`. A network is a recognizer's or an extractor's, so `derives` is the same each time. */
export function lazyTableOf(packed: GeneralTables, entry: number, derives: boolean, length: number): LazyTable {
  const network = packed.loaded ?? loadNetwork(packed);
  const { bounds } = network;
  const values = packed.encoding ? length * MOST_VALUES_PER_UNIT : length;
  let met = 0;
  while (met < bounds.length && bounds[met]! <= values) met++;
  packed.lazyTables ??= [];
  packed.lazyTables[entry] ??= [];
  const tables = packed.lazyTables[entry]!;
  tables[met] ??= createLazyTable(network, entry, derives, bounds[met] ?? Infinity);
  return tables[met]!;
}

/** A chart takes cubic time at worst, so on short input that is all that a table may spend before it hands over. */
function lazyTableFor(packed: GeneralTables, entry: number, derives: boolean, length: number): LazyTable {
  const steps = Math.min(budget.steps, length * length * length) + budget.stepsPerCharacter * (length + 1);
  return prepareLazyTable(lazyTableOf(packed, entry, derives, length), steps);
}

export function generalAccepts(packed: GeneralTables, entry: number, input: string): boolean {
  const table = lazyTableFor(packed, entry, false, input.length);
  if (scanWhole(table, sharedScan, input, 0, input.length)) return true;
  if (!table.isLost) return false;
  const search = openSearch(packed, input, 0, input.length);
  const matched = new Chart(search, entry, "decide").fill().matches.length > 0;
  closeSearch(search);
  return matched;
}

/** The first parse, if the input matches from `start` to `end`. */
export function generalDerives(
  packed: GeneralTables,
  entry: number,
  input: string,
  start = 0,
  end = input.length,
): Cursor | undefined {
  const table = lazyTableFor(packed, entry, true, end - start);
  const matched = scanWhole(table, sharedScan, input, start, end);
  const cursor = matched ? lazyTrace(table, sharedScan, openCursor(input, start, end)) : undefined;
  releaseScan(sharedScan);
  return cursor ?? (table.isLost ? chartDerives(openSearch(packed, input, start, end), entry, input) : undefined);
}

export function lazyTrace(table: LazyTable, scan: Scan, cursor: Cursor): Cursor {
  table.records ??= joinRecords(table.histories.records);
  return trace(table, scan, cursor);
}

function chartDerives(search: Search, entry: number, input: string): Cursor | undefined {
  // For a verdict, readings that differ only in a count are one, so refusing that way can be far quicker.
  const hasCounts = search.network.bounds[0]! < search.length;
  const mayMatch = !hasCounts || new Chart(search, entry, "decide").fill().matches.length > 0;
  const matches = mayMatch ? new Chart(search, entry, "derive").fill().matches : [];
  if (matches.length) walkChart(search, pruneChart(search, matches));
  const cursor = matches.length ? search.toCursor(input) : undefined;
  closeSearch(search);
  return cursor;
}

/** With the nodes that could read on, and their columns. */
export interface GeneralMismatch extends Mismatch {
  readonly readers: readonly NetworkNode[];
  readonly columns: Columns;
}

export function generalMismatch(packed: GeneralTables, entry: number, input: string): GeneralMismatch {
  const table = lazyTableFor(packed, entry, false, input.length);
  restartScan(table, sharedScan);
  const known = lazyMismatch(table, sharedScan, advance(table, sharedScan, input, 0, input.length, 0));
  if (known) return known;
  const search = openSearch(packed, input, 0, input.length);
  const mismatch = chartMismatch(search, entry, new Chart(search, entry, "decide").fill().reach);
  closeSearch(search);
  return mismatch;
}

/** What could come where a scan has stopped, unless it has lost readings. */
function lazyMismatch(table: LazyTable, scan: Scan, offset: number): GeneralMismatch | undefined {
  const { network } = table;
  const { readings } = stateAt(table, scan.state);
  const next = findReaders(table, readings, network.anyColumn);
  const canEnd = takeEnd(table, scan, offset);
  if (table.isLost || next.isPartial || stateAt(table, scan.state).isPartial) return undefined;
  const readers = next.readings.map(({ move }) => move!);
  const lastParts = readings.map(({ part }) => part);
  return describeMismatch(network, offset, lastParts, readers, canEnd);
}

/** Cuts the input off where it stopped matching, and asks what could come there. */
export function chartMismatch(search: Search, entry: number, reach: number): GeneralMismatch {
  search.length = search.characterStart(reach);
  const { openReads, lastParts, longestMatch } = new Chart(search, entry, "probe").fill();
  const readers = openReads.map(({ move }) => move);
  const offset = search.indexes.items[search.length]!;
  return describeMismatch(search.network, offset, lastParts, readers, longestMatch === search.length);
}

/** The part is certain where every reading has the last character in the same rule, and that rule can go on. */
function describeMismatch(
  { alphabet, packed }: Network,
  offset: number,
  lastParts: readonly number[],
  readers: readonly NetworkNode[],
  canEnd: boolean,
): GeneralMismatch {
  const columns = readers.reduce((all, read) => all | read.columns, canEnd ? onlyColumn(END) : 0n);
  const [part = 0] = lastParts;
  const isCertain = lastParts.every((other) => other === part) && readers.some((read) => read.secondOperand === part);
  return {
    offset,
    readers,
    columns,
    part: isCertain ? packed.partNames?.split(" ")[part - 1] : undefined,
    expected: describeColumns(alphabet, packed.encoding, (column) => columns & onlyColumn(column)),
  };
}
