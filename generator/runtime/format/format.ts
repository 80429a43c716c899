import { ParseError } from "../error.js";
import { type Expectation, firstDifference, needsVariant } from "./compare.js";
import { strayLineEnds } from "./lines.js";
import { type FieldQueue, pathOfNext, settledObject, settledValues } from "./queues.js";
import { RouteFinder, routeThrough } from "./route.js";
import { variantOfField, WholeText } from "./settle.js";
import {
  errorOfFault,
  type FieldFault,
  type FieldPath,
  type FillerStep,
  type FormatPiece,
  type FormatTable,
  textOfField,
  type ValueStep,
} from "./table.js";

/** What `format` needs of a start rule. */
export interface Formatting {
  readonly rule: string;
  readonly table: FormatTable;
  /** The step that takes the whole value, as the field "". */
  readonly start: number;
  /** What the text has to match, where that is less than `parse` accepts. */
  readonly whole?: FormatPiece;
  /** Gives results without the user's converters. */
  readonly parse: (text: string) => unknown;
}

/** Takes the text of each step in turn. Filler comes with no path. `value` is what stands in for the field, if anything. */
type TextSink = (text: string, path: FieldPath | null, value?: unknown) => void;

/** Whether to write the optional blanks, and the quotes and escapes that a field on its own does not need. */
type Manner = readonly [isRoomy: boolean, isCautious: boolean];

/** The shortest text comes first. The others are for where one field would run into the next. */
const MANNERS: readonly Manner[] = [
  [false, false],
  [true, false],
  [false, true],
  [true, true],
];

/** The texts of steps are joined this many at a time, since a string for each would take many times the memory of the whole. */
const TEXTS_AT_ONCE = 4096;

/**
 * Writes fields as text. Checking each field against its own rule is not enough where a grammar is ambiguous, since
 * the text could read another way. So it is given out only once it has been parsed back to the same fields.
 */
export function textOfFields(formatting: Formatting, fields: unknown): string {
  const { rule, table, whole, parse } = formatting;
  /** What differs, or the offset at which the text does not parse. */
  const readBack = (text: string, expectation: Expectation): FieldFault | number | undefined => {
    try {
      const difference = firstDifference(table, expectation, parse(text));
      if (difference || !whole || whole.is(text)) return difference;
      return { path: undefined, problem: "can be parsed, but may not be written" };
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      return error.offset;
    }
  };

  let shortest: { text: string; expectation: Expectation; fault: FieldFault | number } | undefined;
  for (const manner of MANNERS) {
    const { text, expectation } = joinWritten(formatting, fields, manner);
    if (text === shortest?.text) continue;
    const fault = readBack(text, expectation);
    if (fault === undefined) return text;
    shortest ??= { text, expectation, fault };
  }
  const { text, expectation, fault } = shortest!;

  // A parsed result knows how it was once written. What lies between its fields must not end a line where they could not.
  const original = table.asText((fields as { text?: unknown } | null | undefined)?.text);
  const isSafe = (other: string): boolean =>
    !table.endsLinesInCrlf || strayLineEnds(other, "crlf") <= strayLineEnds(text, "crlf");
  if (original !== undefined && isSafe(original) && readBack(original, expectation) === undefined) return original;

  throw errorOfFault(rule, typeof fault === "number" ? faultAtOffset(formatting, fields, fault) : fault);
}

function joinWritten(
  formatting: Formatting,
  fields: unknown,
  manner: Manner,
): { text: string; expectation: Expectation } {
  const chunks: string[] = [];
  const texts: string[] = [];
  const expectation = writeFields(formatting, fields, manner, (text) => {
    if (texts.push(text) === TEXTS_AT_ONCE) chunks.push(texts.splice(0).join(""));
  });
  return { text: [...chunks, ...texts].join(""), expectation };
}

/** Takes one object at a time, so that depth costs no call stack. Notes what comparing will need. */
function writeFields(
  { rule, table, start }: Formatting,
  fields: unknown,
  [isRoomy, isCautious]: Manner,
  sink: TextSink,
): Expectation {
  const whole: FieldQueue = { values: [fields], isArray: false, taken: 0 };
  const first = new RouteFinder(table, new Map([["", whole]]), undefined, isCautious).find(start);
  if ("problem" in first) throw errorOfFault(rule, first);
  const expectation: Expectation = { whole: settledValues(whole)[0], variants: new Map(), standIns: new Map() };

  // A converter may hand its value on to an inner rule, so only the same value for the same object makes a circle.
  const enclosing = new Map<number, Set<unknown>>();
  const open = [{ given: fields, around: new Set<unknown>(), route: first, at: 0 }];
  for (let level = open[0]; level; level = open[open.length - 1]) {
    const { steps, queues, outer } = level.route;
    if (level.at === steps.length) {
      level.around.delete(open.pop()!.given);
      continue;
    }
    const step = table.steps[steps[level.at++]!] as FillerStep | ValueStep;
    if (step.kind === "filler") {
      sink((isRoomy && step.roomy) || step.text, null);
      continue;
    }
    const queue = queues.get(step.key)!;
    const path = pathOfNext(outer, step.key, queue);
    const settled = queue.settled?.[queue.taken];
    const given = queue.values[queue.taken++];
    if (settled?.text !== undefined) sink(settled.text, path, settled.value);
    else if (step.kind === "text") sink(textOfField(table, given)!, path);
    else if (step.kind === "object") {
      const object = (settled ? settled.value : given) as object;
      const around = enclosing.get(step.object) ?? new Set();
      if (around.has(given)) throw errorOfFault(rule, { path, problem: "contains itself" });
      const variant = variantOfField(table, step.object, object)!;
      const route = routeThrough(table, variant, object, path, isCautious);
      if ("problem" in route) throw errorOfFault(rule, route);
      const hasValues = route.steps.some((at) => "key" in table.steps[at]!);
      if (needsVariant(variant, hasValues)) expectation.variants.set(object, variant);
      if (variant.map || [...route.queues.values()].some((one) => one.settled)) {
        expectation.standIns.set(object, settledObject(variant, object, route.queues));
      }
      enclosing.set(step.object, around.add(given));
      open.push({ given, around, route, at: 0 });
    }
  }
  return expectation;
}

/**
 * Blames the first field that reaches past an offset of the shortest text, or else the last. But a string for a rule with
 * fields may not have been checked yet, so if one comes up to there, the last such is the likelier cause.
 */
function faultAtOffset(formatting: Formatting, fields: unknown, offset: number): FieldFault {
  let found: FieldPath;
  let unchecked: FieldFault | undefined;
  let end = 0;
  let isPast = false;
  writeFields(formatting, fields, MANNERS[0]!, (text, path, value) => {
    end += text.length;
    if (path === null || isPast) return;
    if (value instanceof WholeText && value.text !== undefined)
      unchecked = { path, problem: `does not match ${value.rule}` };
    found = path;
    isPast = end > offset;
  });
  return unchecked ?? { path: found, problem: "does not fit with the other fields" };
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
