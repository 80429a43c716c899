// Normalization and comparison (RFC 3986, 6.2.2 and 6.2.3).

import { expectReference, protectPath } from "./compose.js";
import { normalizeEscapes } from "./decoding.js";
import { cut, pathEnd, pathStart, portStart, schemeEnd } from "./delimiters.js";
import { withoutDots } from "./dot-segments.js";
import { forgetMatch } from "./last-match.js";

export interface NormalizeOptions {
  /** False stops at the syntax-based level, which leaves the port and an empty path alone. The default is true. */
  readonly schemeBased?: boolean | undefined;
  /** More default ports, by scheme in lower case: `{ redis: 6379 }`. */
  readonly defaultPorts?: Readonly<Record<string, number>> | undefined;
  /** True drops the fragment, as for comparing what would be retrieved (6.1). */
  readonly ignoreFragment?: boolean | undefined;
}

/**
 * Most URLs have no port, escape or dot segment, and no capital before the path. This matches the others, so that those
 * leave no match to forget.
 */
const MAY_CHANGE = /^(?!https?:\/\/[-.a-z\d]*\/[^%.]*(?:(?<!\/)\.[^%.]*)*$)/;

/** A longer text could fill the stack that the expression above backtracks on. */
const SHORT = 10_000;

function defaultPortOf(scheme: string, more: NormalizeOptions["defaultPorts"]): number | undefined {
  // A scheme may be named like an inherited member, such as "constructor".
  const given = more?.[scheme];
  if (typeof given === "number") return given;
  // These comparisons take less time than hashing the scheme would.
  if (scheme === "https" || scheme === "wss") return 443;
  if (scheme === "http" || scheme === "ws") return 80;
  return scheme === "ftp" ? 21 : undefined;
}

/** All that stands before the port, in lower case but for the userinfo. */
function normalizeHead(head: string, afterScheme: number): string {
  // With no userinfo, no escape and nothing beyond ASCII, it is all one.
  if (!/[^&-?A-~]/.test(head)) return head.toLowerCase();
  const hostStart = head.indexOf("@") + 1 || afterScheme;
  const scheme = head.slice(0, afterScheme).toLowerCase();
  return (
    scheme + normalizeEscapes(head.slice(afterScheme, hostStart)) + forgetMatch(normalizeHost(head.slice(hostStart)))
  );
}

function normalizeHost(host: string): string {
  // In an IP literal, a "%" can only come from an extension such as a zone, whose name is case-sensitive.
  if (host.includes("[")) {
    const [address] = cut(host, "%");
    return address.toLowerCase() + host.slice(address.length);
  }
  // Letters fold only in ASCII, and not inside an escape.
  return normalizeEscapes(host).replace(/(?<!%.?)[A-Z]/g, (letter) => letter.toLowerCase());
}

/** Gives a port with its colon, or "" if it says nothing (3.2.3). */
function normalizePort(port: string, defaultPort: number | undefined): string {
  // Zeros are dropped as text, because a port may have more digits than a number holds.
  while (port[0] === "0" && port[1]) port = port.slice(1);
  return port && port !== `${defaultPort}` ? `:${port}` : "";
}

/**
 * Gives the normal form of a reference: scheme and host in lower case, escapes in upper case, unreserved characters
 * decoded, dot segments removed, and no empty port or leading zeros. A scheme whose default port is known (http,
 * https, ws, wss and ftp) loses that port, and gets "/" for an empty path. A relative reference stays relative.
 *
 * @throws {ParseError} if it is invalid.
 */
export function normalize(reference: string, options?: NormalizeOptions): string {
  expectReference(reference);
  if (options?.ignoreFragment) [reference] = cut(reference, "#");
  if (reference.length < SHORT && !MAY_CHANGE.test(reference)) return reference;
  const afterScheme = forgetMatch(schemeEnd(reference));
  const end = pathEnd(reference);
  const start = pathStart(reference, afterScheme, end);
  const hostEnd = start > afterScheme ? portStart(reference, start) : start;
  const head = normalizeHead(reference.slice(0, hostEnd), afterScheme);
  let port = reference.slice(hostEnd, start);
  // Escapes come first, because "%2E" is a dot (2.3).
  let path = normalizeEscapes(reference.slice(start, end));
  // A rootless path need not be a hierarchy: "urn:a:x/../k" and "urn:b:y/../k" must not become one name (6.1).
  if (!afterScheme || reference[start] === "/") path = withoutDots(path, afterScheme > 0);
  if (start === afterScheme) path = protectPath(head, path);
  else if (options?.schemeBased !== false) {
    const defaultPort = defaultPortOf(head.slice(0, afterScheme && afterScheme - 1), options?.defaultPorts);
    port = normalizePort(port.slice(1), defaultPort);
    if (defaultPort !== undefined) path ||= "/";
  }
  return head + port + path + normalizeEscapes(reference.slice(end));
}

/**
 * Whether two references have the same normal form. Fragments count, unless `ignoreFragment` is set.
 *
 * @throws {ParseError} if either is invalid.
 */
export function equal(a: string, b: string, options?: NormalizeOptions): boolean {
  return normalize(a, options) === normalize(b, options);
}
