// Percent-encoding (RFC 3986, 2.1 to 2.5). What a component may hold is learned from the grammar's recognizers.

import { isFragment, isHost, isPath, isQuery, isSegment, isUnreserved, isUserinfo } from "./syntax.js";

type Allows = (character: string) => boolean;

/**
 * Takes plain text, so it always encodes "%".
 *
 * @throws {URIError} on a lone surrogate, which has no UTF-8.
 */
type Encoder = (text: string) => string;

/** The escapes of one character in well-formed UTF-8 (RFC 3629, 4), captured; or else one escape, perhaps broken. */
const ESCAPES =
  /(%(?!c[01]|e0%[89]|ed%[ab]|f0%8|f4%[^8])(?:[0-7]|(?:[cd]|(?:e|f[0-4]%[89ab])[\da-f]%[89ab])[\da-f]%[89ab])[\da-f])|%\w?\w?/gi;

/** IRIs may not show direction marks, and should not show blanks, though their grammar has both (RFC 3987, 4.1, 6.1). */
function mayShow(character: string, allows: Allows): boolean {
  return allows(character) && !/[\s\p{Bidi_C}]/u.test(character);
}

function escapeCharacter(character: string, offset: number): string {
  const code = character.codePointAt(0)!;
  if (code < 128) return `%${code.toString(16).toUpperCase().padStart(2, "0")}`;
  if (code >= 0xd800 && code < 0xe000) throw new URIError(`Cannot encode the lone surrogate at offset ${offset}`);
  return encodeURIComponent(character);
}

/** Finds each character that is not allowed ASCII, so that a native search passes over the rest. */
function findOthers(allows: Allows): RegExp {
  let allowed = "";
  for (let code = 0; code < 128; code++) if (allows(String.fromCharCode(code))) allowed += `\\u{${code.toString(16)}}`;
  return new RegExp(`[^${allowed}]`, "gu");
}

function encoder(allows: Allows): Encoder {
  let others: RegExp | undefined;
  return (text) => {
    others ??= findOthers(allows);
    return text.replace(others, (character, offset) =>
      mayShow(character, allows) ? character : escapeCharacter(character, offset),
    );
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
    return text.replace(ESCAPES, (escapes, character, offset) => {
      if (character) return character;
      const problem = /%[\da-f]{2}/i.test(escapes) ? "not UTF-8" : "expected two hex digits";
      throw new URIError(`Invalid escape "${escapes}" at offset ${offset}: ${problem}`);
    });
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
  if (!text.includes("%")) return text;
  return text.replace(ESCAPES, (escapes, wellFormed) => {
    const character = wellFormed && decodeURIComponent(escapes);
    return mayShow(character, allows) ? character : escapes.toUpperCase();
  });
}
