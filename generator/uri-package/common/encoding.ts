// Percent-encoding (RFC 3986, 2.1 to 2.5). What a component may hold is learned from the grammar's recognizers.

import { isDeceptive } from "./beyond-ascii.js";
import { isFragment, isHost, isPath, isQuery, isSegment, isUnreserved, isUserinfo } from "./syntax.js";

export type Allows = (character: string) => boolean;

/**
 * Takes plain text, so it always encodes "%".
 *
 * @throws {URIError} on a lone surrogate, which has no UTF-8.
 */
type Encoder = (text: string) => string;

export function mayShow(character: string, allows: Allows): boolean {
  return allows(character) && (character < "\x80" || !isDeceptive(character));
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

/** Encodes a user's name. ":" is encoded too, since it would start the password. */
export const encodeUser: Encoder = /* @__PURE__ */ encoder((character) => character !== ":" && isUserinfo(character));

/** Encodes a password, in which ":" may stand. */
export const encodePassword: Encoder = encodeUserinfo;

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
  if (text === "." || text === "..") throw new URIError('A path segment cannot be ".." and cannot be "."');
  return encodeName(text);
}

/** Whether text can stand in a path as it is: wholly unreserved, and not empty, "." or "..". */
export function isSafeSegment(text: string): boolean {
  return isSegment(text) && !/^\.?\.?$/.test(text) && encodeQueryParam(text) === text;
}

/** The inverse of `pathToSegments`. It throws as `encodeSegment` does. */
export function segmentsToPath(segments: readonly string[]): string {
  return segments.map(encodeSegment).join("/");
}
