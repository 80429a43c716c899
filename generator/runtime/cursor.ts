import { SMALL_BUFFER, tooLargeToKeep } from "./buffers.js";
import { textAt } from "./strings.js";

/**
 * A parse, as every engine reports it and as builders read it.
 *
 * A builder knows its rule, so it needs only what the rule leaves open: where a span of unknown length ends, and
 * which option was taken. These are the marks. For `pair = key [ "=" value ]`, the input `ab=c` has the marks
 * "offset 2, option 1, offset 4". An offset stands as itself, and an option as its complement, so it is negative.
 */
export interface Cursor {
  input: string;
  /** The same input, in a module that reads octets. */
  octets: Uint8Array | undefined;
  /** Where the match starts, how far the builders have come, and where it ends. */
  start: number;
  at: number;
  end: number;
  /** A stack, with the next mark on top. */
  marks: Int32Array;
  top: number;
  /** How many recursive values are being built, one inside another. */
  depth: number;
  /** Values that were too deep for the call stack and so were built ahead, the next one last. */
  builtAhead: BuiltAhead[] | undefined;
  /** For builders that read the input in one pass: gives the marks of such values, should they be needed. */
  findMarks: ((text: string, start: number, end: number) => Cursor | undefined) | undefined;
}

/** A value, with where the cursor stood after it. */
export interface BuiltAhead {
  readonly value: unknown;
  readonly at: number;
  readonly top: number;
}

/** Makes a rule's value from the marks, and leaves the cursor after it. */
export type Builder<Value> = (cursor: Cursor) => Value;

/** In the tables, this tag asks for the offset as a mark. Any other is 1 more than an option. */
export const OFFSET_TAG = 0;

const NO_MARKS: Int32Array = /* @__PURE__ */ new Int32Array(0);

/** A cursor with no marks yet, at the start of a match. */
export const openCursor = (input: string, start: number, end: number): Cursor => ({
  input,
  octets: undefined,
  start,
  at: start,
  end,
  marks: NO_MARKS,
  top: 0,
  depth: 0,
  builtAhead: undefined,
  findMarks: undefined,
});

/** Saves short inputs an allocation. It is taken while in use, so a parse that starts inside another gets its own. */
const spare: { marks: Int32Array | undefined } = { marks: undefined };

export function roomForMarks(): Int32Array {
  const marks = spare.marks ?? new Int32Array(SMALL_BUFFER);
  spare.marks = undefined;
  return marks;
}

/** Builds the value, and is done with the cursor. */
export function complete<Value>(cursor: Cursor, build: Builder<Value>): Value {
  const value = build(cursor);
  if (cursor.marks !== NO_MARKS && !tooLargeToKeep(cursor.marks)) spare.marks = cursor.marks;
  return value;
}

// V8 inlines a constant as it is, but checks at each call that a `function` is still the same one.

export const nextOffset = (cursor: Cursor): number => {
  return cursor.marks[--cursor.top]!;
};

export const nextOption = (cursor: Cursor): number => {
  return ~cursor.marks[--cursor.top]!;
};

/** The text from the cursor to `end`, where the cursor then stands. */
export const textTo = (cursor: Cursor, end: number): string => {
  const start = cursor.at;
  cursor.at = end;
  return textAt(cursor.input, start, end);
};

/** The text from `start` to the cursor. */
export const textFrom = (cursor: Cursor, start: number): string => {
  return textAt(cursor.input, start, cursor.at);
};

/** Takes its arguments in the order that they become known. */
export function withPosition<Text>(start: number, text: Text, end: number): { text: Text; start: number; end: number } {
  return { text, start, end };
}

/** Pushing onto `[]` makes room for 17 items, and most lists have one or two. */
export const append = <Item>(list: Item[] | undefined, item: Item): Item[] => {
  if (list === undefined) return [item];
  if (list.length === 1) return [list[0] as Item, item];
  list.push(item);
  return list;
};
