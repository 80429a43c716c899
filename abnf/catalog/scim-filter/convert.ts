import type { OperandFields } from "./parser.js";

export type Scalar = string | number | boolean | null;
export type AttributePath = { schema?: string | undefined; attribute: string; subAttribute?: string | undefined };

export type Node =
  | { op: "and" | "or"; filters: Node[] }
  | { op: "not"; filter: Node }
  | { op: "[]"; path: AttributePath; filter: Node }
  | { op: "pr"; path: AttributePath }
  | { op: "eq" | "ne" | "co" | "sw" | "ew" | "gt" | "lt" | "ge" | "le"; path: AttributePath; value: Scalar };

export const string = {
  decode: (text: string): Scalar => (text.includes("\\") ? JSON.parse(`"${text}"`) : text),
  encode(value: Scalar): string {
    if (typeof value !== "string") throw new TypeError("the value is no string");
    return JSON.stringify(value).slice(1, -1);
  },
};

export const literal = {
  decode(text: string): Scalar {
    const value = JSON.parse(text);
    if (Math.abs(value) === Infinity) throw new RangeError("the number is not finite");
    return value;
  },
  encode: (value: Scalar): string => (typeof value === "number" ? String(value) : JSON.stringify(value)),
};

const isJunction = (node: Node): node is Node & { op: "and" | "or" } => node.op === "and" || node.op === "or";

/** A list of one is that one. */
export const scimFilter = {
  decode: (filters: Node[]): Node => (filters.length > 1 ? { op: "or", filters } : filters[0]!),
  encode: (node: Node): Node[] => (node.op === "or" ? node.filters : [node]),
};

export const conjunction = {
  decode: (filters: Node[]): Node => (filters.length > 1 ? { op: "and", filters } : filters[0]!),
  encode: (node: Node): Node[] => (node.op === "and" ? node.filters : [node]),
};

export const operand: { decode(fields: OperandFields): Node; encode(node: Node): Partial<OperandFields> } = {
  decode({ schema, attribute, subAttribute, op, value, negation, filter }) {
    if (attribute === undefined) return negation ? { op: "not", filter: filter! } : filter!;
    const path = { schema, attribute, subAttribute };
    if (op) return { op, path, value: value as Scalar };
    return filter ? { op: "[]", path, filter } : { op: "pr", path };
  },
  encode(node) {
    if (node.op === "not") return { negation: "not ", filter: node.filter };
    if (isJunction(node)) return { filter: node };
    if (node.op === "pr") return node.path;
    if (node.op !== "[]") return { ...node.path, op: node.op, value: node.value };
    if (!node.filter) throw new TypeError("the brackets have no filter");
    return { ...node.path, filter: node.filter };
  },
};
