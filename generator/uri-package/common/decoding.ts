// Percent-decoding (RFC 3986, 2.1 to 2.5).

import { type Allows, mayShow, toAscii } from "./encoding.js";
import { isUnreserved } from "./syntax.js";

/** The escapes of one character in well-formed UTF-8 (RFC 3629, 4), or nothing. */
const ESCAPED_CHARACTER =
  /%(?!c[01]|e0%[89]|ed%[ab]|f0%8|f4%[^8])(?:[0-7]|(?:[cd]|(?:e|f[0-4]%[89ab])[\da-f]%[89ab])[\da-f]%[89ab])[\da-f]|/iy;

function escapedCharacterAt(text: string, at: number): string {
  ESCAPED_CHARACTER.lastIndex = at;
  ESCAPED_CHARACTER.test(text);
  return text.slice(at, ESCAPED_CHARACTER.lastIndex);
}

const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;

function invalidEscape(text: string, at: number): URIError {
  const expected = text.search(BROKEN_ESCAPE) === at ? 'two hex digits after "%"' : "UTF-8";
  return new URIError(`Invalid escape at offset ${at}: expected ${expected}`);
}

/**
 * Decodes every escape, as UTF-8. "+" stays as it is.
 *
 * @throws {URIError} with the offset of a broken escape, or of one that is not UTF-8.
 */
export function decode(text: string): string {
  if (!text.includes("%")) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    // The native error says neither where nor why.
    let at = text.indexOf("%");
    while (escapedCharacterAt(text, at)) at = text.indexOf("%", ESCAPED_CHARACTER.lastIndex);
    throw invalidEscape(text, at);
  }
}

/**
 * Gives the octets that a text stands for, whether or not they are UTF-8. Other characters give their UTF-8.
 *
 * @throws {URIError} on a broken escape or a lone surrogate.
 */
export function decodeBytes(text: string): Uint8Array {
  const broken = text.search(BROKEN_ESCAPE);
  if (broken >= 0) throw invalidEscape(text, broken);
  const ascii = toAscii(text);
  const bytes = new Uint8Array(ascii.length);
  let count = 0;
  for (let at = 0; at < ascii.length; at += ascii[at] === "%" ? 3 : 1) {
    bytes[count++] = ascii[at] === "%" ? Number.parseInt(ascii.slice(at + 1, at + 3), 16) : ascii.charCodeAt(at);
  }
  return bytes.slice(0, count);
}

/** Splits a path at each "/" and decodes the segments. An absolute path gives "" first. */
export function pathToSegments(path: string): string[] {
  return path.split("/").map(decode);
}

/** Decodes the characters that need no escape, and writes the other escapes in upper case (6.2.2.1, 6.2.2.2). */
export function normalizeEscapes(text: string, allows: Allows = isUnreserved): string {
  let normal = "";
  let start = 0;
  for (let at = text.indexOf("%"); at >= 0; at = text.indexOf("%", start)) {
    const wellFormed = escapedCharacterAt(text, at);
    const escapes = wellFormed || text.slice(at, at + 3);
    const character = decodeURIComponent(wellFormed);
    normal += text.slice(start, at) + (mayShow(character, allows) ? character : escapes.toUpperCase());
    start = at + escapes.length;
  }
  return normal + text.slice(start);
}
