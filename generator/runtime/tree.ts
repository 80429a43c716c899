import { unpack } from "./packing.js";
import { clearPairs, events } from "./pairs.js";

/** Makes one value of a result from the text that it matched and the values of its fields. */
// biome-ignore lint/suspicious/noExplicitAny: the tables decide what each slot holds
export type Builder = (text: any, fields: any[], start: number, end: number) => unknown;

/**
 * How tags become values. Tag 0 closes the innermost capture, and any other opens the capture of that number.
 * A capture is packed as the members of `Capture`, in order.
 */
export interface Results {
  readonly captures: string;
  readonly builders: readonly Builder[];
  loaded?: readonly Capture[];
}

interface Capture {
  /** Where the value goes among the fields of the object around it. */
  readonly slot: number;
  readonly inArray: boolean;
  /** It gives no value, and is there to decide a variant. */
  readonly onlyDecides: boolean;
  /** How many fields the value has. */
  readonly size: number;
  /** Undefined for plain text. */
  readonly builder: Builder | undefined;
  /** Set if this capture decides which member of a union the object around it is. */
  readonly parentBuilder: Builder | undefined;
}

/** A capture that is open. One level serves every capture at its depth, so a parse makes little besides its result. */
interface Level {
  capture: Capture;
  start: number;
  builder: Builder | undefined;
  /** Its own slots, or for plain text those of the object around it. */
  fields: unknown[];
  own: unknown[];
  readonly outer: Level | undefined;
  inner: Level | undefined;
}

function createLevel(capture: Capture, outer: Level | undefined): Level {
  const own = new Array(capture.size);
  return { capture, start: 0, builder: capture.builder, fields: own, own, outer, inner: undefined };
}

function loadCaptures(results: Results): readonly Capture[] {
  const builders = [undefined, ...results.builders];
  results.loaded = unpack(results.captures).map(([slot = 0, inArray, bare, size = 0, builder = 0, parent = 0]) => ({
    slot,
    inArray: inArray === 1,
    onlyDecides: bare === 1,
    size,
    builder: builders[builder],
    parentBuilder: builders[parent],
  }));
  return results.loaded;
}

/** Turns `events` into a result. Open captures form a linked list, so depth costs no call stack. */
export function buildResult(results: Results, root: number, input: string | Uint8Array): unknown {
  const captures = results.loaded ?? loadCaptures(results);
  const { items, length } = events;
  clearPairs(events);
  let capture = captures[root]!;
  let level = createLevel(capture, undefined);
  // Captures that end together often start together too, and then share their text.
  let text: string | Uint8Array = input;
  let textStart = 0;
  let textEnd = input.length;
  for (let index = length - 2; ; index -= 2) {
    const at = index < 0 ? input.length : items[index + 1]!;
    if (index >= 0 && items[index] !== 0) {
      capture = captures[items[index]!]!;
      if (capture.parentBuilder) level.builder = capture.parentBuilder;
      const { fields } = level;
      level.inner ??= createLevel(capture, level);
      level = level.inner;
      if (level.own.length < capture.size) level.own = new Array(capture.size);
      level.capture = capture;
      level.start = at;
      level.builder = capture.builder;
      level.fields = capture.size ? level.own : fields;
      continue;
    }
    {
      const { start, builder, fields, outer } = level;
      if (start !== textStart || at !== textEnd) {
        text =
          typeof input === "string" ? String.prototype.substring.call(input, start, at) : input.subarray(start, at);
        textStart = start;
        textEnd = at;
      }
      const value = builder ? builder(text, fields, start, at) : text;
      if (!outer) return value;
      capture = level.capture;
      for (let slot = 0; slot < capture.size; slot++) fields[slot] = undefined;
      const list = capture.inArray ? (outer.fields[capture.slot] as unknown[] | undefined) : undefined;
      if (list) list.push(value);
      else if (!capture.onlyDecides) outer.fields[capture.slot] = capture.inArray ? [value] : value;
      level = outer;
    }
  }
}
