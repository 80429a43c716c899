// Normalization and comparison (RFC 3986, 6.2.2 and 6.2.3).

import { joinAuthority, recompose } from "./compose.js";
import { normalizeEscapes } from "./decoding.js";
import { cut, type Optional } from "./delimiters.js";
import { withoutDots } from "./dot-segments.js";
import { isUriReference, parseUriReference } from "./syntax.js";

export interface NormalizeOptions {
  /** False stops at the syntax-based level, which leaves the port and an empty path alone. The default is true. */
  readonly schemeBased?: boolean | undefined;
  /** More default ports, by scheme in lower case: `{ redis: 6379 }`. */
  readonly defaultPorts?: Readonly<Record<string, number>> | undefined;
  /** True drops the fragment, as for comparing what would be retrieved (6.1). */
  readonly ignoreFragment?: boolean | undefined;
}

const DEFAULT_PORTS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ["http", 80],
  ["https", 443],
  ["ws", 80],
  ["wss", 443],
  ["ftp", 21],
]);

/** Most URLs have no port, escape or dot segment, and no capital before the path. */
const NOTHING_TO_DO = /^https?:\/\/[-.a-z\d]*\/[^%.]*(?:(?<!\/)\.[^%.]*)*$/;

/** A longer text could fill the stack that the expression above backtracks on. */
const SHORT = 10_000;

function defaultPortOf(scheme: string, more: NormalizeOptions["defaultPorts"]): number | undefined {
  // A scheme may be named like an inherited member, such as "constructor".
  const given = more?.[scheme];
  return typeof given === "number" ? given : DEFAULT_PORTS.get(scheme);
}

/** Gives `undefined` for a port that says nothing (3.2.3). */
function normalizePort(port: Optional, defaultPort: number | undefined): Optional {
  if (!port || +port === defaultPort) return undefined;
  // Digits are dropped as text, because a port may have more of them than a number holds.
  return port.slice(port.search(/[^0]|0$/));
}

function normalizeHost(host: string): string {
  if (!/[^&-~]/.test(host)) return host.toLowerCase();
  // In an IP literal, a "%" can only come from an extension such as a zone, whose name is case-sensitive.
  if (host[0] === "[") {
    const [address] = cut(host, "%");
    return address.toLowerCase() + host.slice(address.length);
  }
  // Letters fold only in ASCII, and not inside an escape.
  return normalizeEscapes(host).replace(/(?<!%.?)[A-Z]/g, (letter) => letter.toLowerCase());
}

/**
 * Gives the normal form of a reference: scheme and host in lower case, escapes in upper case, unreserved characters
 * decoded, dot segments removed, and no empty port or leading zeros. A scheme whose default port is known (http,
 * https, ws, wss and ftp) loses that port, and gets "/" for an empty path. A relative reference stays relative.
 *
 * @throws {ParseError} if it is invalid.
 */
export function normalize(reference: string, options?: NormalizeOptions): string {
  const isShort = typeof reference === "string" && reference.length < SHORT;
  if (isShort && !options?.ignoreFragment && NOTHING_TO_DO.test(reference) && isUriReference(reference))
    return reference;
  let { scheme, userinfo, host, port, path, query, fragment } = parseUriReference(reference);
  scheme &&= scheme.toLowerCase();
  if (options?.schemeBased !== false && host !== undefined) {
    const defaultPort = defaultPortOf(scheme ?? "", options?.defaultPorts);
    port = normalizePort(port, defaultPort);
    if (defaultPort !== undefined) path ||= "/";
  }
  // Escapes come first, because "%2E" is a dot (2.3).
  path = normalizeEscapes(path);
  // A rootless path need not be a hierarchy: "urn:a:x/../k" and "urn:b:y/../k" must not become one name (6.1).
  if (scheme === undefined || path[0] === "/") path = withoutDots(path, scheme !== undefined);
  return recompose(
    scheme,
    joinAuthority(userinfo && normalizeEscapes(userinfo), host && normalizeHost(host), port),
    path,
    query && normalizeEscapes(query),
    options?.ignoreFragment ? undefined : fragment && normalizeEscapes(fragment),
  );
}

/**
 * Whether two references have the same normal form. Fragments count, unless `ignoreFragment` is set.
 *
 * @throws {ParseError} if either is invalid.
 */
export function equal(a: string, b: string, options?: NormalizeOptions): boolean {
  return normalize(a, options) === normalize(b, options);
}
