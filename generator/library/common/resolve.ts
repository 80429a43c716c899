// Reference resolution (RFC 3986, 5.2) and its inverse.

import { recompose } from "./compose.js";
import { parseUri, parseUriReference, type UriReference } from "./syntax.js";

export interface ResolveOptions {
  /** False ignores a reference's scheme where it is the base's, so that `http:g` is relative. The default is true. */
  readonly strict?: boolean | undefined;
}

/**
 * The algorithm of 5.2.4, in linear time. Without a scheme, a path that has no leading "/" has yet to
 * meet its base, so it keeps each ".." that climbs out of it.
 */
export function removeDotSegments(path: string, scheme: string | undefined): string {
  if (!/(?:^|\/)\.\.?(?:\/|$)/.test(path)) return path;
  const isRelative = scheme === undefined && path[0] !== "/";
  /** The output as it was before each of its segments. */
  const earlier: string[] = [];
  let output = "";
  for (let start = 0, end = 0; start < path.length; start = end) {
    end = path.indexOf("/", start) + 1 || path.length;
    const segment = path.slice(start, end);
    if (segment === "../" || segment === "..") {
      output = isRelative ? (earlier.pop() ?? `${output}../`) : earlier.pop() || (output && "/");
    } else if (segment !== "./" && segment !== ".") {
      earlier.push(output);
      output += segment;
    }
  }
  return isRelative ? keepRelative(output) : output;
}

/** An empty path would mean the base itself, and a leading "/" its root. */
function keepRelative(path: string): string {
  return path && path[0] !== "/" ? path : `./${path}`;
}

/** What a relative path is appended to (5.2.3). */
function directoryOf({ authority, path }: UriReference): string {
  return authority !== undefined && !path ? "/" : path.slice(0, path.lastIndexOf("/") + 1);
}

/** The algorithm of 5.2.2. */
export function transform(base: UriReference, reference: UriReference): string {
  let { scheme, authority, path, query, fragment } = reference;
  if (scheme === undefined && authority === undefined) {
    authority = base.authority;
    if (!path) return recompose(base.scheme, authority, base.path, query ?? base.query, fragment);
    if (path[0] !== "/") path = directoryOf(base) + path;
  }
  scheme ??= base.scheme;
  return recompose(scheme, authority, removeDotSegments(path, scheme), query, fragment);
}

/**
 * Gives the target of a reference. The base needs a scheme, and its fragment is ignored. Dot segments are removed,
 * and nothing else is normalized.
 *
 * @throws {ParseError} if either is invalid.
 */
export function resolve(base: string, reference: string, options?: ResolveOptions): string {
  const from = parseUri(base);
  const to = parseUriReference(reference);
  if (options?.strict === false && to.scheme?.toLowerCase() === from.scheme.toLowerCase()) to.scheme = undefined;
  return transform(from, to);
}

/**
 * Gives a reference that resolves against the base to the target. That is the target itself unless the two share
 * their scheme, their authority and the start of their paths, as written.
 *
 * @throws {ParseError} if either is invalid or has no scheme.
 */
export function relativize(base: string, target: string): string {
  const from = parseUri(base);
  const { scheme, authority, path, query, fragment } = parseUri(target);
  if (scheme !== from.scheme || authority !== from.authority) return target;
  // An empty path can replace the base's query, but not remove it.
  if (path === from.path && (query ?? from.query) === query) {
    return recompose(undefined, undefined, "", query === from.query ? undefined : query, fragment);
  }
  const directory = removeDotSegments(directoryOf(from), scheme);
  const goal = removeDotSegments(path, scheme);
  let shared = 0;
  for (let at = 0; at < directory.length && directory[at] === goal[at]; at++) if (goal[at] === "/") shared = at + 1;
  if (!shared) return target;
  const climb = directory.slice(shared).replace(/[^/]*\//g, "../");
  return recompose(undefined, undefined, keepRelative(climb + goal.slice(shared)), query, fragment);
}
