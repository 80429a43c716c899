import type { Cursor } from "./cursor.js";

export function holdsOctets(input: unknown): input is string | Uint8Array {
  // `instanceof` would refuse the arrays of another realm, such as a test runner's.
  return (
    typeof input === "string" || (ArrayBuffer.isView(input) && Reflect.get(input, Symbol.toStringTag) === "Uint8Array")
  );
}

export function toOctets(input: string | Uint8Array): Uint8Array {
  if (!holdsOctets(input)) throw new TypeError("Expected a Uint8Array or a string");
  return typeof input === "string" ? new TextEncoder().encode(input) : input;
}

/** The most arguments that one call is given. */
const OCTETS_AT_ONCE = 4096;

/** One character for each octet, which is what the engines read. */
export function octetString(octets: Uint8Array): string {
  let text = "";
  for (let at = 0; at < octets.length; at += OCTETS_AT_ONCE) {
    text += Reflect.apply(String.fromCharCode, undefined, octets.subarray(at, at + OCTETS_AT_ONCE));
  }
  return text;
}

/** The inverse of `octetString`. */
export function octetsOfString(text: string): Uint8Array {
  const octets = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) octets[at] = text.charCodeAt(at);
  return octets;
}

export function withOctets(cursor: Cursor, octets: Uint8Array): Cursor {
  cursor.octets = octets;
  return cursor;
}

/** The octets from the cursor to `end`, where the cursor then stands. */
export function octetsTo(cursor: Cursor, end: number): Uint8Array {
  const start = cursor.at;
  cursor.at = end;
  return octetsFrom(cursor, start);
}

/** The octets from `start` to the cursor. */
export function octetsFrom(cursor: Cursor, start: number): Uint8Array {
  return octetsOf(cursor, start, cursor.at);
}

export function octetsOf({ octets }: Cursor, start: number, end: number): Uint8Array {
  return octets!.subarray(start, end);
}
