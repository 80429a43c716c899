// What an authority says (RFC 3986, 3.2): where a URI leads, and the user and the password, which stand on either
// side of the userinfo's first colon.

import { expectObject, expectReference, withComponents } from "./compose.js";
import { decode } from "./decoding.js";
import { beforePath, cut, type Optional, schemeEnd } from "./delimiters.js";
import { encodePassword, encodeUser } from "./encoding.js";
import { SLASHLESS_SCHEMES } from "./find.js";
import { forgetMatch } from "./last-match.js";
import { type NormalizeOptions, normalize } from "./normalize.js";
import { parseUriReference, tryParseUri } from "./syntax.js";

const MAX_PORT = 65_535;

const isWeb = (text: string): boolean => forgetMatch(/^https?:/i.test(text));

/** Whether text is a valid http or https URI with a host that is not empty, and with no port above 65535. */
export function isWebUrl(text: string): boolean {
  const uri = tryParseUri(text);
  return uri !== undefined && isWeb(text) && Boolean(uri.host) && Number(uri.port ?? 0) <= MAX_PORT;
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

function asWritten(reference: string): [user?: Optional, password?: Optional] {
  const { userinfo } = parseUriReference(reference);
  return userinfo === undefined ? [] : cut(userinfo, ":");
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
  return withComponents(reference, { userinfo: password === undefined ? user : `${user ?? ""}:${password}` });
}

/**
 * Writes "***" in place of all that could be a password, for a log or a screen (3.2.1, 7.5). People do not encode
 * their passwords, so this goes by no component: it hides from the colon after a user's name to the last "@".
 *
 * @throws {ParseError} if the reference is invalid.
 */
export function redact(reference: string): string {
  expectReference(reference);
  let end = reference.lastIndexOf("@");
  // On the web, "/@" starts a name such as "/@vite/client".
  while (reference[end - 1] === "/" && isWeb(reference)) end = reference.lastIndexOf("@", end - 1);
  const start = passwordStart(reference.slice(0, end + 1));
  return start && start < end ? `${reference.slice(0, start)}***${reference.slice(end)}` : reference;
}

/** Where a password would start in text that ends with "@", or 0. */
function passwordStart(text: string): number {
  // The user comes after "//", perhaps behind two schemes as in "jdbc:postgresql://". An IP literal is no user,
  // so its port is no password.
  const slashes = forgetMatch(/^(?:[^/@:]{0,99}:){0,2}\/\/(?:\[.{0,99}]:?)?/.exec(text));
  if (slashes) return text.indexOf(":", slashes[0].length) + 1;
  // In "app:secret@db", what reads as a scheme is the user.
  const afterScheme = schemeEnd(text);
  const isScheme = forgetMatch(SLASHLESS_SCHEMES.test(text.slice(0, afterScheme - 1)));
  return text.indexOf(":", afterScheme) + 1 || (isScheme ? 0 : afterScheme);
}
