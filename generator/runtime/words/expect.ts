// How each engine tells what can follow some text.

import { END, intervalsWhere } from "../alphabet.js";
import { type GeneralTables, generalMismatch } from "../general/engine.js";
import { onlyColumn } from "../general/network.js";
import { unpack } from "../packing.js";
import { sharedScan } from "../table/engine.js";
import { walkTable } from "../table/plain.js";
import { advance, releaseScan, restartScan } from "../table/scan.js";
import { FIRST_COLUMN, loadTable, type PackedTable, type Table } from "../table/table.js";
import type { Followers } from "./vocabulary.js";

/** `lists` is packed, and has for each state the words that can start there. */
function expectInState({ alphabet, cells, width, packed }: Table, lists: string, state: number): Followers {
  const allows = (column: number): boolean => cells[state + FIRST_COLUMN + column] !== 0;
  const words = unpack(lists.split(" ")[state / width - 1] ?? "")[0]!;
  return { words, values: intervalsWhere(alphabet, allows), canEnd: allows(END), encoding: packed.encoding };
}

export function dfaExpects(packed: PackedTable, lists: string, text: string): Followers | undefined {
  const table = packed.loaded ?? loadTable(packed);
  const { at, state } = walkTable(table, text, 0);
  return at < text.length ? undefined : expectInState(table, lists, state);
}

export function tableExpects(packed: PackedTable, lists: string, text: string): Followers | undefined {
  const table = packed.loaded ?? loadTable(packed);
  restartScan(table, sharedScan);
  const at = advance(table, sharedScan, text, 0, text.length, 0);
  const { state } = sharedScan;
  releaseScan(sharedScan);
  return at < text.length ? undefined : expectInState(table, lists, state);
}

/** A word's number, and 2, stands where a reader has whether it reads text. */
export function generalExpects(packed: GeneralTables, entry: number, text: string): Followers | undefined {
  const { offset, readers, columns } = generalMismatch(packed, entry, text);
  if (offset < text.length) return undefined;
  const allows = (column: number): boolean => (columns & onlyColumn(column)) !== 0n;
  const words = [...new Set(readers.map(({ operand }) => operand - 2))]
    .filter((word) => word >= 0)
    .sort((a, b) => a - b);
  return {
    words,
    values: intervalsWhere(packed.loaded!.alphabet, allows),
    canEnd: allows(END),
    encoding: packed.encoding,
  };
}
