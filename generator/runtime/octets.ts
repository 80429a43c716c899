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

/** One character for each octet, which is what the engines read. */
export function octetString(octets: Uint8Array): string {
  let text = "";
  for (let at = 0; at < octets.length; at += 4096) {
    text += Reflect.apply(String.fromCharCode, undefined, octets.subarray(at, at + 4096));
  }
  return text;
}
