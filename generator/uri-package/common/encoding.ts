// Percent-encoding (RFC 3986, 2.1 to 2.5). What a component may hold is learned from the grammar's recognizers.

import { read } from "./delimiters.js";
import { isFragment, isHost, isPath, isQuery, isSegment, isUnreserved, isUserinfo } from "./syntax.js";

type Allows = (character: string) => boolean;

/**
 * Takes plain text, so it always encodes "%".
 *
 * @throws {URIError} on a lone surrogate, which has no UTF-8.
 */
type Encoder = (text: string) => string;

/** The escapes of one character in well-formed UTF-8 (RFC 3629, 4), or nothing. */
const ESCAPED_CHARACTER =
  /%(?!c[01]|e0%[89]|ed%[ab]|f0%8|f4%[^8])(?:[0-7]|(?:[cd]|(?:e|f[0-4]%[89ab])[\da-f]%[89ab])[\da-f]%[89ab])[\da-f]|/iy;

/** IRIs may not show direction marks, and should not show blanks, though their grammar has both (RFC 3987, 4.1, 6.1). */
function mayShow(character: string, allows: Allows): boolean {
  return allows(character) && !/[\s\p{Bidi_C}]/u.test(character);
}

/** Gives "" for a character that needs no escape. */
function escapeOf(character: string, allows: Allows): string {
  if (mayShow(character, allows)) return "";
  const code = character.codePointAt(0)!;
  if (code >= 0xd800 && code < 0xe000) throw new URIError("Cannot encode a lone surrogate");
  return code < 128 ? `%${code.toString(16).toUpperCase().padStart(2, "0")}` : encodeURIComponent(character);
}

function encoder(allows: Allows): Encoder {
  /** The results of `escapeOf` for the characters of up to two UTF-8 octets that it has met. */
  let known: string[] | undefined;
  return (text) => {
    known ??= new Array(0x800);
    let encoded = "";
    let start = 0;
    for (let end = 0; end < text.length; ) {
      const at = end++;
      const code = text.charCodeAt(at);
      let escapes = code < 0x800 ? known[code] : undefined;
      if (escapes === undefined) {
        if (text.codePointAt(at)! > 0xffff) end++;
        escapes = escapeOf(text.slice(at, end), allows);
        if (code < 0x800) known[code] = escapes;
      }
      if (escapes.length) {
        encoded += text.slice(start, at) + escapes;
        start = end;
      }
    }
    return encoded + text.slice(start);
  };
}

/** Encodes a whole userinfo, and so keeps ":". */
export const encodeUserinfo: Encoder = /* @__PURE__ */ encoder(isUserinfo);

/** Encodes a registered name. An IP literal needs no encoding, and would lose its brackets here. */
export const encodeHost: Encoder = /* @__PURE__ */ encoder(isHost);

/** Encodes a whole path, and so keeps "/" and dot segments. For a name from outside, use `encodeSegment`. */
export const encodePath: Encoder = /* @__PURE__ */ encoder(isPath);

/** Encodes a whole query, and so keeps "&" and "=". */
export const encodeQuery: Encoder = /* @__PURE__ */ encoder(isQuery);

/** Encodes one key or value of a query. Only unreserved characters are kept, so no convention sees a delimiter. */
export const encodeQueryParam: Encoder = /* @__PURE__ */ encoder(isUnreserved);

/** Encodes a fragment. */
export const encodeFragment: Encoder = /* @__PURE__ */ encoder(isFragment);

const encodeName: Encoder = /* @__PURE__ */ encoder((character) => character !== ":" && isSegment(character));

/**
 * Encodes one segment of a path. ":" is encoded too, so that a first segment cannot read as a scheme.
 *
 * @throws {URIError} on a lone surrogate, and on "." or "..", which no encoding turns into names.
 */
export function encodeSegment(text: string): string {
  if (text === "." || text === "..") throw new URIError(`A path segment cannot be "${text}"`);
  return encodeName(text);
}

/** Whether text can stand in a path as it is: wholly unreserved, and not empty, "." or "..". */
export function isSafeSegment(text: string): boolean {
  return isSegment(text) && !/^\.?\.?$/.test(text) && encodeQueryParam(text) === text;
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
    while (read(ESCAPED_CHARACTER, text, at)) at = text.indexOf("%", ESCAPED_CHARACTER.lastIndex);
    const expected = read(/%[\da-f]{2}|/iy, text, at) ? "UTF-8" : 'two hex digits after "%"';
    throw new URIError(`Invalid escape at offset ${at}: expected ${expected}`);
  }
}

/** Splits a path at each "/" and decodes the segments. An absolute path gives "" first. */
export function pathToSegments(path: string): string[] {
  return path.split("/").map(decode);
}

/** The inverse of `pathToSegments`. It throws as `encodeSegment` does. */
export function segmentsToPath(segments: readonly string[]): string {
  return segments.map(encodeSegment).join("/");
}

/** Decodes the characters that need no escape, and writes the other escapes in upper case (6.2.2.1, 6.2.2.2). */
export function normalizeEscapes(text: string, allows: Allows = isUnreserved): string {
  let normal = "";
  let start = 0;
  for (let at = text.indexOf("%"); at >= 0; at = text.indexOf("%", start)) {
    const wellFormed = read(ESCAPED_CHARACTER, text, at);
    const escapes = wellFormed || text.slice(at, at + 3);
    const character = decodeURIComponent(wellFormed);
    normal += text.slice(start, at) + (mayShow(character, allows) ? character : escapes.toUpperCase());
    start = at + escapes.length;
  }
  return normal + text.slice(start);
}
