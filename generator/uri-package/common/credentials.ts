// The user and the password, which a userinfo holds on either side of its first colon (RFC 3986, 3.2.1).

import { expectObject, withComponents } from "./compose.js";
import { decode } from "./decoding.js";
import { cut, type Optional } from "./delimiters.js";
import { encodePassword, encodeUser } from "./encoding.js";
import { parseUriReference } from "./syntax.js";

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
