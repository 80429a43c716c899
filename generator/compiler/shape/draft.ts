import type { Rule } from "../../grammar/model.js";
import type { Measures, Property } from "../terms/measure.js";
import { type Production, sequence, type Term } from "../terms/terms.js";
import {
  type Capture,
  CLOSE,
  type Field,
  type Form,
  type ObjectShape,
  type Shape,
  type ShapeSettings,
  TEXT,
} from "./model.js";
import type { Traits } from "./traits.js";

/** A shape, and the production whose tags give it. */
export interface Shaped {
  readonly shape: Shape;
  readonly production: number;
}

/** The shapes of a module while they are being worked out. */
export interface Draft extends Traits {
  readonly settings: ShapeSettings;
  readonly productions: Production[];
  readonly captures: Capture[];
  /** The slot that each key of a `components` setting last had. Objects that agree on it can share their tags. */
  readonly slots: Map<string, number>;
  readonly objects: ObjectShape[];
  /** Keys that every object with text has. */
  readonly builtInKeys: readonly string[];
  /** The names that a setting gives. */
  readonly names: ReadonlyMap<Rule, string>;
  resultOf(rule: Rule): Shaped;
  textOf(rule: Rule): Shape;
  /** Whether a rule has a conversion or a converter, or renames one that has. */
  isConverted(rule: Rule): boolean;
  /** Whether a rule that has one can match within a term. */
  readonly holdsConverted: Property<boolean>;
  /** Whether the grammar, and no setting, makes a rule a string. */
  isImpliedText(rule: Rule): boolean;
  /** Reserves a production now and writes its body later, so that rules can refer to each other to any depth. */
  produce(rule: Rule, body: () => Term): number;
  /** Runs once every production has its body. */
  afterwards(task: (measures: Measures) => void): void;
}

export const UNUSED_CAPTURE: Capture = { shape: TEXT, field: undefined, decides: undefined };

export function addObject(
  draft: Draft,
  rule: Rule,
  path: readonly string[],
  hasText: boolean,
  form?: Form,
): ObjectShape {
  const object: ObjectShape = { kind: "object", rule, path, hasText, fields: [], variants: [], form };
  draft.objects.push(object);
  return object;
}

export function addField(object: ObjectShape, key: string, slot: number = object.fields.length): Field {
  const field: Field = { key, order: object.fields.length, slot, shapes: new Set(), isArray: false };
  object.fields.push(field);
  return field;
}

/** Puts tags around a term, so that what it matches becomes a value of a field, or decides a variant. */
export function capture(draft: Draft, term: Term, effect: Partial<Capture>): Term {
  const made: Capture = { ...UNUSED_CAPTURE, ...effect };
  made.field?.shapes.add(made.shape);
  return sequence([{ kind: "tag", tag: draft.captures.push(made) - 1 }, term, { kind: "tag", tag: CLOSE }]);
}
