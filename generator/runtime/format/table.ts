import { withQuietCause } from "../error.js";
import { holdsOctets, octetString, toOctets } from "../octets.js";
import type { LineEnds } from "./lines.js";

/**
 * How fields become text. An object's steps are its rule as an automaton that consumes fields and writes text. For
 * `version = major "." minor [ "-" tag ]` they are:
 *
 *   text major, filler ".", text minor, fork to ( filler "-", text tag ) or straight to the end
 */
export interface FormatTable {
  /** The first is the end of every object. */
  readonly steps: readonly FormatStep[];
  /** For each type of object, its variants. */
  readonly objects: readonly (readonly FormatVariant[])[];
  /** Whether text comes as `{ text, start, end }`. */
  readonly positions?: boolean;
  /** Whether the grammar's lines end in CRLF, and never in LF alone. */
  readonly endsLinesInCrlf?: boolean;
  /** Gives a value as the engines read it, or undefined if it is not text. */
  readonly asText: (value: unknown) => string | undefined;
}

export type FormatStep =
  | { readonly kind: "end" }
  /** The first option that can use up all the fields wins. */
  | { readonly kind: "fork"; readonly options: readonly number[] }
  | FillerStep
  | ValueStep;

/** Text that no field holds. `roomy` is the same with a blank or separator where the grammar allows one. */
export interface FillerStep {
  readonly kind: "filler";
  readonly text: string;
  readonly roomy?: string;
  readonly next: number;
}

/** Takes the next value of a field. */
export type ValueStep = {
  readonly key: string;
  /** Undoes the user's converters. */
  readonly encode?: (value: never) => unknown;
  readonly next: number;
} /** With `keepsCase`, it leaves text that it would read back in lower case to another alternative, such as a quoted one. */ & (
  | {
      readonly kind: "text";
      readonly piece: FormatPiece;
      readonly conversion?: FormatConversion;
      readonly keepsCase?: boolean;
    }
  | { readonly kind: "label"; readonly label: string }
  /** With `rule`, it also takes that rule's text. Reading back checks that, or `piece` if the object has no `text` to show. */
  | {
      readonly kind: "object";
      readonly object: number;
      readonly rule?: string;
      readonly piece?: FormatPiece;
      /** Set if its field can hold other objects too, so that a value which does not fit this one may still be written. */
      readonly hasRivals?: boolean;
    }
);

/** A rule's built-in conversions. */
export interface FormatConversion {
  readonly takes: "text" | "string" | "number" | "bytes";
  /** The last conversion's first. Each lists the texts that would read as what the one before it listed. */
  readonly forms: readonly ((value: never, isCautious: boolean) => Iterable<string>)[];
  readonly before?: string;
  readonly after?: string;
  readonly decode: (input: string, start: number, end: number) => unknown;
}

/** What the text of a field has to match. */
export interface FormatPiece {
  /** A rule's name, or ABNF. */
  readonly name: string;
  readonly is: (text: string) => boolean;
  /** Set where the rule matches line ends that `format` does not write. */
  readonly lineEnds?: LineEnds;
}

export interface FormatVariant {
  /** Absent unless the object is a union. */
  readonly kind?: string;
  readonly start: number;
  /** The fields that the steps write. */
  readonly fields: readonly string[];
  /** Those of them that are arrays. */
  readonly arrays?: readonly string[];
  /** Fields that lie within the text of another, and so are only checked. */
  readonly covered?: readonly string[];
  /** Fields that may be left out although they are always there, being objects that can be empty. */
  readonly emptiable?: readonly string[];
  /** Optional fields whose `Map` has at least one entry, so that an empty one stands for none. */
  readonly absentIfEmpty?: readonly string[];
  /** Fields with a converter, for which `null` is a value like any other. */
  readonly nullable?: readonly string[];
  readonly counts?: readonly FormatCount[];
  /** Set if it is a `Map`, whose fields are `key` and `value`. With "lists", each key has an array of values. */
  readonly map?: "values" | "lists";
  /** Set if it is an array, whose items are the field "". */
  readonly isList?: boolean;
}

/** For `<N times X>`: the field `key` is the length of the field `of`. */
export interface FormatCount {
  readonly key: string;
  readonly of: string;
  readonly radix: number;
  /** The fewest digits that it can have. */
  readonly width: number;
  /** Whether it counts the bytes of UTF-8, and not characters. */
  readonly inBytes?: boolean;
  /** Whether the count has a conversion that makes it a number. */
  readonly isNumber?: boolean;
}

/** Where a value is among the fields. Undefined is the whole. */
export type FieldPath = { readonly outer: FieldPath; readonly key: string | number } | undefined;

/** Fields cannot be written as text that would read back the same. The error quotes none of their values. */
export class FormatError extends Error {
  override readonly name = "FormatError";
  /** The rule, as the grammar names it. */
  declare readonly rule: string;
  /** The field at fault, such as `parameters.parameter[0].parameterName`. It is "" for the whole. */
  declare readonly field: string;
}

/** What is wrong with which field. */
export interface FieldFault {
  readonly path: FieldPath;
  readonly problem: string;
  /** Set if the value is of another sort altogether. An alternative that takes its sort can say better what is wrong. */
  readonly isOtherSort?: boolean;
  /** What a converter threw. */
  readonly cause?: unknown;
}

export function errorOfFault(rule: string, { path, problem, cause }: FieldFault): FormatError {
  let field = "";
  for (let step = path; step; step = step.outer) {
    const { key } = step;
    field =
      (typeof key === "string" && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`) + field;
  }
  field = field.replace(/^\./, "");
  const error = new FormatError(`Cannot format ${rule}: ${field ? `the field ${field}` : "the value"} ${problem}`);
  return Object.assign(cause === undefined ? error : withQuietCause(error, cause), { rule, field });
}

/** An object's own members, less those that are absent. */
export function presentMembers(object: object): Map<string, unknown> {
  return new Map(Object.entries(object).filter(([, value]) => value !== undefined && value !== null));
}

export function stringAsText(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** In a module that reads octets. */
export function octetsAsText(value: unknown): string | undefined {
  return holdsOctets(value) ? octetString(toOctets(value)) : undefined;
}

export function textOfField({ positions, asText }: FormatTable, value: unknown): string | undefined {
  return asText(positions ? (value as { text?: unknown } | null | undefined)?.text : value);
}
