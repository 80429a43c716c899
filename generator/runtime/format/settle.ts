// What a step makes of the value that it is given: the text to write, or the object to go into, and what the whole text
// must then read back as in that place.

import { holdsOctets } from "../octets.js";
import { strayLineEnds } from "./lines.js";
import {
  type FieldFault,
  type FieldPath,
  type FormatConversion,
  type FormatPiece,
  type FormatTable,
  type FormatVariant,
  presentMembers,
  textOfField,
  type ValueStep,
} from "./table.js";

/** Stands in for a value that is not simply written, and read back, as it was given. */
export interface Settled {
  /** Undefined for an object, whose own steps write it. */
  readonly text: string | undefined;
  readonly value: unknown;
}

/** A string that was given for a rule that has fields. */
export class WholeText {
  readonly rule: string;
  /** What the `text` of the object that is read back must be. Undefined if it has none, and a piece has checked the string. */
  readonly text: string | undefined;

  constructor(rule: string, text: string | undefined) {
    this.rule = rule;
    this.text = text;
  }
}

/** Stands for an object or a map that was left out. */
export const LEFT_OUT: object = {};

/** Gives undefined for a value that the step takes as it is. `isCautious` prefers quotes and escapes that may not be needed. */
export function settleValue(
  table: FormatTable,
  step: ValueStep,
  given: unknown,
  path: FieldPath,
  isCautious: boolean,
): Settled | FieldFault | undefined {
  let value = given;
  try {
    if (step.encode) value = step.encode(given as never);
  } catch (cause) {
    return { path, problem: "was refused by a converter", cause, isOtherSort: true };
  }
  if (step.kind === "text" && step.conversion) {
    if (step.keepsCase && /[A-Z]/.test(table.asText(value) ?? "")) return { path, problem: "would lose its capitals" };
    return settleConverted(table, step.piece, step.conversion, value, path, isCautious);
  }
  const whole = step.kind === "object" && step.rule !== undefined ? table.asText(value) : undefined;
  if (step.kind === "object" && whole !== undefined) {
    const settled = settleWhole(table, step.rule!, step.piece, whole, path);
    return "problem" in settled ? { ...settled, isOtherSort: true } : settled;
  }

  const text = step.kind === "text" ? textOfField(table, value) : undefined;
  let fault: FieldFault | undefined;
  if (step.kind === "object") fault = faultOfObject(table, step.object, value, path);
  else if (step.kind === "text")
    fault = text === undefined ? faultOfSort("text", path) : faultOfText(step.piece, text, path);
  else if (value !== step.label) fault = { path, problem: "is not one of its labels" };
  return fault ?? (step.encode && { text, value });
}

/** For a rule with a converter that renames another such rule. */
export function inTurn(encoders: readonly ((value: never) => unknown)[]): (value: unknown) => unknown {
  return (given) => encoders.reduce((value: unknown, encode) => encode(value as never), given);
}

const faultOfSort = (sort: string, path: FieldPath): FieldFault => ({
  path,
  problem: `is not ${sort}`,
  isOtherSort: true,
});

const ENDS_LINE = "has a CR, LF or NUL that could end its line";

function faultOfText({ name, is, lineEnds }: FormatPiece, text: string, path: FieldPath): FieldFault | undefined {
  if (!is(text)) return { path, problem: `does not match ${name}` };
  return lineEnds && strayLineEnds(text, lineEnds) > 0 ? { path, problem: ENDS_LINE } : undefined;
}

/** Nothing tells which field a line end within the string would fall in, so the string has to be one line. */
function settleWhole(
  { endsLinesInCrlf }: FormatTable,
  rule: string,
  piece: FormatPiece | undefined,
  text: string,
  path: FieldPath,
): Settled | FieldFault {
  if (endsLinesInCrlf && strayLineEnds(text.replace(/\r\n$/, ""), "folds") > 0) return { path, problem: ENDS_LINE };
  return (piece && faultOfText(piece, text, path)) ?? { text, value: new WholeText(rule, piece ? undefined : text) };
}

function settleConverted(
  table: FormatTable,
  piece: FormatPiece,
  { takes, forms, before = "", after = "", decode }: FormatConversion,
  given: unknown,
  path: FieldPath,
  isCautious: boolean,
): Settled | FieldFault {
  const value = takes === "text" ? table.asText(given) : given;
  const isBytes = takes === "bytes" && typeof value !== "string" && holdsOctets(value);
  if (!isBytes && typeof value !== (takes === "text" ? "string" : takes)) {
    return faultOfSort(takes === "text" || takes === "bytes" ? takes : `a ${takes}`, path);
  }
  for (const form of formsInTurn(forms, value, isCautious)) {
    const text = before + form + after;
    if (!faultOfText(piece, text, path)) return { text, value: decode(text, 0, text.length) };
  }
  return { path, problem: `cannot be written as ${piece.name}` };
}

function* formsInTurn(
  [first, ...rest]: FormatConversion["forms"],
  value: unknown,
  isCautious: boolean,
): Iterable<string> {
  if (!first) yield value as string;
  else for (const form of first(value as never, isCautious)) yield* formsInTurn(rest, form, isCautious);
}

/** `instanceof` would refuse the maps of another realm. */
export function holdsEntries(value: unknown): value is ReadonlyMap<unknown, unknown> {
  return Object.prototype.toString.call(value) === "[object Map]";
}

/** An array, a `Date` or any other built-in object is none: it would pass for an object with no fields. */
export function holdsMembers(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export const holdsNoEntries = (value: unknown): boolean => holdsEntries(value) && value.size === 0;

/** Looks no deeper into an object than at its kind and its keys. */
function faultOfObject(table: FormatTable, object: number, value: unknown, path: FieldPath): FieldFault | undefined {
  const { map, isList } = table.objects[object]![0] ?? {};
  if (map) return holdsEntries(value) || value === LEFT_OUT ? undefined : faultOfSort("a Map", path);
  if (isList) return Array.isArray(value) || value === LEFT_OUT ? undefined : faultOfSort("an array", path);
  if (!holdsMembers(value)) return faultOfSort("an object", path);
  const variant = variantOfField(table, object, value);
  if (!variant) {
    const problem = presentMembers(value).has("kind") ? "is not one that can stand there" : "is missing";
    return { path: { outer: path, key: "kind" }, problem };
  }
  const { kind, fields, covered = [] } = variant;
  const known = [...fields, ...covered, "text", "start", "end", ...(kind === undefined ? [] : ["kind"])];
  const key = [...presentMembers(value).keys()].find((one) => !known.includes(one));
  return key === undefined ? undefined : faultOfSort("one that the rule has there", { outer: path, key });
}

export function variantOfField({ objects }: FormatTable, object: number, value: object): FormatVariant | undefined {
  return objects[object]!.find(({ kind }) => kind === undefined || kind === (value as { kind?: unknown }).kind);
}
