import type { Shortcut } from "../automata/shortcut.js";
import type { Program } from "../compile/program.js";
import type { Field, ObjectShape } from "../shape/model.js";
import { append } from "../support/maps.js";
import type { Construction } from "../tables/results.js";
import { propertyKey, quote } from "./escape.js";
import type { Naming } from "./naming.js";
import { builtInKeys, kindLiteral } from "./types.js";

/** A property of an object literal. Without a value it is shorthand. */
interface PropertyView {
  readonly key: string;
  readonly value?: string;
}

export interface BuilderView {
  readonly parameters?: string;
  readonly type?: string;
  readonly properties?: readonly PropertyView[];
  readonly label?: string;
}

/** One object literal for each variant, so that every store in it is monomorphic. */
export function describeBuilder(program: Program, naming: Naming, construction: Construction): BuilderView {
  if (construction.kind === "label") return { label: quote(construction.label) };
  if (construction.kind === "span") {
    return {
      parameters: "text, _, start, end",
      type: naming.span,
      properties: [{ key: "text" }, { key: "start" }, { key: "end" }],
    };
  }
  const { object, variant } = construction;
  const builtIn = builtInKeys(program, object);
  const parameters = [
    object.hasText ? "text" : "_",
    variant.members.length ? "fields" : "_fields",
    ...(program.settings.positions ? ["start", "end"] : []),
  ];
  return {
    parameters: parameters.join(", "),
    type: naming.ofObject(object),
    properties: [
      ...builtIn.map((key) => (key === "kind" ? { key, value: kindLiteral(variant) } : { key })),
      ...variant.members.map(({ field }) => ({
        key: propertyKey(field.key),
        value: `fields[${field.slot}]${field.isArray ? " ?? []" : ""}`,
      })),
    ],
  };
}

/** The same object as the builder makes, from the groups of a shortcut's match. */
export function describeShortcutResult(
  { shapes }: Program,
  object: ObjectShape,
  { groups }: Shortcut,
  match: string,
): PropertyView[] {
  const sourceOf = (field: Field): string => {
    const byShape = new Map<string | undefined, string[]>();
    for (const [index, captures] of groups.entries()) {
      for (const { shape, field: target } of captures.map((tag) => shapes.captures[tag]!)) {
        if (target?.slot === field.slot) {
          append(byShape, shape.kind === "label" ? shape.label : undefined, `${match}[${index + 1}]`);
        }
      }
    }
    const labels = [...byShape].map(([label, sources]) => {
      const text = sources.join(" ?? ");
      return label === undefined ? text : `${sources.length > 1 ? `(${text})` : text} !== undefined ? ${quote(label)}`;
    });
    return [...labels, ...(byShape.has(undefined) ? [] : ["undefined"])].join(" : ");
  };
  return [
    ...(object.hasText ? [{ key: "text", value: "input" }] : []),
    ...object.variants[0]!.members.map(({ field }) => ({ key: propertyKey(field.key), value: sourceOf(field) })),
  ];
}
