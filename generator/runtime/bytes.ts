/**
 * V8 reads a byte in half the time of a string's character, and a byte that is in no set spares the test for the end.
 * So where input tends to be long, builders look at a copy that has a byte for each UTF-16 unit: its cell in a table's row.
 */
import { END } from "./alphabet.js";
import type { Builder, Cursor } from "./cursor.js";
import { codeAt, textAt } from "./strings.js";
import { ASCII, FIRST_COLUMN } from "./table/table.js";

/** The byte after the last. Each unit beyond ASCII has the byte `ASCII`. */
export const END_BYTE: number = FIRST_COLUMN + END;

/** A stuck builder stands one beyond the end, and reads that byte too. */
const END_BYTES = 2;

/** Longer input gets bytes of its own, which are let go afterwards. */
const LONGEST_IN_SHARED_BYTES = 250_000;

/** Below this, a loop is done before the encoder has started. */
const SHORTEST_TO_ENCODE = 32;

/** The encoder is slow on text that turns out not to be ASCII, so it is given this much at a time. */
const ENCODED_AT_ONCE = 4096;

interface AsciiEncoder {
  encodeInto?(text: string, bytes: Uint8Array): { read?: number; written?: number };
}

let asciiEncoder: AsciiEncoder | undefined;

/** Whether the text is ASCII and is now in `bytes`. Without a `TextEncoder` it never is, which only costs time. */
export function copyAscii(text: string, bytes: Uint8Array): boolean {
  asciiEncoder ??= new ((globalThis as { TextEncoder?: new () => object }).TextEncoder ?? Object)() as AsciiEncoder;
  const done = asciiEncoder.encodeInto?.(text, bytes);
  if (done?.read === text.length && done.written === text.length) return true;
  bytes.fill(0, 0, done?.written ?? 0);
  return false;
}

/** V8 takes `bytes` for a constant until it is first replaced. */
export const inputCopy: { bytes: Uint8Array; users: number } = {
  bytes: /* @__PURE__ */ (() => new Uint8Array(LONGEST_IN_SHARED_BYTES + END_BYTES))(),
  users: 0,
};

/** `fill` takes 20 ns to start, and so many bytes are gone before that. */
const MOST_WIPED_IN_A_LOOP = 256;

/** The start of the shared bytes, eight at a time. */
const firstSharedBytes: Float64Array = /* @__PURE__ */ (() =>
  new Float64Array(inputCopy.bytes.buffer, 0, MOST_WIPED_IN_A_LOOP / 8))();

/** Runs a builder that reads `inputCopy`. Offsets count from the start of the match from then on. */
export const withBytes = <Value>(cursor: Cursor, build: Builder<Value>): Value => {
  const replaced = openBytes(cursor);
  try {
    return build(cursor);
  } finally {
    closeBytes(cursor.end, replaced);
  }
};

/** If the input gets bytes of its own, gives those that they stand in for. A converter may start a parse within a parse. */
function openBytes(cursor: Cursor): Uint8Array | undefined {
  if (cursor.end - cursor.at < cursor.input.length) narrowToMatch(cursor);
  const { input, end } = cursor;
  const replaced = inputCopy.users++ > 0 || end > LONGEST_IN_SHARED_BYTES ? inputCopy.bytes : undefined;
  if (replaced) inputCopy.bytes = new Uint8Array(end + END_BYTES);
  const { bytes } = inputCopy;
  for (let at = end < SHORTEST_TO_ENCODE ? 0 : copyAsciiBlocks(input); at < end; at++) {
    bytes[at] = Math.min(codeAt(input, at), ASCII);
  }
  bytes[end] = END_BYTE;
  bytes[end + 1] = END_BYTE;
  return replaced;
}

/** Input may be secret, so none is left behind. */
function closeBytes(length: number, replaced: Uint8Array | undefined): void {
  inputCopy.users--;
  if (replaced) inputCopy.bytes = replaced;
  else if (length > MOST_WIPED_IN_A_LOOP) inputCopy.bytes.fill(0, 0, length);
  else {
    for (let index = 0; index * 8 < length; index += 4) {
      firstSharedBytes[index] = 0;
      firstSharedBytes[index + 1] = 0;
      firstSharedBytes[index + 2] = 0;
      firstSharedBytes[index + 3] = 0;
    }
  }
}

/** Gives the offset of the first block that is not ASCII. */
function copyAsciiBlocks(input: string): number {
  const { bytes } = inputCopy;
  if (input.length <= ENCODED_AT_ONCE) return copyAscii(input, bytes) ? input.length : 0;
  let at = 0;
  while (at < input.length && copyAscii(textAt(input, at, at + ENCODED_AT_ONCE), bytes.subarray(at))) {
    at += ENCODED_AT_ONCE;
  }
  return at;
}

function narrowToMatch(cursor: Cursor): void {
  cursor.input = textAt(cursor.input, cursor.at, cursor.end);
  cursor.end -= cursor.at;
  cursor.at = 0;
  cursor.start = 0;
}
