// Where a URI leads: what to check before following or redirecting to one.

import { beforePath } from "./delimiters.js";
import { type NormalizeOptions, normalize } from "./normalize.js";
import { parseUriReference, tryParseUri } from "./syntax.js";

const MAX_PORT = 65_535;

/** Whether text is a valid http or https URI with a host that is not empty, and with no port above 65535. */
export function isWebUrl(text: string): boolean {
  const uri = typeof text === "string" && tryParseUri(text);
  return uri ? /^https?$/i.test(uri.scheme) && Boolean(uri.host) && Number(uri.port ?? 0) <= MAX_PORT : false;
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
