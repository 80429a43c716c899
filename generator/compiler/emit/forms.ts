import type { Assignment } from "../builders/model.js";
import type { Field, ObjectShape } from "../shape/model.js";
import { quote } from "./escape.js";
import { fieldType, spellingsOf } from "./types.js";
import type { Emitter } from "./values.js";

type Statement =
  | { readonly code: string; readonly asserted?: string }
  | { readonly variable: { readonly name: string; readonly type: string; readonly isAssigned?: boolean } };

/** The statements of a builder whose object has a form. They use the variables `list`, `map`, `key` and `value`. */
export interface FormCode {
  readonly opening: readonly Statement[];
  /** Takes a field's value, given code for it and for where it starts. */
  store(assignment: Pick<Assignment, "field" | "shape">, start: string, value: string): Statement[];
  readonly closing: readonly Statement[];
}

export function describeForm({ program, naming, runtime }: Emitter, object: ObjectShape): FormCode | undefined {
  const { form, fields, variants } = object;
  if (!form) return undefined;
  const typeOf = ({ shapes }: Field): string => fieldType(program, naming, { shapes, isArray: false }, false);
  if (form.kind === "alternatives") {
    const type = typeOf(fields[0]!);
    return {
      opening: [{ variable: { name: "value", type, isAssigned: true } }],
      store: ({ shape }, _, value) => [
        { code: `value = ${value}`, ...(spellingsOf(program, shape) && { asserted: type }) },
      ],
      closing: [{ code: "return value" }],
    };
  }
  if (form.kind === "list") {
    const type = fieldType(program, naming, fields[0]!, false);
    return {
      opening: [{ variable: { name: "list", type: `${type} | undefined` } }],
      store: ({ shape }, _, value) => [
        {
          code: `list = ${runtime.use("append")}(list, ${value})`,
          ...(spellingsOf(program, shape) && { asserted: type }),
        },
      ],
      closing: [{ code: "return list ?? []" }],
    };
  }

  const keep = form.repeats === "first" ? "keepFirst" : form.repeats === "all" && "keepAll";
  const add = (value: string): string => (keep ? `${runtime.use(keep)}(map, key, ${value})` : `map.set(key, ${value})`);
  // Where a value can be missing, `key` holds a key only until its entry has been added.
  const isOptional = variants[0]!.members[1]!.optional;
  const addLoneKey = isOptional ? [{ code: `if (key !== undefined) ${add("undefined")}` }] : [];
  const checked = (start: string, key: string): string =>
    form.repeats === "refuse"
      ? `${runtime.use("unrepeatedKey")}(map, ${quote(object.rule.name)}, ${start}, ${key})`
      : key;
  return {
    opening: [
      { code: `const map = new ${runtime.use("Map")}()` },
      { variable: { name: "key", type: `${typeOf(fields[0]!)} | undefined` } },
    ],
    store: ({ field }, start, value) =>
      field === fields[0]
        ? [...addLoneKey, { code: `key = ${checked(start, value)}` }]
        : [{ code: add(value) }, ...(isOptional ? [{ code: "key = undefined" }] : [])],
    closing: [...addLoneKey, { code: "return map" }],
  };
}
