import type { ConditionFields, ConditionInput, LdapFilterFields } from "./parser.js";

/** Octets that are not UTF-8, such as those of a GUID, stay octets. */
export type Assertion = string | Uint8Array;

export type Node =
  | { type: "and" | "or"; filters: Node[] }
  | { type: "not"; filter: Node }
  | { type: "present"; attribute: string }
  | { type: "equal" | "approx" | "greaterOrEqual" | "lessOrEqual"; attribute: string; value: Assertion }
  | { type: "substrings"; attribute: string; initial: Assertion; any: Assertion[]; final: Assertion }
  | { type: "extensible"; attribute?: string | undefined; dn?: boolean; rule?: string | undefined; value: Assertion };

const TYPES = { "=": "equal", "~=": "approx", ">=": "greaterOrEqual", "<=": "lessOrEqual" } as const;
const OPERATORS = { equal: undefined, approx: "~=", greaterOrEqual: ">=", lessOrEqual: "<=" };

const escaped = (octet: number): string => `\\${octet.toString(16).padStart(2, "0")}`;

export const value = {
  decode(text: string): Assertion {
    if (!text.includes("\\")) return text;
    const encoded = encodeURIComponent(text).replace(/%5C/g, "%");
    try {
      return decodeURIComponent(encoded);
    } catch {
      const octets: string[] = encoded.match(/%..|./g) ?? [];
      return Uint8Array.from(octets, (octet) =>
        octet.length > 1 ? Number.parseInt(octet.slice(1), 16) : octet.charCodeAt(0),
      );
    }
  },
  encode: (value: Assertion): string =>
    value instanceof Uint8Array
      ? Array.from(value, escaped).join("")
      : value.replace(/[()*\\]|[^ -~\u0080-\uffff]/g, (character) => escaped(character.charCodeAt(0))),
};

function toNode(fields: ConditionFields): Node {
  if (fields.kind === "negation") return { type: "not", filter: fields.negation.filter };
  if (fields.kind === "junction")
    return { type: fields.junction.connective === "&" ? "and" : "or", filters: fields.junction.filters };
  if (fields.kind === "extensible")
    return { type: "extensible", ...fields.extensible, dn: fields.extensible.dn !== undefined };
  const { attribute, operator = "=", values } = fields.comparison;
  const [initial, final] = [values[0]!, values[values.length - 1]!];
  if (values.length === 1) return { type: TYPES[operator as keyof typeof TYPES], attribute, value: initial };
  if (values.length === 2 && initial === "" && final === "") return { type: "present", attribute };
  return { type: "substrings", attribute, initial, any: values.slice(1, -1), final };
}

function toFields(node: Node): ConditionInput {
  const comparison = (attribute: string, values: Assertion[], operator?: string): ConditionInput => ({
    kind: "comparison",
    comparison: { attribute, operator, values },
  });
  switch (node.type) {
    case "and":
    case "or":
      return { kind: "junction", junction: { connective: node.type === "and" ? "&" : "|", filters: node.filters } };
    case "not":
      return { kind: "negation", negation: { filter: node.filter } };
    case "extensible":
      return {
        kind: "extensible",
        extensible: { attribute: node.attribute, dn: node.dn ? ":dn" : undefined, rule: node.rule, value: node.value },
      };
    case "present":
      return comparison(node.attribute, ["", ""]);
    case "substrings":
      if (node.initial.length + node.any.length + node.final.length === 0)
        throw new RangeError("no substring is given");
      return comparison(node.attribute, [node.initial, ...node.any, node.final]);
    default:
      if (!Object.keys(OPERATORS).includes(node.type)) throw new TypeError("there is no such type of filter");
      return comparison(node.attribute, [node.value], OPERATORS[node.type]);
  }
}

export const condition: { decode(fields: ConditionFields): Node; encode(node: Node): ConditionInput } = {
  decode: toNode,
  encode: toFields,
};

export const ldapFilter = {
  decode: ({ root }: LdapFilterFields): Node => root,
  encode: (root: Node): LdapFilterFields => ({ root }),
};
