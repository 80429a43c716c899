import type { Rule } from "../../grammar/model.js";
import type { Builder } from "../builders/model.js";
import type { Program } from "../compile/program.js";
import { type ObjectShape, type Shape, type TextShape, unconverted, type Variant } from "../shape/model.js";
import type { Conversion, ConversionName, Decoding } from "../shape/values/model.js";
import { propertyKey } from "./escape.js";
import type { InputWriter } from "./input.js";
import type { Naming } from "./naming.js";
import type { RuntimeUse } from "./runtime.js";
import { builtInKeys, kindLiteral } from "./types.js";

/** What the parts of one module's code are written with. */
export interface Emitter {
  readonly program: Program;
  readonly naming: Naming;
  readonly runtime: RuntimeUse;
  readonly input: InputWriter;
  builderName(builder: Builder): string;
  /** The function that calls a rule's converter. */
  converterCaller(rule: Rule): string;
  /** The function from `(input, start, end)` to the value of that text. It throws a `Refusal`, and has no other effect. */
  decoderName(decoding: Decoding): string;
  /** Code for the functions that undo it. */
  formsOf(decoding: Decoding): string[];
}

/** A property of an object literal. Without a value it is shorthand. */
export interface PropertyView {
  readonly key: string;
  readonly value: string | undefined;
  /** Whether the type checker must be told that it is there. */
  readonly isAsserted: boolean;
}

export interface Value {
  readonly code: string;
  readonly isAsserted?: boolean;
}

type Member = Variant["members"][number];

/** The properties of one variant of an object. Every result is made by such a literal, so each has one hidden class. */
export function describeObject(
  { program }: Emitter,
  object: ObjectShape,
  variant: Variant,
  builtIn: Record<"text" | "start" | "end", () => string>,
  memberValue: (member: Member) => Value,
): PropertyView[] {
  const property = (key: string, { code, isAsserted = false }: Value): PropertyView => ({
    key: propertyKey(key),
    value: code === key && !isAsserted ? undefined : code,
    isAsserted,
  });
  return [
    ...builtInKeys(program, object).map((key) =>
      property(key, { code: key === "kind" ? kindLiteral(variant) : builtIn[key]() }),
    ),
    ...variant.members.map((member) => property(member.field.key, memberValue(member))),
  ];
}

/** Wraps what was read in the calls of its converters. `start` is evaluated before it. */
export function withConverters(emitter: Emitter, shape: Shape, start: string, code: string): string {
  if (shape.kind !== "converted") return code;
  return `${emitter.converterCaller(shape.rule)}(${start}, ${withConverters(emitter, shape.inner, start, code)})`;
}

/** Some text: from the cursor "To" an offset, "From" an offset to the cursor, or in one pass from an offset "ToHere". */
export type Direction = "To" | "From" | "ToHere";

/** As the module's results hold text. */
export function textCode({ program, runtime }: Emitter, direction: Direction, offset: string): string {
  const { octets } = program.settings;
  if (direction !== "ToHere") return `${runtime.use(`${octets ? "octets" : "text"}${direction}`)}(cursor, ${offset})`;
  return octets
    ? `${runtime.use("octetsOf")}(cursor, ${offset}, at)`
    : `${runtime.use("textAt")}(input, ${offset}, at)`;
}

/** The same as the value that its shape asks for, before any converter: decoded, with its position, or as it is. */
export function textValue(emitter: Emitter, shape: Shape, direction: Direction, offset: string): string {
  const { decoding } = unconverted(shape) as TextShape;
  const [input, here] = direction === "ToHere" ? ["input", "at"] : ["cursor.input", "cursor.at"];
  const [start, end] = direction === "To" ? [here, `(${here} = ${offset})`] : [offset, here];
  if (decoding) return `${emitter.decoderName(decoding)}(${input}, ${start}, ${end})`;
  const text = textCode(emitter, direction, offset);
  return emitter.program.settings.positions
    ? `${emitter.runtime.use("withPosition")}(${start}, ${text}, ${here})`
    : text;
}

/** Whether building a result can throw a `Refusal`. */
export function mayRefuse({ shapes }: Program): boolean {
  const refuses = (shape: Shape): boolean =>
    shape.kind === "converted" ||
    (shape.kind === "object" && shape.form?.kind === "map" && shape.form.repeats === "refuse") ||
    (shape.kind === "text" && (shape.decoding?.conversions.some(refusalOf) ?? false));
  return shapes.captures.some(({ field, shape }) => field?.repeats === "refuse" || refuses(shape));
}

/** What the error says of text that a conversion refuses. Undefined if it refuses none. */
export function refusalOf(conversion: Conversion): string | undefined {
  return conversion.name === "integer" && conversion.isShort ? undefined : REFUSALS[conversion.name];
}

const REFUSALS: Partial<Record<ConversionName, string>> = {
  integer: "not a safe integer",
  clamped: "not an integer",
  number: "not a finite number",
  "percent-decoded": "not percent-encoded UTF-8",
  base64: "not base64",
};
