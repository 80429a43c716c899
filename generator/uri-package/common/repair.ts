// From what people paste to a valid reference.

import { joinAuthority, recompose } from "./compose.js";
import { beforePath, cut, type Optional, portStart, schemeOf } from "./delimiters.js";
import { encodeFragment, encodeHost, encodePath, encodeQuery, encodeUserinfo } from "./encoding.js";
import { forgetMatch } from "./last-match.js";
import { isHost, isScheme, isUriReference } from "./syntax.js";

/** Encodes a component, but not the escapes that it already has. */
function once(component: Optional, encode: (text: string) => string): Optional {
  return component && forgetMatch(encode(component).replace(/%25(?=[\da-f]{2})/gi, "%"));
}

function escapeAuthority(authority: string): string {
  const at = authority.lastIndexOf("@");
  const hostEnd = portStart(authority, authority.length);
  const host = authority.slice(at + 1, hostEnd);
  const userinfo = at < 0 ? undefined : authority.slice(0, at);
  const isLiteral = host[0] === "[" && isHost(host);
  return (
    joinAuthority(once(userinfo, encodeUserinfo), isLiteral ? host : once(host, encodeHost)) + authority.slice(hostEnd)
  );
}

/** Encodes each character that its component may not show, and each "%" that begins no escape. */
export function escapeInvalid(text: string): string {
  // Beyond ASCII, the grammar of IRIs allows more than may be shown.
  if (isUriReference(text) && !forgetMatch(/[^!-~]/.test(text))) return text;
  const scheme = schemeOf(text);
  // The colon belongs to a path (4.2).
  if (scheme && !isScheme(scheme.slice(0, -1))) return escapeInvalid(`./${text}`);
  const head = beforePath(text);
  const [beforeFragment, fragment] = cut(text.slice(head.length), "#");
  const [path, query] = cut(beforeFragment, "?");
  return recompose(
    scheme ? scheme.slice(0, -1) : undefined,
    head === scheme ? undefined : escapeAuthority(head.slice(scheme.length + 2)),
    once(path, encodePath)!,
    once(query, encodeQuery),
    once(fragment, encodeFragment),
  );
}

function withoutLabel(text: string): string {
  return text.trim().replace(/^URL:/i, "").trim();
}

/**
 * Makes a valid reference of pasted text. As Appendix C says, it drops the blanks, quotes or angle brackets around
 * it, a "URL:" before it, and line breaks with their indentation. It encodes what the grammar does not allow.
 * Escapes stay as they are, and nothing is guessed, such as a scheme.
 *
 * @throws {URIError} on a lone surrogate.
 */
export function repair(text: string): string {
  let inner = withoutLabel(text);
  if (/^[<"]./s.test(inner) && /[>"]$/.test(inner)) inner = withoutLabel(inner.slice(1, -1));
  // Lines are not joined into a scheme, which could make one that a filter did not see, such as "javascript:".
  const scheme = schemeOf(inner);
  const lines = forgetMatch(inner.slice(scheme.length).split(/[\r\n]/));
  lines[0] = scheme + lines[0];
  return escapeInvalid(lines.map((line) => line.trim()).join(""));
}
