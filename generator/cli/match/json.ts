import { printedForm } from "../../tools/cases/printed.js";
import { toJson } from "../terminal.js";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && !(value instanceof Uint8Array);

/** Leaves each object of a result its text only where it has nothing else to show. */
export function dropCoveredText(result: unknown): unknown {
  const pending = isObject(result) ? [result] : [];
  for (let object = pending.pop(); object; object = pending.pop()) {
    if (object instanceof Map) {
      for (const member of object.values())
        for (const value of [member].flat()) if (isObject(value)) pending.push(value);
      continue;
    }
    let showsMore = false;
    for (const key in object) {
      const member = object[key];
      const values = Array.isArray(member) ? member : [member];
      showsMore ||=
        key !== "text" &&
        values[0] !== undefined &&
        !(typeof member === "number" && (key === "start" || key === "end"));
      for (const value of values) if (isObject(value)) pending.push(value);
    }
    if (showsMore) object.text = undefined;
  }
  return result;
}

/** A result as one line of JSON. A map is an object, in which a key with no value has `null`. */
export function resultAsJson(result: unknown, mayHoldOctetsOrMaps: boolean): string {
  try {
    if (!mayHoldOctetsOrMaps) return toJson(result);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return writeAnyDepth(result);
}

/** `JSON.stringify` is much faster, but recurses and knows nothing of octets, maps and what converters give. */
function writeAnyDepth(result: unknown): string {
  let json = "";
  /** Pairs of text to write and a value to write after it. */
  const pending: unknown[] = ["", result];
  while (pending.length) {
    const value = pending.pop();
    json += pending.pop();
    if (value === undefined) continue;
    const form = printedForm(value);
    if (typeof form !== "object" || form === null) {
      json += toJson(form);
      continue;
    }
    const isArray = Array.isArray(form);
    const entries = [...form.entries()];
    json += isArray ? "[" : "{";
    pending.push(isArray ? "]" : "}", undefined);
    for (let index = entries.length - 1; index >= 0; index--) {
      const [key, field] = entries[index]!;
      pending.push(`${index ? "," : ""}${isArray ? "" : `${toJson(String(key))}:`}`, field ?? null);
    }
  }
  return json;
}
