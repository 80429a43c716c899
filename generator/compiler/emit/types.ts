import type { Rule } from "../../grammar/model.js";
import type { ShapedModule } from "../compile/program.js";
import { converterName } from "../shape/infer.js";
import type { Field, ObjectShape, Shape, Variant } from "../shape/model.js";
import type { Decoding } from "../shape/values/model.js";
import { fencedAbnf, propertyKey, quote } from "./escape.js";
import type { Naming } from "./naming.js";

export interface MemberView {
  readonly key: string;
  readonly type: string;
}

export interface TypeView {
  readonly name: string;
  readonly doc: readonly string[];
  /** An alias, an interface or a union: exactly one is set. */
  readonly alias?: string;
  readonly members?: readonly MemberView[];
  readonly variants?: readonly (readonly MemberView[])[];
}

/** The keys of an object that are not fields. */
export function builtInKeys({ settings }: ShapedModule, object: ObjectShape): ("kind" | "text" | "start" | "end")[] {
  return [
    ...(object.variants.length > 1 ? (["kind"] as const) : []),
    ...(object.hasText ? (["text"] as const) : []),
    ...(settings.positions ? (["start", "end"] as const) : []),
  ];
}

export const kindLiteral = ({ kind }: Variant): string => quote(kind ?? "");

const textType = ({ settings }: ShapedModule): string => (settings.octets ? "Uint8Array" : "string");

export function decodedType(program: ShapedModule, { gives }: Decoding): string {
  return { text: textType(program), string: "string", number: "number", bytes: "Uint8Array" }[gives];
}

function shapeType(program: ShapedModule, naming: Naming, shape: Shape): string {
  if (shape.kind === "object") return naming.ofObject(shape);
  if (shape.kind === "converted") return naming.ofRule(shape.rule);
  if (shape.kind === "label") return quote(shape.label);
  if (shape.decoding) return decodedType(program, shape.decoding);
  return spellingsOf(program, shape)?.map(quote).join(" | ") ?? (naming.span || textType(program));
}

/** The spellings that a value is typed as. Code reads it as a string, so it has to assert that type. */
export function spellingsOf({ settings }: ShapedModule, shape: Shape): readonly string[] | undefined {
  return shape.kind === "text" && !settings.positions && !settings.octets ? shape.spellings : undefined;
}

export function fieldType(
  program: ShapedModule,
  naming: Naming,
  { shapes, isArray }: Pick<Field, "shapes" | "isArray">,
  optional: boolean,
): string {
  const typesOf = (shape: Shape): string[] =>
    spellingsOf(program, shape)?.map(quote) ?? [shapeType(program, naming, shape)];
  const all = [...new Set([...shapes].flatMap(typesOf))];
  // `string` takes in any spelling.
  const spelled = new Set([...shapes].flatMap((shape) => spellingsOf(program, shape)?.map(quote) ?? []));
  const types = all.includes("string") ? all.filter((type) => !spelled.has(type)) : all;
  if (isArray) return types.length > 1 ? `(${types.join(" | ")})[]` : `${types[0]}[]`;
  return [...types, ...(optional ? ["undefined"] : [])].join(" | ");
}

/** The type of an object that has a form, given the type of one value of a field. */
export function formType(
  { form, variants }: ObjectShape,
  typeOf: (field: Field, optional: boolean) => string,
  map: string,
): string {
  const [key, value] = variants[0]!.members.map(({ field, optional }, index) => typeOf(field, optional && index > 0));
  const arrayOf = (type: string): string =>
    `${map.includes("Readonly") ? "readonly " : ""}${/^\w+$/.test(type) ? type : `(${type})`}[]`;
  if (form?.kind !== "map") return form?.kind === "list" ? arrayOf(key!) : key!;
  return `${map}<${key}, ${form.repeats === "all" ? arrayOf(value!) : value}>`;
}

/** A rule's type can hide a global one. */
export const globalType = ({ types }: Naming, name: string): string => (types.has(name) ? `globalThis.${name}` : name);

export function describeTypes(program: ShapedModule, naming: Naming): TypeView[] {
  const { grammar, settings, shapes } = program;
  const text = textType(program);
  const position = ["start", "end"].map((key) => ({ key, type: "number" }));

  const typeOf = (shape: Shape): string => shapeType(program, naming, shape);
  const membersOf = (object: ObjectShape, variant: Variant): MemberView[] => [
    ...builtInKeys(program, object).map((key) => ({
      key,
      type: { kind: kindLiteral(variant), text, start: "number", end: "number" }[key],
    })),
    ...variant.members.map(({ field, optional }) => ({
      key: propertyKey(field.key),
      type: fieldType(program, naming, field, optional),
    })),
  ];

  const alias = (name: string, rule: Rule, type: string, ...about: string[]): TypeView[] =>
    name === type ? [] : [{ name, doc: [...about, ...fencedAbnf(rule.abnf)], alias: type }];
  const aliases = shapes.results.flatMap(({ rule, shape }) => alias(naming.ofRule(rule), rule, typeOf(shape)));
  const conversions = shapes.converted.flatMap(({ rule, inner, isTwoWay }) => {
    const converter = converterName(grammar, rule, settings);
    return [
      ...alias(naming.ofRule(rule), rule, `ReturnType<typeof converters.${converter}${isTwoWay ? ".decode" : ""}>`),
      ...alias(naming.ofArgument(rule), rule, typeOf(inner), `What the converter \`${converter}\` is given.`),
    ];
  });
  const objects = shapes.objects.map((object) => {
    const variants = object.variants.map((variant) => membersOf(object, variant));
    const doc = [
      ...(object.path.length ? [`A part of \`${object.rule.name}\`.`] : []),
      ...fencedAbnf(object.rule.abnf),
    ];
    if (object.form) {
      const one = ({ shapes }: Field, optional: boolean): string =>
        fieldType(program, naming, { shapes, isArray: false }, optional);
      return { name: naming.ofObject(object), doc, alias: formType(object, one, globalType(naming, "Map")) };
    }
    return {
      name: naming.ofObject(object),
      doc,
      ...(variants.length > 1 ? { variants } : { members: variants[0] ?? [] }),
    };
  });
  const span = {
    name: naming.span,
    doc: ["Text, and where it stands in the input."],
    members: [{ key: "text", type: text }, ...position],
  };
  return [...aliases, ...conversions, ...objects, ...(naming.span ? [span] : [])];
}
