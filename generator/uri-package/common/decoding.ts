// Percent-decoding (RFC 3986, 2.1 to 2.5).

import { wideCharacterAt } from "./beyond-ascii.js";
import { type Allows, mayShow } from "./encoding.js";
import { forgetMatch } from "./last-match.js";
import { isUnreserved } from "./syntax.js";

/** The value of the escape at an offset, without the slow `parseInt`. The low bits of "A" and "a" are 9 short of 10. */
function octetAt(text: string, at: number): number {
  const digit = (code: number): number => (code & 15) + (code >> 6) * 9;
  return digit(text.charCodeAt(at + 1)) * 16 + digit(text.charCodeAt(at + 2));
}

const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;

/** In UTF-8, the first octet says how many there are (RFC 3629, 3). */
const ESCAPES_OF_A_CHARACTER = /%(?:[cd].{4}|e.{7}|f.{10}|.{0,2})/gis;

function invalidEscape(text: string, at: number): URIError {
  const expected = forgetMatch(text.search(BROKEN_ESCAPE)) === at ? 'two hex digits after "%"' : "UTF-8";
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
    // The native error says neither where nor why, so the characters are tried one by one.
    return text.replace(ESCAPES_OF_A_CHARACTER, (escapes, at) => {
      try {
        return decodeURIComponent(escapes);
      } catch {
        throw invalidEscape(text, at);
      }
    });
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
  const ascii = encodeURI(text).split("%25").join("%");
  const bytes = new Uint8Array(ascii.length);
  let count = 0;
  for (let at = 0; at < ascii.length; at += ascii[at] === "%" ? 3 : 1) {
    bytes[count++] = ascii[at] === "%" ? octetAt(ascii, at) : ascii.charCodeAt(at);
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
    const octet = octetAt(text, at);
    const character = octet < 0x80 ? String.fromCharCode(octet) : wideCharacterAt(text, at);
    const shows = mayShow(character, allows);
    normal += text.slice(start, at) + (shows ? character : text.slice(at, at + 3).toUpperCase());
    // In UTF-8, a first octet starts with as many ones as the character has octets.
    start = at + 3 * ((shows && Math.clz32(~octet << 24)) || 1);
  }
  return normal + text.slice(start);
}
