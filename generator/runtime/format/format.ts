import { ParseError } from "../error.js";
import { firstDifference, needsVariant } from "./compare.js";
import { strayLineEnds } from "./lines.js";
import { type FieldQueue, pathOfNext, type Route, RouteFinder, variantOfField } from "./route.js";
import {
  errorOfFault,
  type FieldFault,
  type FieldPath,
  type FillerStep,
  type FormatCount,
  type FormatTable,
  type FormatVariant,
  presentMembers,
  textOfField,
  type ValueStep,
} from "./table.js";

/** What `format` needs of a start rule. */
export interface Formatting {
  readonly rule: string;
  readonly table: FormatTable;
  /** The step that takes the whole value, as the field "". */
  readonly start: number;
  /** Gives unconverted results. */
  readonly parse: (text: string) => unknown;
}

/** Takes the text of each step in turn. Filler comes with no path, and with its roomy form if it has one. */
type TextSink = (text: string, path: FieldPath | null, roomy?: string) => void;

/** The texts of steps are joined this many at a time, since a string for each would take many times the memory of the whole. */
const TEXTS_AT_ONCE = 4096;

/**
 * Writes fields as text. Checking each field against its own rule is not enough where a grammar is ambiguous, since
 * the text could read another way. So it is given out only once it has been parsed back to the same fields.
 */
export function textOfFields(formatting: Formatting, fields: unknown): string {
  const { rule, table, parse } = formatting;
  const variants = new Map<unknown, FormatVariant>();
  const write = (sink: TextSink): void => {
    const fault = writeFields(formatting, fields, variants, sink);
    if (fault) throw errorOfFault(rule, fault);
  };
  /** What differs, or the offset at which the text does not parse. */
  const readBack = (text: string): FieldFault | number | undefined => {
    try {
      return firstDifference(table, variants, fields, parse(text));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      return error.offset;
    }
  };

  const shortest = joinWritten(write, false);
  const fault = readBack(shortest);
  if (fault === undefined) return shortest;

  // Without its optional blanks, one field can run into the next.
  const roomy = joinWritten(write, true);
  if (roomy !== shortest && readBack(roomy) === undefined) return roomy;

  // A parsed result knows how it was once written. What lies between its fields must not end a line where they could not.
  const original = table.asText((fields as { text?: unknown }).text);
  const isSafe = (text: string): boolean =>
    !table.endsLinesInCrlf || strayLineEnds(text, "crlf") <= strayLineEnds(shortest, "crlf");
  if (original !== undefined && isSafe(original) && readBack(original) === undefined) return original;

  const problem = "does not fit with the other fields";
  throw errorOfFault(rule, typeof fault === "number" ? { path: fieldAtOffset(write, fault), problem } : fault);
}

function joinWritten(write: (sink: TextSink) => void, isRoomy: boolean): string {
  const chunks: string[] = [];
  const texts: string[] = [];
  write((text, _path, roomy = text) => {
    if (texts.push(isRoomy ? roomy : text) === TEXTS_AT_ONCE) chunks.push(texts.splice(0).join(""));
  });
  return [...chunks, ...texts].join("");
}

/** Takes one object at a time, so that depth costs no call stack. Notes the variants that comparing will need. */
function writeFields(
  { table, start }: Formatting,
  fields: unknown,
  variants: Map<unknown, FormatVariant>,
  sink: TextSink,
): FieldFault | undefined {
  const whole = new Map([["", { values: [fields], isArray: false, taken: 0 }]]);
  const first = new RouteFinder(table, whole, undefined).find(start);
  if ("problem" in first) return first;

  const open = [{ object: undefined as unknown, route: first, at: 0 }];
  const enclosing = new Set<unknown>();
  for (let level = open[0]; level; level = open[open.length - 1]) {
    const { steps, queues, outer } = level.route;
    if (level.at === steps.length) {
      enclosing.delete(open.pop()!.object);
      continue;
    }
    const step = table.steps[steps[level.at++]!] as FillerStep | ValueStep;
    if (step.kind === "filler") {
      sink(step.text, null, step.roomy);
      continue;
    }
    const queue = queues.get(step.key)!;
    const path = pathOfNext(outer, step.key, queue);
    const value = queue.values[queue.taken++];
    if (step.kind === "text") sink(textOfField(table, value)!, path);
    if (step.kind !== "object") continue;

    if (enclosing.has(value)) return { path, problem: "contains itself" };
    const variant = variantOfField(table, step.object, value as object)!;
    const route = routeOfObject(table, variant, value as object, path);
    if ("problem" in route) return route;
    if (
      needsVariant(
        variant,
        route.steps.some((at) => "key" in table.steps[at]!),
      )
    )
      variants.set(value, variant);
    enclosing.add(value);
    open.push({ object: value, route, at: 0 });
  }
  return undefined;
}

function routeOfObject(
  table: FormatTable,
  variant: FormatVariant,
  object: object,
  outer: FieldPath,
): Route | FieldFault {
  const members = presentMembers(object);
  for (const key of variant.emptiable ?? []) if (!members.has(key)) members.set(key, {});
  for (const count of variant.counts ?? []) {
    if (!settleCount(table, count, members))
      return { path: { outer, key: count.key }, problem: `is not the length of ${count.of}` };
  }
  const queues = new Map<string, FieldQueue>();
  for (const key of variant.fields) {
    const isArray = variant.arrays?.includes(key) ?? false;
    const value = members.get(key);
    const values = value === undefined ? [] : isArray ? value : [value];
    if (!Array.isArray(values)) return { path: { outer, key }, problem: "is not an array" };
    queues.set(key, { values, isArray, taken: 0 });
  }
  return new RouteFinder(table, queues, outer).find(variant.start);
}

/** Fills in a count that was left out. Gives false for one that is wrong. */
function settleCount(
  table: FormatTable,
  { key, of, radix, width, inBytes }: FormatCount,
  members: Map<string, unknown>,
): boolean {
  const counted = members.get(of);
  const text = textOfField(table, counted);
  const units = text === undefined ? counted : inBytes ? new TextEncoder().encode(text) : [...text];
  const length = (units as { length?: number } | undefined)?.length;
  if (length === undefined) return true;
  const digits = length.toString(radix).toUpperCase().padStart(width, "0");
  if (!members.has(key)) members.set(key, table.positions ? { text: digits } : digits);
  // An empty array may stand for an option that is absent, which only reading it back can tell.
  const given = textOfField(table, members.get(key));
  return given === undefined || (text === undefined && !length) || Number.parseInt(given, radix) === length;
}

/** The first field that reaches past an offset of the shortest text, or else the last. */
function fieldAtOffset(write: (sink: TextSink) => void, offset: number): FieldPath {
  let found: FieldPath;
  let end = 0;
  let isPast = false;
  write((text, path) => {
    end += text.length;
    if (path === null || isPast) return;
    found = path;
    isPast = end > offset;
  });
  return found;
}

/** Converters are off while `format` reads its own text back. No code of the user's runs in that time. */
export const converting: { isOn: boolean } = { isOn: true };

export function withoutConverters<Input>(parse: (input: Input) => unknown, input: Input): unknown {
  converting.isOn = false;
  try {
    return parse(input);
  } finally {
    converting.isOn = true;
  }
}
