// Normalization and comparison (RFC 3986, 6.2.2 and 6.2.3).

import { joinAuthority, recompose } from "./compose.js";
import type { Optional } from "./delimiters.js";
import { normalizeEscapes } from "./encoding.js";
import { removeDotSegments } from "./resolve.js";
import { isUriReference, parseUriReference } from "./syntax.js";

export interface NormalizeOptions {
  /** False stops at the syntax-based level, which keeps default ports and empty paths. The default is true. */
  readonly schemeBased?: boolean | undefined;
}

const DEFAULT_PORTS: ReadonlyMap<Optional, number> = /* @__PURE__ */ new Map([
  ["http", 80],
  ["https", 443],
  ["ws", 80],
  ["wss", 443],
  ["ftp", 21],
]);

/**
 * Most URLs have no port, escape or dot segment, and no capital before the path. The bound keeps a long path from
 * filling the stack that backtracking needs.
 */
const NOTHING_TO_DO = /^https?:\/\/[-.a-z\d]*\/[^%.]*(?:|(?:(?<!\/)\.[^%.]*){1,999})$/;

function normalizeHost(host: string): string {
  const lower = (text: string): string => text.toLowerCase();
  if (/^[&-~]*$/.test(host)) return lower(host);
  // In an IP literal, a "%" can only come from an extension such as a zone, whose name is case-sensitive.
  if (host[0] === "[") return host.replace(/[^%]*/, lower);
  // Letters fold only in ASCII, and not inside an escape.
  return normalizeEscapes(host).replace(/(?<!%.?)[A-Z][&-~]*/g, lower);
}

/**
 * Gives the normal form of a reference: scheme and host in lower case, escapes in upper case, unreserved characters
 * decoded and dot segments removed; and for http, https, ws, wss and ftp, no default port and no empty path.
 * A relative reference stays relative.
 *
 * @throws {ParseError} if it is invalid.
 */
export function normalize(reference: string, options?: NormalizeOptions): string {
  if (NOTHING_TO_DO.test(reference) && isUriReference(reference)) return reference;
  let { scheme, userinfo, host, port, path, query, fragment } = parseUriReference(reference);
  scheme &&= scheme.toLowerCase();
  const defaultPort = DEFAULT_PORTS.get(scheme);
  if (options?.schemeBased !== false && host !== undefined && defaultPort) {
    if (!port || +port === defaultPort) port = undefined;
    path ||= "/";
  }
  return recompose(
    scheme,
    joinAuthority(userinfo && normalizeEscapes(userinfo), host && normalizeHost(host), port),
    // Escapes come first, because "%2E" is a dot.
    removeDotSegments(normalizeEscapes(path), scheme !== undefined),
    query && normalizeEscapes(query),
    fragment && normalizeEscapes(fragment),
  );
}

/**
 * Whether two references have the same normal form. Fragments count.
 *
 * @throws {ParseError} if either is invalid.
 */
export function equal(a: string, b: string, options?: NormalizeOptions): boolean {
  return normalize(a, options) === normalize(b, options);
}
