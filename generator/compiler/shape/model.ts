import type { Rule } from "../../grammar/model.js";
import type { Span } from "../../grammar/syntax/source.js";
import type { Production } from "../terms/terms.js";
import type { Decoding, Repeats, ValueSetting } from "./values/model.js";

/** One field of a `components` setting: the text of some rules, a nested object, or which alternative matched. */
export type ComponentSetting =
  | string
  | readonly string[]
  | { readonly rules: string | readonly string[]; readonly fields: ComponentFields }
  | { readonly resultOf: string | readonly string[]; readonly repeats?: Repeats | undefined }
  | { readonly kindOf: string | readonly string[] };

export interface ComponentFields {
  readonly [key: string]: ComponentSetting;
}

export interface ShapeSettings {
  /** By rule, the fields of its result in place of those that the grammar implies, `"text"` for none, or a rule to take them from. */
  readonly components?: Readonly<Record<string, ComponentFields | string>> | undefined;
  /** By rule, the name to use in generated code. */
  readonly names?: Readonly<Record<string, string>> | undefined;
  /** Gives every value its `start` and `end`. */
  readonly positions?: boolean | undefined;
  /** Text is octets. */
  readonly octets?: boolean | undefined;
  /** By rule, the built-in conversions that give its value. */
  readonly values?: Readonly<Record<string, ValueSetting>> | undefined;
  /** The rules that have a converter. */
  readonly converted?: readonly (string | Rule)[] | undefined;
  /** Those of them whose converter is `{ decode, encode }`. */
  readonly twoWay?: readonly (string | Rule)[] | undefined;
  /** The rules that `parse` accepts and `format` never writes. */
  readonly parseOnly?: readonly string[] | undefined;
  /** Where a setting stands in the config, for errors. */
  readonly spanOfSetting?: ((...path: string[]) => Span | undefined) | undefined;
}

export type Shape = TextShape | LabelShape | ObjectShape | ConvertedShape;

export interface TextShape {
  readonly kind: "text";
  /** All that it can be, where that is a few fixed texts. They make its type, and change nothing at run time. */
  readonly spellings?: readonly string[];
  /** Set if the value is what built-in conversions make of the text. They have no effects, but may refuse it. */
  readonly decoding?: Decoding;
}

/** A constant. */
export interface LabelShape {
  readonly kind: "label";
  readonly label: string;
}

/** What the rule's converter makes of the inner value. A rule that renames a converted one has such an inner value too. */
export interface ConvertedShape {
  readonly kind: "converted";
  readonly rule: Rule;
  readonly inner: Shape;
  /** Whether `format` can undo it. */
  readonly isTwoWay: boolean;
}

export const TEXT: TextShape = { kind: "text" };

/** What is read from the input, before any converter sees it. */
export const unconverted = (shape: Shape): Exclude<Shape, ConvertedShape> =>
  shape.kind === "converted" ? unconverted(shape.inner) : shape;

/** The converters that `format` undoes to get from a value to what is read, the outermost first. */
export const twoWayConverters = (shape: Shape): ConvertedShape[] =>
  shape.kind === "converted" ? [...(shape.isTwoWay ? [shape] : []), ...twoWayConverters(shape.inner)] : [];

export interface ObjectShape {
  readonly kind: "object";
  /** The rule that it is the result of, or that it lies within. */
  readonly rule: Rule;
  /** The keys that lead to it from the rule's result. */
  readonly path: readonly string[];
  /** An object from the `components` setting has only what the setting lists. */
  readonly hasText: boolean;
  readonly fields: Field[];
  /** Several make a union, told apart by `kind`. Every match of a union passes a capture that decides which. */
  readonly variants: Variant[];
  /** Set if its fields make some other value, and the object itself is never made. */
  readonly form: Form | undefined;
}

export type Form =
  /** A `Map`, from the fields `key` and `value` as they come. `key` is optional if it can be empty, and `value` if a key can lack one. */
  | { readonly kind: "map"; readonly repeats: Repeats }
  /** An array of the values of its one field. */
  | { readonly kind: "list" }
  /** The value of its one field, which each alternative of a text gives in its own way. */
  | { readonly kind: "alternatives" };

export interface Field {
  readonly key: string;
  /** Its index among the object's fields. */
  readonly order: number;
  /** Where the runtime keeps its value while the object is open. */
  readonly slot: number;
  /** What the value can be. */
  readonly shapes: Set<Shape>;
  isArray: boolean;
  /** Set if its rules can match more than once, and it holds one value all the same. */
  repeats?: Exclude<Repeats, "all"> | undefined;
}

export interface Variant {
  /** Undefined for the one variant of an object that is no union. */
  readonly kind: string | undefined;
  readonly members: { readonly field: Field; readonly optional: boolean }[];
}

/**
 * A place in the grammar where a value comes from, or a variant is decided, or both. Its index is the tag that opens
 * it, and it is always the term `sequence([tag, inner, CLOSE])`. Captures within it belong to its value if that is an
 * object, converted or not, and otherwise to the object around it.
 */
export interface Capture {
  readonly shape: Shape;
  /** Undefined for a whole result, and for a capture that only decides. */
  readonly field: Field | undefined;
  /** The variant that passing this way makes of the object around it. */
  readonly decides: Variant | undefined;
}

/** The tag that closes the innermost capture. */
export const CLOSE = 0;

/** A start rule's result. */
export interface Result {
  readonly rule: Rule;
  readonly shape: Shape;
  /** The production whose tags give it. */
  readonly production: number;
  readonly capture: number;
}

export interface Shapes {
  readonly results: readonly Result[];
  readonly objects: readonly ObjectShape[];
  /** One for each converted rule that a result can hold. */
  readonly converted: readonly ConvertedShape[];
  readonly productions: readonly Production[];
  readonly captures: readonly Capture[];
  readonly parseOnly: ReadonlySet<Rule>;
}
