// From what people paste to a valid reference.

import { joinAuthority, recompose } from "./compose.js";
import { encodeFragment, encodeHost, encodePath, encodeQuery, encodeUserinfo } from "./encoding.js";
import { isHost, isScheme, isUriReference } from "./syntax.js";

/** Splits any text after a scheme at its delimiters, as RFC 3986's Appendix B does, and the authority as well. */
const PARTS = /^(?:\/\/(?:([^/?#]*)@)?([^/?#]*?)(?::(\d*))?(?![^/?#]))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?/s;

/** Encodes each character that its component does not allow, and each "%" that begins no escape. */
export function escapeInvalid(text: string): string {
  if (isUriReference(text)) return text;
  const start = text.indexOf(":") + 1;
  const scheme = start && isScheme(text.slice(0, start - 1)) ? text.slice(0, start - 1) : undefined;
  const [, userinfo, host, port, path, query, fragment] = PARTS.exec(scheme ? text.slice(start) : text)!;
  const once = (part: string | undefined, encode: (text: string) => string): string | undefined =>
    part && encode(part).replace(/%25(?=[\da-f]{2})/gi, "%");
  return recompose(
    scheme,
    joinAuthority(once(userinfo, encodeUserinfo), isHost(host!) ? host : once(host, encodeHost), port),
    once(path, encodePath)!,
    once(query, encodeQuery),
    once(fragment, encodeFragment),
  );
}

/**
 * Makes a valid reference of pasted text. It drops the blanks, quotes or angle brackets around it (Appendix C) and
 * encodes what the grammar does not allow. Escapes stay as they are, and nothing is guessed, such as a scheme.
 *
 * @throws {URIError} on a lone surrogate.
 */
export function repair(text: string): string {
  return escapeInvalid(
    text
      .trim()
      .replace(/^[<"](.*)[>"]$/s, "$1")
      .trim(),
  );
}
