import { octetString } from "../octets.js";
import { codeAt, textAt } from "../strings.js";

/** By character, its six bits in either alphabet of RFC 4648, or -1. */
const SEXTETS: Int8Array = /* @__PURE__ */ Int8Array.from({ length: 0x80 }, (_, code) => {
  const char = String.fromCharCode(code).replace("-", "+").replace("_", "/");
  return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".indexOf(char);
});

/** Blanks are passed over. Padding may be missing, but not misplaced or too long. */
export function base64At(input: string, start: number, end: number): Uint8Array | undefined {
  let last = end;
  while (last > start && codeAt(input, last - 1) === 0x3d) last--;
  const bytes = new Uint8Array(Math.floor(((last - start) * 3) / 4));
  let length = 0;
  let bits = 0;
  let spare = 0;
  for (let at = start; at < last; at++) {
    const sextet = SEXTETS[codeAt(input, at)] ?? -1;
    if (sextet < 0) return base64AmongBlanks(textAt(input, start, end));
    bits = (bits << 6) | sextet;
    spare += 6;
    if (spare >= 8) {
      spare -= 8;
      bytes[length++] = bits >> spare;
    }
  }
  // Each "=" stands for two spare bits, and six of them would be a character that gives no byte.
  return spare === 6 || end - last > spare / 2 ? undefined : bytes;
}

function base64AmongBlanks(text: string): Uint8Array | undefined {
  const solid = text.replace(/[ \t\r\n]+/g, "");
  return solid.length < text.length ? base64At(solid, 0, solid.length) : undefined;
}

export function* base64Forms(bytes: Uint8Array): Iterable<string> {
  const padded = btoa(octetString(bytes));
  const forms = [padded, padded.slice(0, Math.ceil((bytes.length * 4) / 3))];
  yield* forms;
  for (const form of forms) yield form.replace(/\+/g, "-").replace(/\//g, "_");
}
