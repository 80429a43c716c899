import { columnOf, END } from "../alphabet.js";
import { budget } from "../budget.js";
import { grown } from "../buffers.js";
import { type Cursor, OFFSET_TAG, openCursor } from "../cursor.js";
import { IntList, type Memory, TupleSet } from "./memory.js";
import type { Network } from "./network.js";

/** A search is kept for the next call only if it has allocated no more than this. */
const MOST_BYTES_KEPT = 1_048_576;

/**
 * The state of one run of the general engine. The engine counts positions, one for each of the grammar's values, and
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
  /** The chart's records, or the choices of backtracking. */
  readonly records: IntList = new IntList(this.memory);
  readonly frames: TupleSet = new TupleSet(this.memory);
  readonly visited: TupleSet = new TupleSet(this.memory);
  readonly numberStacks: TupleSet = new TupleSet(this.memory);
  /** What guards have found from the places where they were noted. */
  readonly guardVerdicts: Map<number, boolean> = new Map();
  /** The position up to which guards have read. Infinity if one came to the end of what was loaded. */
  guardReach = 0;
  /** A reading's count and numbers, as `passes` leaves them. */
  count = 0;
  numbers = 0;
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
    this.numberStacks.clear();
    if (this.guardVerdicts.size) this.guardVerdicts.clear();
  }

  /** Adds `text` from `from` until `to`, or one further to finish a character, and gives the index reached. */
  load(text: string, from: number, to: number): number {
    const { asciiColumns, rows, packed } = this.network;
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
        columns[length] = columnOf(rows.alphabet, value);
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

  toCursor(text: string, { items, length }: IntList = this.marks, end: number = this.length): Cursor {
    const cursor = openCursor(text, this.indexes.items[0]!, this.indexes.items[end]!);
    if (length > cursor.marks.length) cursor.marks = grown(cursor.marks, Math.ceil(length / 2));
    const { marks } = cursor;
    for (let index = 0; index < length; index++) marks[length - 1 - index] = items[index]!;
    cursor.top = length;
    return cursor;
  }
}
