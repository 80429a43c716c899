import { isUtf8 } from "node:buffer";
import type { Refiner } from "../../compile/parser.js";
import { toJson } from "../terminal.js";

/** Octets are shown as text where they are that, and otherwise as numbers. */
const fromOctets = (octets: Uint8Array): string | number[] =>
  isUtf8(octets) ? Buffer.from(octets).toString() : [...octets];

/** An object's text holds all that is inside it, so in deep results only a short one can be repeated. */
const LONGEST_REPEATED = 1000;

/** Leaves an object its text only where its fields do not say all that it matched. */
export const dropCoveredText: Refiner = (value, { fields, hasLooseText }) => {
  let [holds, nests] = [false, false];
  for (const { key } of fields) {
    const field = Object.hasOwn(value, key) ? value[key] : undefined;
    const first = Array.isArray(field) ? field[0] : field;
    holds ||= first !== undefined;
    nests ||= typeof first === "object" && !(first instanceof Uint8Array);
  }
  const isNeeded = hasLooseText && (!nests || (value.text as string).length <= LONGEST_REPEATED);
  if (holds && !isNeeded) value.text = undefined;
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
