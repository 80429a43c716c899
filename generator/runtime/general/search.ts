import { columnOf, END } from "../alphabet.js";
import { budget } from "../budget.js";
import { grown } from "../buffers.js";
import { type Cursor, OFFSET_TAG, openCursor, roomForMarks } from "../cursor.js";
import { NO_NUMBERS } from "./counter.js";
import { IntList, type Memory } from "./memory.js";
import { loadNetwork, type Network, type PackedNetwork } from "./network.js";

/** A search is kept for the next call only if it has allocated no more than this. */
const MOST_BYTES_KEPT = 1_048_576;

/**
 * The memory of one run of a chart. That counts positions, one for each of the grammar's values, and
 * only what it reports is in string indexes.
 */
export class Search {
  network!: Network;
  readonly memory: Memory = { bytes: 0 };
  /** By position: the column of the value there, and the index of its character. One more stands for the end. */
  readonly columns: IntList = new IntList(this.memory);
  readonly indexes: IntList = new IntList(this.memory);
  length = 0;
  /** The marks of the parse, first to last. */
  readonly marks: IntList = new IntList(this.memory);
  readonly records: IntList = new IntList(this.memory);
  /** Each list of numbers that an item has had, once. */
  readonly numberLists: (readonly number[])[] = [NO_NUMBERS];
  private readonly numberIndexes = new Map<string, number>();
  steps = 0;

  get stepLimit(): number {
    return budget.steps + budget.stepsPerCharacter * this.length;
  }

  get isTooLargeToKeep(): boolean {
    return this.memory.bytes > Math.min(MOST_BYTES_KEPT, budget.bytes / 2);
  }

  /** Starts again with no input, at this string index. */
  restart(network: Network, index: number): void {
    this.network = network;
    this.length = 0;
    this.indexes.items[0] = index;
    this.numberLists.length = 1;
    if (this.numberIndexes.size) this.numberIndexes.clear();
  }

  indexOfNumbers(numbers: readonly number[]): number {
    if (numbers.length === 0) return 0;
    const key = String(numbers);
    if (!this.numberIndexes.has(key)) this.numberIndexes.set(key, this.numberLists.push(numbers) - 1);
    return this.numberIndexes.get(key)!;
  }

  /** Adds `text` from `from` until `to`, or one further to finish a character, and gives the index reached. */
  load(text: string, from: number, to: number): number {
    const { asciiColumns, alphabet, packed } = this.network;
    let { length } = this;
    const shift = this.indexes.items[length]! - from;
    let columns = this.columns.reserve(length + to - from + 1);
    let indexes = this.indexes.reserve(length + to - from + 1);
    let at = from;
    while (at < to) {
      const unit = String.prototype.charCodeAt.call(text, at);
      if (unit < asciiColumns.length) {
        columns[length] = asciiColumns[unit]!;
        indexes[length++] = shift + at++;
        continue;
      }
      const code = text.codePointAt(at)!;
      const values = packed.encoding?.valuesOf(code) ?? [code];
      columns = this.columns.reserve(length + values.length + to - at);
      indexes = this.indexes.reserve(length + values.length + to - at);
      for (const value of values) {
        columns[length] = columnOf(alphabet, value);
        indexes[length++] = shift + at;
      }
      at += code > 0xffff ? 2 : 1;
    }
    columns[length] = END;
    indexes[length] = shift + at;
    this.length = length;
    return at;
  }

  /** The position at which the character that holds this one starts. */
  characterStart(position: number): number {
    const { items } = this.indexes;
    let start = position;
    while (start > 0 && items[start - 1] === items[position]) start--;
    return start;
  }

  addMarks(tags: readonly number[], position: number): void {
    for (const tag of tags) this.marks.push(tag === OFFSET_TAG ? this.indexes.items[position]! : -tag);
  }

  toCursor(text: string): Cursor {
    const { items, length } = this.marks;
    const cursor = openCursor(text, this.indexes.items[0]!, this.indexes.items[this.length]!);
    cursor.marks = roomForMarks();
    if (length > cursor.marks.length) cursor.marks = grown(cursor.marks, Math.ceil(length / 2));
    const { marks } = cursor;
    for (let index = 0; index < length; index++) marks[length - 1 - index] = items[index]!;
    cursor.top = length;
    return cursor;
  }
}

/** Saves short inputs an allocation. It is taken while in use, and not given back by a call that throws. */
let spareSearch: Search | undefined;

export function openSearch(packed: PackedNetwork, text: string, start: number, end: number): Search {
  const search = spareSearch ?? new Search();
  spareSearch = undefined;
  search.restart(packed.loaded ?? loadNetwork(packed), start);
  search.load(text, start, end);
  return search;
}

export function closeSearch(search: Search): void {
  if (!search.isTooLargeToKeep) spareSearch = search;
}
