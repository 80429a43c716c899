/**
 * From a table's log to the marks of the first parse.
 *
 * A state stands for every reading of the input so far, in groups that share their marks. After `a:` in a URI there
 * is one group. After `//a` there are two, since `a` may be a userinfo or a host. A step at which the groups change
 * has a history, which says for each new group which old one it comes from and which tags it passes on the way. One
 * group is left at the end, and reading the log backwards from it gives that group's marks, last first.
 *
 * A history is its role, then for each group: the number of its tags, the old group, and the tags, last first.
 */
import { grown } from "../buffers.js";
import { type Cursor, OFFSET_TAG } from "../cursor.js";
import { unpack } from "../packing.js";
import { LOG_ENTRY, LOG_HISTORY, LOG_OFFSET, type Scan } from "./scan.js";
import type { Table } from "./table.js";

export const PLAIN_ROLE = 0;

/** After a closing bracket. In place of tags, a group has the group that it was in at the opening bracket. */
export const SAVES_GROUP = 1;

/** At an opening bracket, where the group that was saved takes over. */
export const RESTORES_GROUP = 2;

const TAG_COUNT = 0;
const OLD_GROUP = 1;
const FIRST_TAG = 2;

export function trace(table: Table, { log, logged, stack }: Scan, cursor: Cursor): Cursor {
  const histories = table.histories ?? loadHistories(table);
  let { marks } = cursor;
  let top = 0;
  let group = 0;
  let height = 0;
  // The `| 0` spare V8 a check for overflow.
  for (let entry = (logged - LOG_ENTRY) | 0; entry >= 0; entry = (entry - LOG_ENTRY) | 0) {
    const history = log[entry + LOG_HISTORY]!;
    const offset = log[(entry + LOG_OFFSET) | 0]!;
    const role = histories[history]!;
    if (role === RESTORES_GROUP) group = stack[--height]!;
    let record = (history + 1) | 0;
    for (; group > 0; group--) record = (record + FIRST_TAG + histories[record + TAG_COUNT]!) | 0;
    group = histories[(record + OLD_GROUP) | 0]!;
    if (role === SAVES_GROUP) {
      stack[height++] = histories[record + FIRST_TAG]!;
      continue;
    }
    const tagCount = histories[record + TAG_COUNT]!;
    if (top + tagCount > marks.length) marks = grown(marks, Math.max(top + tagCount, logged));
    for (let index = 0; index < tagCount; index++) {
      const tag = histories[(record + FIRST_TAG + index) | 0]!;
      // A mask of all ones for OFFSET_TAG, which is 0. A branch here would be mispredicted half the time.
      marks[(top + index) | 0] = (offset & ((tag - OFFSET_TAG - 1) >> 31)) - tag;
    }
    top = (top + tagCount) | 0;
  }
  cursor.marks = marks;
  cursor.top = top;
  return cursor;
}

function loadHistories(table: Table): Int32Array {
  table.histories = new Int32Array(unpack(table.packed.histories ?? "").flat());
  return table.histories;
}
