import type { ConjunctionFields, OperandFields, ScimFilterFields } from "./parser.js";

export type Scalar = string | number | boolean | null;

export interface AttributePath {
  schema?: string | undefined;
  attribute: string;
  subAttribute?: string | undefined;
}

export type Node =
  | { op: "and" | "or"; filters: Node[] }
  | { op: "not"; filter: Node }
  | { op: "[]"; path: AttributePath; filter: Node }
  | { op: "pr"; path: AttributePath }
  | { op: "eq" | "ne" | "co" | "sw" | "ew" | "gt" | "lt" | "ge" | "le"; path: AttributePath; value: Scalar };

interface Codec<Fields, Written = Fields> {
  decode(fields: Fields): Node;
  encode(node: Node): Written;
}

function finite(value: Scalar): Scalar {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("the number is not finite");
  return value;
}

export const literal = {
  decode: (text: string): Scalar =>
    text[0] === '"' && !text.includes("\\") ? text.slice(1, -1) : finite(JSON.parse(text)),
  encode: (value: Scalar): string => JSON.stringify(finite(value)),
};

/** A list of one is that one. */
export const scimFilter: Codec<ScimFilterFields> = {
  decode: ({ filters }) => (filters.length > 1 ? { op: "or", filters } : filters[0]!),
  encode: (node) => ({ filters: node.op === "or" ? node.filters : [node] }),
};

export const conjunction: Codec<ConjunctionFields> = {
  decode: ({ filters }) => (filters.length > 1 ? { op: "and", filters } : filters[0]!),
  encode: (node) => ({ filters: node.op === "and" ? node.filters : [node] }),
};

export const operand: Codec<OperandFields, Partial<OperandFields>> = {
  decode({ schema, attribute, subAttribute, op, value, negation, filter }) {
    if (attribute === undefined) return negation ? { op: "not", filter: filter! } : filter!;
    const path = { schema, attribute, subAttribute };
    if (op) return { op, path, value: value as Scalar };
    return filter ? { op: "[]", path, filter } : { op: "pr", path };
  },
  encode(node) {
    switch (node.op) {
      case "and":
      case "or":
        return { filter: node };
      case "not":
        return { negation: "not ", filter: node.filter };
      case "[]":
        if (!node.filter) throw new TypeError("the brackets have no filter");
        return { ...node.path, filter: node.filter };
      case "pr":
        return node.path;
      default:
        return { ...node.path, op: node.op, value: node.value };
    }
  },
};
