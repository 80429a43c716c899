// What an authority says (RFC 3986, 3.2): where a URI leads, and the user and the password, which stand on either
// side of the userinfo's first colon.

import { expectObject, withComponents } from "./compose.js";
import { decode } from "./decoding.js";
import { beforePath, cut, type Optional } from "./delimiters.js";
import { encodePassword, encodeUser } from "./encoding.js";
import { type NormalizeOptions, normalize } from "./normalize.js";
import { parseUriReference, tryParseUri } from "./syntax.js";

const MAX_PORT = 65_535;

/** Whether text is a valid http or https URI with a host that is not empty, and with no port above 65535. */
export function isWebUrl(text: string): boolean {
  const uri = tryParseUri(text);
  return uri !== undefined && /^https?$/i.test(uri.scheme) && Boolean(uri.host) && Number(uri.port ?? 0) <= MAX_PORT;
}

/**
 * Gives the normalized scheme, host and port, such as "https://example.com:8443". A reference with no scheme, no
 * host or an empty host has none.
 *
 * @throws {ParseError} if it is invalid.
 */
export function origin(uri: string, options?: Pick<NormalizeOptions, "defaultPorts">): string | undefined {
  const { scheme, host, port } = parseUriReference(uri);
  if (!scheme || !host) return undefined;
  return beforePath(normalize(`${scheme}://${host}:${port ?? ""}`, { defaultPorts: options?.defaultPorts }));
}

/** Plain text, not percent-encoded. */
export interface Credentials {
  readonly user?: string | undefined;
  readonly password?: string | undefined;
}

function asWritten(reference: string): [user: Optional, password: Optional] {
  const { userinfo } = parseUriReference(reference);
  return userinfo === undefined ? [undefined, undefined] : cut(userinfo, ":");
}

function withUserinfo(reference: string, user: Optional, password: Optional): string {
  return withComponents(reference, { userinfo: password === undefined ? user : `${user ?? ""}:${password}` });
}

/**
 * Gives the user and the password, decoded. One that is absent is `undefined`.
 *
 * @throws {ParseError} if the reference is invalid.
 * @throws {URIError} as `decode` does.
 */
export function credentials(reference: string): Credentials {
  const [user, password] = asWritten(reference);
  return { user: user && decode(user), password: password && decode(password) };
}

/**
 * Encodes and sets the user, the password or both. One that is set to `undefined` is removed, and one that is not
 * named stays as it is written.
 *
 * @throws {ParseError} if the reference is invalid.
 * @throws {URIError} if it has no host.
 */
export function withCredentials(reference: string, changes: Credentials): string {
  let [user, password] = asWritten(reference);
  expectObject(changes);
  if ("user" in changes) user = changes.user && encodeUser(changes.user);
  if ("password" in changes) password = changes.password && encodePassword(changes.password);
  return withUserinfo(reference, user, password);
}

/**
 * Writes "***" in place of a password that is not empty, for a log or a screen (3.2.1, 7.5).
 *
 * @throws {ParseError} if the reference is invalid, since then nobody can tell where a password ends.
 */
export function redact(reference: string): string {
  const [user, password] = asWritten(reference);
  return password ? withUserinfo(reference, user, "***") : reference;
}
