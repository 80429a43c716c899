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

const isEmpty = ({ length }: Assertion): boolean => length === 0;
const escaped = (octet: number): string => `\\${octet.toString(16).padStart(2, "0")}`;

export const value = {
  decode(text: string): Assertion {
    if (!text.includes("\\")) return text;
    const encoded = encodeURIComponent(text).replace(/%5C/g, "%");
    try {
      return decodeURIComponent(encoded);
    } catch {
      const octets: string[] = encoded.match(/%..|./g) ?? [];
      return Uint8Array.from(octets, (one) => (one.length > 1 ? Number.parseInt(one.slice(1), 16) : one.charCodeAt(0)));
    }
  },
  encode: (value: Assertion): string =>
    value instanceof Uint8Array
      ? Array.from(value, escaped).join("")
      : value.replace(/[()*\\]|[^ -~\u0080-\uffff]/g, (character) => escaped(character.charCodeAt(0))),
};

export const condition: { decode(fields: ConditionFields): Node; encode(node: Node): ConditionInput } = {
  decode({ type, filters, attribute = "", dn, rule, value = "", pieces }) {
    if (type === "and" || type === "or") return { type, filters };
    if (type === "not") return { type, filter: filters[0]! };
    if (type === "extensible") return { type, attribute: attribute || undefined, dn: dn !== undefined, rule, value };
    if (!pieces) return { type, attribute, value };
    const final = pieces.pop()!;
    if (value === "" && pieces.length === 0 && final === "") return { type: "present", attribute };
    return { type: "substrings", attribute, initial: value, any: pieces, final };
  },
  encode(node) {
    if (node.type === "not") return { type: "not", filters: [node.filter] };
    if (node.type === "extensible") return { ...node, dn: node.dn ? ":dn" : undefined };
    if (node.type === "present") return { ...node, type: "equal", value: "", pieces: [""] };
    if (node.type !== "substrings") return node;
    const { attribute, initial, any, final } = node;
    // A search word that was left blank must not find every entry.
    if (any.some(isEmpty) || [initial, ...any, final].every(isEmpty)) throw new RangeError("a substring is empty");
    return { type: "equal", attribute, value: initial, pieces: [...any, final] };
  },
};

export const ldapFilter = {
  decode: ({ root }: LdapFilterFields): Node => root,
  encode: (root: Node): LdapFilterFields => ({ root }),
};
