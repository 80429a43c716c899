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
  const values = fields.flatMap(({ key }) => (Object.hasOwn(value, key) ? (value[key] ?? []) : []));
  const nests = values.some((one) => typeof one === "object" && !(one instanceof Uint8Array));
  const isNeeded = hasLooseText && (!nests || (value.text as string).length <= LONGEST_REPEATED);
  if (values.length && !isNeeded) value.text = undefined;
};

/** A result as one line of JSON. It keeps its own stack, since results can be deep. */
export function resultAsJson(result: unknown, withPositions: boolean): string {
  let json = "";
  /** Pairs of text to write and a value to write after it. */
  const pending: unknown[] = ["", result];
  while (pending.length) {
    const value = pending.pop();
    json += pending.pop();
    if (value === undefined) continue;
    if (typeof value !== "object" || value instanceof Uint8Array) {
      json += toJson(value instanceof Uint8Array ? fromOctets(value) : value);
    } else if (Array.isArray(value)) {
      json += "[";
      pending.push("]", undefined);
      for (let index = value.length - 1; index >= 0; index--) pending.push(index ? "," : "", value[index]);
    } else {
      const object = value as Record<string, unknown>;
      const keys = Object.keys(object).filter(
        (key) => object[key] !== undefined && (withPositions || typeof object[key] !== "number"),
      );
      json += "{";
      pending.push("}", undefined);
      for (let index = keys.length - 1; index >= 0; index--) {
        pending.push(`${index ? "," : ""}"${keys[index]}":`, object[keys[index]!]);
      }
    }
  }
  return json;
}
