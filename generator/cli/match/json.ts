import { isUtf8 } from "node:buffer";
import type { Refiner } from "../../compile/parser.js";
import { toJson } from "../terminal.js";

/** Octets are shown as text where they are that, and otherwise as numbers. */
const fromOctets = (octets: Uint8Array): string | number[] =>
  isUtf8(octets) ? Buffer.from(octets).toString() : [...octets];

/** Leaves an object its text only where it has nothing else to show. */
export const dropCoveredText: Refiner = (value, { fields, variants, hasText }) => {
  const holds = ({ key }: { key: string }): boolean => {
    const field = Object.hasOwn(value, key) ? value[key] : undefined;
    return (Array.isArray(field) ? field[0] : field) !== undefined;
  };
  if (hasText && (variants.length > 1 || fields.some(holds))) value.text = undefined;
};

/** A result as one line of JSON. */
export function resultAsJson(result: unknown, hasOctets: boolean): string {
  try {
    if (!hasOctets) return toJson(result);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return writeAnyDepth(result);
}

/** `JSON.stringify` is much faster, but recurses and knows nothing of octets. */
function writeAnyDepth(result: unknown): string {
  let json = "";
  /** Pairs of text to write and a value to write after it. */
  const pending: unknown[] = ["", result];
  while (pending.length) {
    const value = pending.pop();
    json += pending.pop();
    if (value === undefined) continue;
    if (typeof value !== "object" || value instanceof Uint8Array) {
      json += toJson(value instanceof Uint8Array ? fromOctets(value) : value);
      continue;
    }
    const isArray = Array.isArray(value);
    const entries = Object.entries(value!).filter(([, field]) => field !== undefined);
    json += isArray ? "[" : "{";
    pending.push(isArray ? "]" : "}", undefined);
    for (let index = entries.length - 1; index >= 0; index--) {
      const [key, field] = entries[index]!;
      pending.push(`${index ? "," : ""}${isArray ? "" : `"${key}":`}`, field);
    }
  }
  return json;
}
