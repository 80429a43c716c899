import type { Grammar, Rule } from "../../grammar/model.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { FormatVariant } from "../../runtime/format/table.js";
import { octetsOfString } from "../../runtime/octets.js";
import { numberOf } from "../../support/maps.js";
import {
  type Field,
  type ObjectShape,
  type Result,
  type Shape,
  type Shapes,
  twoWayConverters,
  unconverted,
  type Variant,
} from "../shape/model.js";
import { findTraits } from "../shape/traits.js";
import type { Decoding } from "../shape/values/model.js";
import { measure } from "../terms/measure.js";
import { reference } from "../terms/terms.js";
import { findCounts } from "./counts.js";
import { findLineEnds } from "./lines.js";
import { type Piece, type PlannedStep, StepBuilder, type VariantSteps } from "./steps.js";

export interface WritingPlan {
  readonly steps: readonly PlannedStep[];
  /** The objects that steps write, each with its variants. */
  readonly objects: readonly (readonly FormatVariant[])[];
  readonly pieces: readonly Piece[];
  readonly decodings: readonly Decoding[];
  /** For each start rule, the step that takes its whole value. */
  readonly starts: ReadonlyMap<Rule, number>;
  /** For each start rule, the piece that its whole text has to match. Empty if parsing the text proves that. */
  readonly wholes: ReadonlyMap<Rule, number>;
  /** The counts, which may be left out. */
  readonly derived: ReadonlySet<Field>;
  readonly endsLinesInCrlf: boolean;
}

/** Works out how `format` turns these results into text. With `isUtf8`, the grammar's values are the bytes of UTF-8. */
export function planWriting(
  grammar: Grammar,
  shapes: Shapes,
  results: readonly Result[],
  isUtf8: boolean,
): WritingPlan {
  const measures = measure(shapes.productions);
  const traits = findTraits(grammar);
  const lineEndsOf = findLineEnds(traits, measures);
  const builder = new StepBuilder(traits, shapes, measures, lineEndsOf);
  const starts = new Map(results.map((result) => [result.rule, builder.buildWhole(result)]));
  const checked = shapes.parseOnly.size > 0 ? results : [];
  for (const { rule } of checked.filter(({ rule }) => measures.shortest(reference(rule.id)) === Infinity)) {
    const message = `"format" can write no "${rule.name}": each would need a rule of "parseOnly"`;
    fail({ code: "cannot-format", message, span: rule.span });
  }
  const wholes = new Map(checked.map(({ rule }) => [rule, builder.pieceOf(reference(rule.id))]));
  const objects: FormatVariant[][] = [];
  const derived = new Set<Field>();
  // Building an object's steps adds the objects within it to this list.
  for (const source of builder.sources) {
    const variants = source.object.variants.flatMap((variant) => {
      const built = builder.buildVariant(source, variant);
      if (!built) return [];
      const counts = findCounts(shapes, measures, variant, built.terms).map((count) =>
        isUtf8 ? { ...count, inBytes: true } : count,
      );
      for (const { key } of counts) derived.add(source.object.fields.find((field) => field.key === key)!);
      return { ...describeVariant(source.object, variant, built), ...(counts.length ? { counts } : {}) };
    });
    objects.push(variants);
  }
  const steps = isUtf8 ? builder.steps.map(decodeFiller) : builder.steps;
  return inReadingOrder({
    steps,
    objects,
    pieces: builder.pieces,
    decodings: [...builder.decodings.keys()],
    starts,
    wholes,
    derived,
    endsLinesInCrlf: !!lineEndsOf,
  });
}

function decodeFiller(step: PlannedStep): PlannedStep {
  const decode = (bytes: string): string => new TextDecoder("utf-8", { ignoreBOM: true }).decode(octetsOfString(bytes));
  return step.kind === "filler"
    ? { ...step, text: decode(step.text), ...(step.roomy && { roomy: decode(step.roomy) }) }
    : step;
}

/** Steps are built backwards, and some go unused. This numbers those in use as they would be followed. */
function inReadingOrder({ steps, objects, starts, ...rest }: WritingPlan): WritingPlan {
  const numbers = new Map([[0, 0]]);
  const pending = [...starts.values(), ...objects.flat().map(({ start }) => start)].reverse();
  for (let at = pending.pop(); at !== undefined; at = pending.pop()) {
    if (numbers.has(at)) continue;
    numberOf(numbers, at);
    const step = steps[at]!;
    pending.push(...(step.kind === "fork" ? step.options.toReversed() : "next" in step ? [step.next] : []));
  }
  const renumber = (at: number): number => numbers.get(at)!;
  return {
    steps: [...numbers.keys()].map((at) => {
      const step = steps[at]!;
      if (step.kind === "end") return step;
      return step.kind === "fork"
        ? { ...step, options: step.options.map(renumber) }
        : { ...step, next: renumber(step.next) };
    }),
    objects: objects.map((variants) => variants.map((variant) => ({ ...variant, start: renumber(variant.start) }))),
    ...rest,
    starts: new Map([...starts].map(([rule, start]) => [rule, renumber(start)])),
  };
}

/** Whether a member is always there, and is an object that needs no fields, as a list of parameters is. */
export function isEmptiable({ field, optional }: Variant["members"][number]): boolean {
  const [shape, ...others] = [...field.shapes].map(unconverted);
  if (optional || field.isArray || others.length || shape?.kind !== "object" || isEncoded(field)) return false;
  if (shape.form?.kind === "map") return shape.variants[0]!.members[0]!.optional;
  return shape.variants.length === 1 && shape.variants[0]!.members.every((member) => member.optional);
}

/** Whether a member is optional, and is a map that has an entry wherever it is there. */
function isAbsentIfEmpty({ field, optional }: Variant["members"][number]): boolean {
  const needsEntry = (shape: Shape): boolean =>
    shape.kind === "object" && shape.form?.kind === "map" && !shape.variants[0]!.members[0]!.optional;
  return optional && !field.isArray && [...field.shapes].every(needsEntry);
}

/** Whether some value of a field goes through a converter's `encode`. */
function isEncoded({ shapes }: Field): boolean {
  return [...shapes].some((shape) => {
    const read = unconverted(shape);
    const isAlternative = read.kind === "object" && read.form?.kind === "alternatives";
    return (
      twoWayConverters(shape).length > 0 ||
      (isAlternative && [...read.fields[0]!.shapes].some((one) => twoWayConverters(one).length > 0))
    );
  });
}

function describeVariant(object: ObjectShape, variant: Variant, { start, written }: VariantSteps): FormatVariant {
  const members = variant.members.map(({ field }) => field);
  const keysOf = (name: string, fields: readonly Field[]) =>
    fields.length ? { [name]: fields.map(({ key }) => key) } : {};
  const fields = members.filter((field) => written.has(field));
  const fieldsWhere = (holds: typeof isEmptiable): Field[] =>
    variant.members.filter((member) => written.has(member.field) && holds(member)).map(({ field }) => field);
  if (object.form?.kind === "list") return { start, fields: [], isList: true };
  if (object.form?.kind === "map")
    return { start, fields: [], map: object.form.repeats === "all" ? "lists" : "values" };
  for (const { key } of members.filter((field) => !written.has(field) && isEncoded(field))) {
    fail({
      code: "cannot-format",
      message: `"format" cannot check "${key}" of "${object.rule.name}": it has a converter, and lies within another component's text`,
      span: object.rule.span,
      hint: "keep only one of the two components",
    });
  }
  return {
    ...(object.variants.length > 1 ? { kind: variant.kind! } : {}),
    start,
    fields: fields.map(({ key }) => key),
    ...keysOf(
      "arrays",
      fields.filter(({ isArray }) => isArray),
    ),
    ...keysOf("emptiable", fieldsWhere(isEmptiable)),
    ...keysOf("absentIfEmpty", fieldsWhere(isAbsentIfEmpty)),
    ...keysOf(
      "nullable",
      fields.filter((field) => !field.isArray && isEncoded(field)),
    ),
    ...keysOf(
      "covered",
      members.filter((field) => !written.has(field)),
    ),
  };
}
