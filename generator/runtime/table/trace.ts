/**
 * From a table's log to the marks of the first parse.
 *
 * A state stands for every reading of the input so far, in groups that share their marks. After `a:` in a URI there
 * is one group. After `//a` there are two, since `a` may be a userinfo or a host. A move at which the groups change
 * has a history, which says for each new group which old one it comes from and which tags it passes on the way. One
 * group is left at the end, and reading the log backwards from it gives that group's marks, last first.
 *
 * Each group of a history has a record, and the history is known by the number of its first.
 */
import { grown } from "../buffers.js";
import { type Cursor, OFFSET_TAG, roomForMarks } from "../cursor.js";
import { unpack } from "../packing.js";
import { takeLogBack } from "./log.js";
import { loops } from "./loops.js";
import type { Scan, Table } from "./table.js";

/** The commonest history has a number of its own: there is one group, and it passes one offset. */
const ONLY_AN_OFFSET = 1;

/** NO_ROLE, except at some brackets: see `brackets.ts`. */
export const RECORD_ROLE = 0;
export const NO_ROLE = 0;
const RECORD_OLD_GROUP = 1;

/** From here on, the tags, last first. */
const RECORD_TAGS = 2;
const NO_MORE_TAGS = -1;

export function trace(table: Table, scan: Scan, cursor: Cursor): Cursor {
  table.records ??= joinRecords(unpack(table.packed.histories ?? ""));
  const { records } = table;
  const { histories, offsets } = loops;
  let marks = roomForMarks();
  let top = 0;
  let group = 0;
  for (let logged = scan.logged || takeLogBack(scan); logged > 0; logged = takeLogBack(scan)) {
    // The `| 0` spare V8 a check for overflow.
    for (let entry = (logged - 1) | 0; entry >= 0; entry = (entry - 1) | 0) {
      const history = histories[entry]!;
      const offset = offsets[entry]!;
      if (history === ONLY_AN_OFFSET) {
        if (top === marks.length) marks = grown(marks, top);
        marks[top] = offset;
        top = (top + 1) | 0;
        continue;
      }
      let record = records[(history + group) | 0]!;
      if (records[record + RECORD_ROLE]) record = table.packed.brackets!.recordAt(records, scan, history, record);
      group = records[(record + RECORD_OLD_GROUP) | 0]!;
      for (let index = (record + RECORD_TAGS) | 0; ; index = (index + 1) | 0) {
        const tag = records[index]!;
        if (tag === NO_MORE_TAGS) break;
        if (top === marks.length) marks = grown(marks, top);
        // A mask of all ones for OFFSET_TAG, which is 0. A branch here would be mispredicted half the time.
        marks[top] = (offset & ((tag - OFFSET_TAG - 1) >> 31)) - tag;
        top = (top + 1) | 0;
      }
    }
  }
  cursor.marks = marks;
  cursor.top = top;
  return cursor;
}

/** Into one array, which begins with the index of each. */
export function joinRecords(lists: readonly (readonly number[])[]): Int32Array {
  const records = lists.map(() => 0);
  lists.forEach((list, number) => {
    records[number] = records.length;
    records.push(...list, NO_MORE_TAGS);
  });
  return new Int32Array(records);
}

/** Numbers histories as they are met. */
export class HistoryList {
  /** The first numbers are taken, and need no record. */
  readonly records: (readonly number[])[] = [[], []];
  private readonly numbers = new Map([[`${[NO_ROLE, 0, OFFSET_TAG]}`, ONLY_AN_OFFSET]]);

  get hasRecords(): boolean {
    return this.numbers.size > 1;
  }

  numberOf(records: readonly (readonly number[])[]): number {
    const key = records.join(" ");
    if (!this.numbers.has(key)) this.numbers.set(key, this.records.push(...records) - records.length);
    return this.numbers.get(key)!;
  }
}
