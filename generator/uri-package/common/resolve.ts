// Reference resolution (RFC 3986, 5.2) and its inverse.

import { protectPath, recompose, withComponents } from "./compose.js";
import { ORIGIN, read, SCHEME, TO_FRAGMENT, TO_LAST_SLASH, TO_QUERY } from "./delimiters.js";
import { isUri, isUriReference, parseUri, parseUriReference } from "./syntax.js";

export interface ResolveOptions {
  /** False ignores a reference's scheme where it is the base's, so that `http:g` is relative. The default is true. */
  readonly strict?: boolean | undefined;
}

/** What a relative path is appended to (5.2.3). */
function directoryOf(base: string, origin: string): string {
  return read(TO_LAST_SLASH, base, origin.length) || (origin.includes("/") ? "/" : "");
}

/** An empty path would mean the base itself, and a leading "/" its root. */
function keepRelative(path: string): string {
  return path && path[0] !== "/" ? path : `./${path}`;
}

/**
 * Gives the result of 5.2.4, in linear time. A relative path that has no scheme has yet to meet its base, so it
 * keeps each ".." that climbs out of it.
 */
export function removeDotSegments(path: string, hasScheme: boolean): string {
  const isRelative = !hasScheme && path[0] !== "/";
  /** The runs of segments between dot segments. Each ends in "/". */
  const runs: string[] = [];
  let output = "";
  let start = 0;
  for (let at = path.indexOf("."); at >= 0; at = path.indexOf(".", at + 1)) {
    const climbs = path[at + 1] === ".";
    const end = at + (climbs ? 2 : 1);
    if ((at && path[at - 1] !== "/") || (end < path.length && path[end] !== "/")) continue;
    if (at > start) runs.push(path.slice(start, at));
    start = end + 1;
    const run = climbs && runs.pop();
    if (run) {
      let length = run.length - 1;
      while (length && run[length - 1] !== "/") length--;
      if (length || !(runs.length || isRelative)) runs.push(run.slice(0, length) || "/");
    } else if (climbs && isRelative) output += "../";
  }
  if (!start) return path;
  for (const run of runs) output += run;
  output += path.slice(start);
  return isRelative ? keepRelative(output) : output;
}

/** Gives the result of 5.2.2 for two valid references. */
export function transform(base: string, reference: string): string {
  const first = reference[0] ?? "#";
  if (first === "#" || first === "?") return read(first === "#" ? TO_FRAGMENT : TO_QUERY, base) + reference;
  let origin = first === "." ? "" : read(ORIGIN, reference);
  let directory = "";
  const rest = reference.slice(origin.length);
  if (!origin) {
    origin = read(ORIGIN, base);
    if (first !== "/") directory = directoryOf(base, origin);
  } else if (first === "/") origin = read(SCHEME, base) + origin;
  if (rest[0] !== "." && !rest.includes("/.") && !directory.includes("./")) return origin + directory + rest;
  const path = read(TO_QUERY, rest);
  const merged = removeDotSegments(directory + path, origin !== "");
  return origin + (origin.includes("/") ? merged : protectPath(origin, merged)) + rest.slice(path.length);
}

/**
 * Gives the target of a reference. The base needs a scheme, and its fragment is ignored. Dot segments are removed,
 * and nothing else is normalized.
 *
 * @throws {ParseError} if either is invalid.
 */
export function resolve(base: string, reference: string, options?: ResolveOptions): string {
  // Parsing only serves to say what is wrong.
  if (!isUri(base)) parseUri(base);
  if (!isUriReference(reference)) parseUriReference(reference);
  if (options?.strict === false && read(SCHEME, reference).toLowerCase() === read(SCHEME, base).toLowerCase()) {
    return transform(base, withComponents(reference, { scheme: undefined }));
  }
  return transform(base, reference);
}

/**
 * Gives a reference that resolves against the base to the target. That is the target itself unless the two share
 * their scheme, their authority and the start of their paths, as written.
 *
 * @throws {ParseError} if either is invalid or has no scheme.
 */
export function relativize(base: string, target: string): string {
  const from = parseUri(base);
  const { path, query, fragment } = parseUri(target);
  const origin = read(ORIGIN, base);
  if (origin !== read(ORIGIN, target)) return target;
  // An empty path can replace the base's query, but not remove it.
  if (path === from.path && (query ?? from.query) === query) {
    return recompose(undefined, undefined, "", query === from.query ? undefined : query, fragment);
  }
  const directory = removeDotSegments(directoryOf(base, origin), true);
  const goal = removeDotSegments(path, true);
  let shared = 0;
  for (let at = 0; at < directory.length && directory[at] === goal[at]; at++) if (goal[at] === "/") shared = at + 1;
  if (!shared) return target;
  const climb = directory.slice(shared).replace(/[^/]*\//g, "../");
  return recompose(undefined, undefined, keepRelative(climb + goal.slice(shared)), query, fragment);
}
