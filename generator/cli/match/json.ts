import { isUtf8 } from "node:buffer";
import { toJson } from "../terminal.js";

/** Octets are shown as text where they are that, and otherwise as numbers. */
const fromOctets = (octets: Uint8Array): string | number[] =>
  isUtf8(octets) ? Buffer.from(octets).toString() : [...octets];

const isEmptyArray = (value: unknown): boolean => Array.isArray(value) && value.length === 0;

/** A result as one line of JSON, with text at the leaves only. It keeps its own stack, since results can be deep. */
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
      const isLeaf = keys.every(
        (key) => key === "text" || typeof object[key] === "number" || isEmptyArray(object[key]),
      );
      const shown = isLeaf ? keys : keys.filter((key) => key !== "text");
      json += "{";
      pending.push("}", undefined);
      for (let index = shown.length - 1; index >= 0; index--) {
        pending.push(`${index ? "," : ""}"${shown[index]}":`, object[shown[index]!]);
      }
    }
  }
  return json;
}
