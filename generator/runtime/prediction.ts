/**
 * What a builder needs to read the input itself, in one pass and with no marks.
 *
 * It checks every character that it passes. At the first that does not fit, it leaves the cursor beyond the end and
 * returns. Its callers need no test for that: their own next check fails too, and what they have made is thrown away.
 */
import { END_BYTE } from "./bytes.js";
import type { Builder, Cursor } from "./cursor.js";
import { Refusal } from "./refusal.js";
import { codeAt } from "./strings.js";
import { ASCII, cellOf, loadTable, type PackedTable, type Table } from "./table/table.js";

/** A caller may still ask what this returns for its text. */
export function stuck(cursor: Cursor): never {
  cursor.at = cursor.end + 1;
  return {} as never;
}

/** The value, if the builder reads the input to its end. */
export function completeIfWhole<Value>(cursor: Cursor, build: Builder<Value>): Value | undefined {
  const value = build(cursor);
  return cursor.at === cursor.end ? value : undefined;
}

/** The same for a builder that has conversions. What they refuse may be no match at all. */
export function completeIfWholeAndValid<Value>(cursor: Cursor, build: Builder<Value>): Value | undefined {
  try {
    return completeIfWhole(cursor, build);
  } catch (thrown) {
    if (thrown instanceof Refusal) return undefined;
    throw thrown;
  }
}

/** By unit, 1 for a member. Takes the first and the last unit of each range. With a place for every unit, V8 checks no index. */
function unitSet(ranges: string, size: number): Uint8Array {
  const set = new Uint8Array(size);
  for (let at = 0; at < ranges.length; at += 2) set.fill(1, ranges.charCodeAt(at), ranges.charCodeAt(at + 1) + 1);
  return set;
}

/** Memory that is never written costs nothing. */
export const characterSet = (ranges: string): Uint8Array => unitSet(ranges, 0x10000);

export const byteSet = (ranges: string): Uint8Array => unitSet(ranges, 0x100);

// The automata of a module are in one table. A cell has an outcome in place of a history, and state 0 stops the run.
// They read `bytes` if the builders do. A module always does or never does, so V8 leaves the other way out.

const byteAt = (input: string, at: number, bytesOrEnd: Uint8Array | number): number => {
  if (typeof bytesOrEnd !== "number") return bytesOrEnd[at]!;
  return at < bytesOrEnd ? Math.min(codeAt(input, at), ASCII) : END_BYTE;
};

/** The option that the input ahead calls for. */
export const predict = (
  packed: PackedTable,
  first: number,
  input: string,
  start: number,
  bytesOrEnd: Uint8Array | number,
): number => {
  const table = packed.loaded ?? loadTable(packed);
  const { cells, stateBits } = table;
  let state = Math.imul(first, table.width);
  for (let at = start; ; at++) {
    const byte = byteAt(input, at, bytesOrEnd);
    let cell = cells[(state + byte) | 0]!;
    if (cell === state) continue;
    if (byte === ASCII) cell = packed.cellBeyondAscii?.(table, state, input, start, at) ?? 0;
    if (cell === 0 || cell >> stateBits !== 0) return cell >> stateBits;
    state = cell;
  }
};

/** Where the text ends that comes next, or -1. An outcome says that it ends before this character, unless a later one says so too. */
export const textEnd = (
  packed: PackedTable,
  first: number,
  input: string,
  start: number,
  bytesOrEnd: Uint8Array | number,
): number => {
  const table = packed.loaded ?? loadTable(packed);
  const { cells } = table;
  const stateMask = ((1 << table.stateBits) - 1) & 0x3fffffff;
  let state = Math.imul(first, table.width);
  let found = -1;
  for (let at = start; ; at++) {
    const byte = byteAt(input, at, bytesOrEnd);
    let cell = cells[(state + byte) | 0]!;
    if (cell === state) continue;
    if (byte === ASCII) cell = packed.cellBeyondAscii?.(table, state, input, start, at) ?? 0;
    if (cell > stateMask) found = at;
    state = cell & stateMask;
    if (state === 0) return found;
  }
};

/** The first unit of a surrogate pair takes the whole character, and the second then changes nothing. */
export function cellBeyondAscii(table: Table, state: number, input: string, start: number, at: number): number {
  const column = table.unitCells[codeAt(input, at)]!;
  if (column !== ASCII) return table.cells[state + column]!;
  if (at > start && input.codePointAt(at - 1)! > 0xffff) return state;
  const code = input.codePointAt(at)!;
  const stateMask = (1 << table.stateBits) - 1;
  let cell = state;
  for (const value of table.packed.encoding?.valuesOf(code) ?? [code]) {
    if (cell & stateMask) cell = (cell & ~stateMask) | cellOf(table, cell & stateMask, value);
  }
  return cell;
}
