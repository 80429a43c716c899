// From what people paste to a valid reference.

import { joinAuthority, recompose } from "./compose.js";
import { type Optional, split } from "./delimiters.js";
import { encodeFragment, encodeHost, encodePath, encodeQuery, encodeUserinfo } from "./encoding.js";
import { isHost, isScheme, isUriReference } from "./syntax.js";

/** Encodes each character that its component does not allow, and each "%" that begins no escape. */
export function escapeInvalid(text: string): string {
  if (isUriReference(text)) return text;
  const [, scheme, userinfo, host, port, path, query, fragment] = split(text);
  // The colon belongs to a path (4.2).
  if (scheme !== undefined && !isScheme(scheme)) return escapeInvalid(`./${text}`);
  const once = (part: Optional, encode: (text: string) => string): Optional =>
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
  const unwrapped = text.trim().replace(/^[<"](.*)[>"]$/s, "$1");
  return escapeInvalid(unwrapped.trim());
}
