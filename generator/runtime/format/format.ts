import { ParseError } from "../error.js";
import { firstDifference } from "./compare.js";
import { type FieldQueue, RouteFinder, type Stop, variantOfField } from "./route.js";
import {
  errorOfFault,
  type FieldFault,
  type FieldPath,
  type FormatCount,
  type FormatTable,
  type FormatVariant,
  presentMembers,
  textOfField,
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

/** The text of one step. */
interface OutputText {
  readonly text: string;
  readonly roomy: string;
  /** Absent for filler. */
  readonly path?: FieldPath;
}

/**
 * Writes fields as text. Checking each field against its own rule is not enough where a grammar is ambiguous, since
 * the text could read another way. So it is given out only once it has been parsed back to the same fields.
 */
export function textOfFields({ rule, table, start, parse }: Formatting, fields: unknown): string {
  const variants = new Map<unknown, FormatVariant>();
  const outputs = writeFields(table, start, fields, variants);
  if (!Array.isArray(outputs)) throw errorOfFault(rule, outputs);

  const shortest = outputs.map(({ text }) => text).join("");
  // Without its optional blanks, one field can run into the next. A parsed result also knows how it was once written.
  const texts = new Set([
    shortest,
    outputs.map(({ roomy }) => roomy).join(""),
    table.asText((fields as { text?: unknown }).text),
  ]);
  let firstFault: FieldFault | undefined;
  for (const text of texts) {
    if (text === undefined) continue;
    let fault: FieldFault | undefined;
    try {
      fault = firstDifference(table, variants, fields, parse(text));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      fault = { path: fieldAtOffset(outputs, error.offset), problem: "does not fit with the other fields" };
    }
    if (!fault) return text;
    firstFault ??= fault;
  }
  throw errorOfFault(rule, firstFault!);
}

/** Takes one object at a time, so that depth costs no call stack. Notes the variant of each. */
function writeFields(
  table: FormatTable,
  start: number,
  fields: unknown,
  variants: Map<unknown, FormatVariant>,
): OutputText[] | FieldFault {
  const whole = new Map([["", { values: [fields], isArray: false, taken: 0 }]]);
  const first = new RouteFinder(table, whole, () => undefined).find(start);
  if (!Array.isArray(first)) return first;

  const outputs: OutputText[] = [];
  const open = [{ object: undefined as unknown, stops: first.reverse() }];
  const enclosing = new Set<unknown>();
  for (let level = open[0]; level; level = open[open.length - 1]) {
    const stop = level.stops.pop();
    if (!stop) enclosing.delete(open.pop()!.object);
    else if (!("value" in stop)) {
      const { text, roomy = text } = stop.step;
      outputs.push({ text, roomy });
    } else if (stop.step.kind === "text") {
      const text = textOfField(table, stop.value)!;
      outputs.push({ text, roomy: text, path: stop.path });
    } else if (stop.step.kind === "object") {
      const { value: object, path } = stop;
      if (enclosing.has(object)) return { path, problem: "contains itself" };
      const variant = variantOfField(table, stop.step.object, object as object)!;
      const stops = routeOfObject(table, variant, object as object, path);
      if (!Array.isArray(stops)) return stops;
      variants.set(object, variant);
      enclosing.add(object);
      open.push({ object, stops: stops.reverse() });
    }
  }
  return outputs;
}

function routeOfObject(
  table: FormatTable,
  variant: FormatVariant,
  object: object,
  outer: FieldPath,
): Stop[] | FieldFault {
  const pathOf = (key: string, index?: number): FieldPath => {
    const path = key ? { outer, key } : outer;
    return index === undefined ? path : { outer: path, key: index };
  };
  const members = presentMembers(object);
  for (const key of variant.emptiable ?? []) if (!members.has(key)) members.set(key, {});
  for (const count of variant.counts ?? []) {
    if (!settleCount(table, count, members))
      return { path: pathOf(count.key), problem: `is not the length of ${count.of}` };
  }
  const queues = new Map<string, FieldQueue>();
  for (const key of variant.fields) {
    const isArray = variant.arrays?.includes(key) ?? false;
    const value = members.get(key);
    const values = value === undefined ? [] : isArray ? value : [value];
    if (!Array.isArray(values)) return { path: pathOf(key), problem: "is not an array" };
    queues.set(key, { values, isArray, taken: 0 });
  }
  return new RouteFinder(table, queues, pathOf).find(variant.start);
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
function fieldAtOffset(outputs: readonly OutputText[], offset: number): FieldPath {
  let path: FieldPath;
  let end = 0;
  for (const output of outputs) {
    end += output.text.length;
    if (!output.path) continue;
    path = output.path;
    if (end > offset) break;
  }
  return path;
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
