import { budget } from "./budget.js";
import { type Builder, type Cursor, nextOffset, nextOption, openCursor } from "./cursor.js";
import type { Deriver } from "./matcher.js";
import { stuck } from "./prediction.js";

/** The builders that recursion passes through, each under the option that announces its value. */
export type NestedBuilders = { readonly [option: number]: Builder<unknown> | undefined };

/** Each level can take some thirty calls, which leaves most of the call stack to the caller. */
const DEEPEST_NESTING = 48;

/** Builds a value that may hold others like it, to any depth. Its marks begin with its option and its offset. */
export function nested<Value>(cursor: Cursor, build: Builder<Value>, builders: NestedBuilders): Value {
  const isTooDeep = cursor.depth >= DEEPEST_NESTING || cursor.depth >= budget.depth;
  if (cursor.builtAhead || (isTooDeep && hasMarks(cursor))) return takeBuiltAhead(cursor, builders) as Value;
  cursor.top -= 2;
  cursor.depth++;
  const value = build(cursor);
  cursor.depth--;
  return value;
}

/** A cursor for builders that read in one pass, and nest. They count the marks that they would have taken, down from 0. */
export function openNestingCursor(input: string, start: number, end: number, derive: Deriver): Cursor {
  const cursor = openCursor(input, start, end);
  cursor.findMarks = derive;
  return cursor;
}

/** Finds them if need be. Input that has none does not match. */
function hasMarks(cursor: Cursor): boolean {
  if (!cursor.findMarks) return true;
  const found = cursor.at <= cursor.end && cursor.findMarks(cursor.input, cursor.start, cursor.end);
  if (found) Object.assign(cursor, { marks: found.marks, top: found.top + cursor.top });
  else stuck(cursor);
  return Boolean(found);
}

function takeBuiltAhead(cursor: Cursor, builders: NestedBuilders): unknown {
  if (!cursor.builtAhead) prebuild(cursor, builders);
  const { value, at, top } = cursor.builtAhead!.pop()!;
  cursor.at = at;
  cursor.top = top;
  return value;
}

/** Builds every nested value that is still to come, the last first. Those inside one are then ready before it. */
function prebuild(cursor: Cursor, builders: NestedBuilders): void {
  const { marks, top } = cursor;
  cursor.builtAhead = [];
  for (let index = 0; index < top; index++) {
    if (marks[index]! >= 0) continue;
    cursor.top = index + 1;
    const build = builders[nextOption(cursor)];
    if (!build) continue;
    cursor.at = nextOffset(cursor);
    const value = build(cursor);
    cursor.builtAhead.push({ value, at: cursor.at, top: cursor.top });
  }
}
