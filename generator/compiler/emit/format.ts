import type { Formatter } from "../compile/format.js";
import type { Program } from "../compile/program.js";
import { converterName } from "../shape/infer.js";
import {
  type Field,
  type ObjectShape,
  type Shape,
  twoWayConverters,
  unconverted,
  type Variant,
} from "../shape/model.js";
import { typeName } from "../shape/names.js";
import { isEmptiable } from "../writing/plan.js";
import { takesText } from "../writing/steps.js";
import { propertyKey, quote } from "./escape.js";
import type { Naming } from "./naming.js";
import type { TableWriter } from "./tables.js";
import {
  builtInKeys,
  decodedType,
  formType,
  globalType,
  kindLiteral,
  type MemberView,
  type TypeView,
} from "./types.js";
import type { Emitter } from "./values.js";

/** What the templates need to write a table for `format`, and the functions that use it. */
export function describeFormatter(emitter: Emitter, tables: TableWriter, { encoding, plan, recognizers }: Formatter) {
  const { program, naming, runtime } = emitter;
  const pieces = plan.pieces.map(({ name, expr, lineEnds }, index) => {
    const owner = `${expr.kind === "reference" ? typeName(name) : "Text"}Piece`;
    const recognizer = tables.add(recognizers[index]!, encoding, owner, "Recognizer");
    return {
      name: naming.constant(owner),
      quotedName: quote(name),
      lineEnds,
      accepts: `${runtime.use(recognizer.accepts)}(${recognizer.tables}, text)`,
    };
  });
  const conversions = plan.decodings.map((decoding) => ({
    name: naming.constant(`${typeName(decoding.rule.name)}Conversion`),
    takes: quote(decoding.gives),
    forms: emitter.formsOf(decoding),
    before: decoding.before && quote(decoding.before),
    after: decoding.after && quote(decoding.after),
    decode: emitter.decoderName(decoding),
  }));
  const undone = new Set(plan.steps.flatMap((step) => ("encode" in step ? step.encode! : [])));
  const encoders = program.shapes.converted
    .filter(({ rule }) => undone.has(rule.id))
    .map(({ rule, inner }) => ({
      id: rule.id,
      name: naming.constant(`encode${naming.ofRule(rule)}`),
      converter: converterName(program.grammar, rule, program.settings),
      type: naming.ofRule(rule),
      fields: inputType(program, naming, inner),
    }));
  const encodeCode = (ids: readonly number[]): string => {
    const names = ids.map((id) => encoders.find((encoder) => encoder.id === id)!.name);
    return names.length > 1 ? `/* @__PURE__ */ ${runtime.use("inTurn")}([${names.join(", ")}])` : names[0]!;
  };
  const properties = (record: object): { key: string; value: string }[] =>
    Object.entries(record).map(([key, value]) => {
      const named = key === "piece" ? pieces[value] : key === "conversion" ? conversions[value] : undefined;
      return { key, value: named?.name ?? (key === "encode" ? encodeCode(value) : literal(value)) };
    });
  return {
    name: naming.constant("fieldSteps"),
    pieces,
    conversions,
    encoders,
    steps: plan.steps.map(properties),
    objects: plan.objects.map((variants) => variants.map(properties)),
    positions: Boolean(program.settings.positions),
    endsLinesInCrlf: plan.endsLinesInCrlf,
    rules: [...plan.starts].map(([rule, start]) => ({
      name: naming.ofRule(rule),
      rule: rule.name,
      quotedRule: quote(rule.name),
      format: naming.constant(`format${naming.ofRule(rule)}`),
      formatting: naming.constant(`${naming.ofRule(rule)}Formatting`),
      fields: inputType(program, naming, program.shapes.results.find((result) => result.rule === rule)!.shape),
      start,
      whole: pieces[plan.wholes.get(rule) ?? -1]?.name,
    })),
  };
}

/** Plain data as source. */
function literal(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  return `{ ${Object.entries(value)
    .map(([key, member]) => `${key}: ${literal(member)}`)
    .join(", ")} }`;
}

const plainText = ({ settings }: Program): string => (settings.octets ? "string | Uint8Array" : "string");

function inputType(program: Program, naming: Naming, shape: Shape): string {
  const [converted] = twoWayConverters(shape);
  if (converted) {
    const converter = converterName(program.grammar, converted.rule, program.settings);
    return `${globalType(naming, "Parameters")}<typeof converters.${converter}.encode>[0]`;
  }
  const read = unconverted(shape);
  if (read.kind === "object") return naming.ofInput(read) + (takesText(read) ? ` | ${plainText(program)}` : "");
  if (read.kind === "text" && read.decoding) {
    return read.decoding.gives === "text" ? plainText(program) : decodedType(program, read.decoding);
  }
  if (read.kind === "label") return quote(read.label);
  return program.settings.positions ? `{ text: ${plainText(program)} }` : plainText(program);
}

/** The types that `format` takes: those of results, less the converters that go one way, with all that it can do without made optional. */
export function describeInputTypes(program: Program, naming: Naming): TypeView[] {
  if (!program.formatters.length) return [];
  const isDerived = (field: Field): boolean => program.formatters.some(({ plan }) => plan.derived.has(field));
  const typeOfOne = ({ shapes }: Field, optional = false): string => {
    const types = [...shapes].map((shape) => inputType(program, naming, shape));
    return [...new Set([...types, ...(optional ? ["undefined"] : [])])].join(" | ");
  };
  const membersOf = (object: ObjectShape, variant: Variant): MemberView[] => [
    ...builtInKeys(program, object).map((key) =>
      key === "kind"
        ? { key, type: kindLiteral(variant) }
        : { key: `${key}?`, type: key === "text" ? plainText(program) : "number" },
    ),
    ...variant.members.map(({ field, optional }) => {
      const one = typeOfOne(field);
      const type = field.isArray ? `readonly ${/^\w+$/.test(one) ? one : `(${one})`}[]` : one;
      const key = propertyKey(field.key);
      return optional || isDerived(field) || isEmptiable({ field, optional })
        ? { key: `${key}?`, type: `${type} | undefined` }
        : { key, type };
    }),
  ];
  return program.shapes.objects.map((object) => {
    const variants = object.variants.map((variant) => membersOf(object, variant));
    const [name, doc] = [naming.ofInput(object), [`\`${naming.ofObject(object)}\`, as \`format\` takes it.`]];
    if (object.form) return { name, doc, alias: formType(object, typeOfOne, globalType(naming, "ReadonlyMap")) };
    return {
      name,
      doc,
      ...(variants.length > 1 ? { variants } : { members: variants[0] ?? [] }),
    };
  });
}
