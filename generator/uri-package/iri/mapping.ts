// Between IRIs and URIs (RFC 3987, 3.1 and 3.2).

import { expectReference, joinAuthority, recompose } from "./compose.js";
import { normalizeEscapes } from "./decoding.js";
import { forgetMatch } from "./last-match.js";
import { equal as haveOneNormalForm, type NormalizeOptions } from "./normalize.js";
import { isQuery, isUnreserved, parseIriReference } from "./rfc3987.js";

/**
 * Maps an IRI reference to a URI reference by percent-encoding what lies beyond ASCII. That includes the host:
 * there is no Punycode.
 *
 * @throws {ParseError} if it is invalid.
 */
export function toUri(iri: string): string {
  expectReference(iri);
  return forgetMatch(iri.replace(/\P{ASCII}{1,999}/gu, encodeURIComponent));
}

/**
 * Maps a URI reference to an IRI reference by decoding what an IRI may show. Reserved characters and their
 * look-alikes, invisible characters and octets that are not UTF-8 stay encoded.
 *
 * @throws {ParseError} if it is invalid.
 */
export function toIri(uri: string): string {
  const { scheme, userinfo, host, port, path, query, fragment } = parseIriReference(uri);
  // An IP literal is ASCII even in an IRI.
  const name = host && (host[0] === "[" ? host : normalizeEscapes(host));
  return recompose(
    scheme,
    joinAuthority(userinfo && normalizeEscapes(userinfo), name, port),
    normalizeEscapes(path),
    // Only here may private-use characters show.
    query && normalizeEscapes(query, (character) => (character < "\x80" ? isUnreserved : isQuery)(character)),
    fragment && normalizeEscapes(fragment),
  );
}

/**
 * Whether two references have the same normal form once both are mapped to URIs (5.3.2.3).
 *
 * @throws {ParseError} if either is invalid.
 */
export function equal(a: string, b: string, options?: NormalizeOptions): boolean {
  return haveOneNormalForm(toUri(a), toUri(b), options);
}
