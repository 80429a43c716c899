import type { CharSet, Rule } from "../../../grammar/model.js";
import { fail } from "../../../grammar/syntax/diagnostic.js";
import type { Span } from "../../../grammar/syntax/source.js";

export const TEXT_CONVERSIONS = [
  "lowercase",
  "integer",
  "clamped",
  "number",
  "unquoted",
  "percent-decoded",
  "base64",
] as const;

export type ConversionName = (typeof TEXT_CONVERSIONS)[number];

export const REPEATS = ["first", "last", "all", "refuse"] as const;

export type Repeats = (typeof REPEATS)[number];

export interface MapSetting {
  readonly key: string | readonly string[];
  readonly value: string | readonly string[];
  /** What a key that comes again does. By default the first stays. */
  readonly repeats?: Repeats | undefined;
}

/** One rule's entry in the `values` setting. */
export type ValueSetting = ConversionName | readonly ConversionName[] | CollectionSetting;

type CollectionSetting = { readonly map: MapSetting } | { readonly list: string | readonly string[] };

export const isCollection = (setting: ValueSetting): setting is CollectionSetting =>
  typeof setting === "object" && !Array.isArray(setting);

/** A rule's entry, with its place in the config. */
export interface Declared {
  readonly rule: Rule;
  readonly setting: ValueSetting;
  readonly span: Span | undefined;
}

/** How the text of a rule becomes a value. */
export interface Decoding {
  readonly rule: Rule;
  /** Punctuation around every match, as in `":" base64 ":"`, which is no part of the value. */
  readonly before: string;
  readonly after: string;
  readonly conversions: readonly Conversion[];
  /** "text" is a string, or octets in a module that reads those. */
  readonly gives: "text" | "string" | "number" | "bytes";
}

/** A conversion, with what it has read off its rule. */
export type Conversion =
  | { readonly name: "lowercase"; readonly isAscii: boolean }
  | { readonly name: "base64" }
  /**
   * `width` is the length that zeros may have to fill, and with `isFixed` that of every text. With `isShort`, the text is too
   * few decimal digits to be unsafe.
   */
  | {
      readonly name: "integer";
      readonly width: number;
      readonly radix: 10 | 16;
      readonly isShort?: boolean;
      readonly isFixed?: boolean;
    }
  | { readonly name: "clamped" | "number"; readonly width: number }
  /** With `isPadded`, blanks and comments may stand around the text, and lines within it may be folded. */
  | { readonly name: "unquoted"; readonly quotings: readonly Quoting[]; readonly isPadded: boolean }
  | { readonly name: "percent-decoded"; readonly plain: CharSet };

/** How text is written between one kind of quotation mark. */
export interface Quoting {
  readonly delimiter: string;
  /** A backslash, the delimiter itself where it is doubled, or "". */
  readonly escape: string;
  /** What can follow the escape, and what can stand without one. */
  readonly escapable: CharSet;
  readonly plain: CharSet;
  readonly hasFolds: boolean;
}

/** Stops, since a conversion does not fit its rule. */
export type Misfit = (reason: string, hint: string) => never;

export function misfitOf({ rule, span }: Declared, conversion: string): Misfit {
  return (reason, hint) =>
    fail({
      code: "bad-value",
      message: `"${conversion}" does not fit "${rule.name}": ${reason}`,
      span: span ?? rule.span,
      hint,
      ...(span && { related: [{ message: "the rule is here", span: rule.span }] }),
    });
}
