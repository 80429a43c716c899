// Components to text (RFC 3986, 5.3).

import { type Optional, schemeOf } from "./delimiters.js";
import {
  isFragment,
  isHost,
  isPath,
  isPort,
  isQuery,
  isScheme,
  isUriReference,
  isUserinfo,
  parseUriReference,
  tryParseUriReference,
} from "./syntax.js";

/** Any result of a parse, or some of its members. Each is percent-encoded text without its delimiter. */
export interface Components {
  readonly scheme?: string | undefined;
  readonly authority?: string | undefined;
  readonly userinfo?: string | undefined;
  readonly host?: string | undefined;
  readonly port?: string | number | undefined;
  readonly path?: string | undefined;
  readonly query?: string | undefined;
  readonly fragment?: string | undefined;
}

/** Keeps a path that follows no authority from reading as one (3.3), or as a scheme if nothing is before it (4.2). */
export function protectPath(before: string, path: string): string {
  if (path.startsWith("//")) return `/.${path}`;
  return !before && schemeOf(path) ? `./${path}` : path;
}

/** Joins valid components. */
export function recompose(
  scheme: Optional,
  authority: Optional,
  path: string,
  query: Optional,
  fragment: Optional,
): string {
  let text = scheme === undefined ? "" : `${scheme}:`;
  text += authority === undefined ? protectPath(text, path) : `//${authority}${path}`;
  if (query !== undefined) text += `?${query}`;
  if (fragment !== undefined) text += `#${fragment}`;
  return text;
}

export function joinAuthority(userinfo: Optional, host: Optional, port?: Optional | number): Optional {
  if (userinfo !== undefined) host = `${userinfo}@${host}`;
  if (port !== undefined) host += `:${port}`;
  return host;
}

function isAuthority(text: string): boolean {
  return tryParseUriReference(`//${text}`)?.authority === text;
}

/** The engine's own error for `"key" in text` would quote the text. */
export function expectObject(value: object): void {
  if (typeof value !== "object") throw new TypeError(`Expected an object, not ${typeof value}`);
}

/** Recognizing is faster than parsing, which only serves to say what is wrong. */
export function expectReference(text: string): void {
  if (!isUriReference(text)) parseUriReference(text);
}

function check(name: string, value: Optional, isValid: (value: string) => boolean): void {
  if (value !== undefined && !isValid(value)) throw new URIError(`Invalid ${name} component`);
}

/**
 * Writes components as a reference. It checks them, and neither encodes nor normalizes them. The authority may be
 * given whole, as userinfo, host and port, or both ways.
 *
 * @throws {URIError} naming the components that are invalid or disagree.
 */
export function serialize(components: Components): string {
  expectObject(components);
  const { scheme, userinfo, host, port, path = "", query, fragment } = components;
  const joined = joinAuthority(userinfo, host, port);
  const { authority = joined } = components;
  check("scheme", scheme, isScheme);
  check("userinfo", userinfo, isUserinfo);
  check("host", host, isHost);
  check("port", typeof port === "number" ? `${port}` : port, isPort);
  check("path", path, isPath);
  check("query", query, isQuery);
  check("fragment", fragment, isFragment);
  if (joined && host === undefined) throw new URIError("A userinfo or port needs a host");
  if (authority !== joined) {
    check("authority", authority, isAuthority);
    if (joined !== undefined) throw new URIError("The authority disagrees with the userinfo, host and port");
  }
  if (authority !== undefined && path && path[0] !== "/") {
    throw new URIError('A path after an authority needs a "/" first');
  }
  return recompose(scheme, authority, path, query, fragment);
}

/**
 * Replaces some components of a reference. One that is set to `undefined` is removed.
 *
 * @throws {ParseError} if the reference is invalid.
 * @throws {URIError} as `serialize` does.
 */
export function withComponents(reference: string, changes: Components): string {
  const { scheme, userinfo, host, port, path, query, fragment } = parseUriReference(reference);
  expectObject(changes);
  const parts = "authority" in changes ? {} : { userinfo, host, port };
  return serialize({ scheme, path, query, fragment, ...parts, ...changes });
}
