// Reference resolution (RFC 3986, 5.2) and its inverse.

import { expectReference, protectPath, recompose, withComponents } from "./compose.js";
import { beforePath, cut, pathEnd, pathStart, schemeEnd, schemeOf } from "./delimiters.js";
import { keepRelative, removeDotSegments, segmentStart, withoutDots } from "./dot-segments.js";
import { isUri, ParseError, parseUri } from "./syntax.js";

export interface ResolveOptions {
  /** False ignores a reference's scheme where it is the base's, so that `http:g` is relative. The default is true. */
  readonly strict?: boolean | undefined;
  /** True lets the base be a relative reference, as that of a `$ref` may be. The target is then relative too. */
  readonly relativeBase?: boolean | undefined;
}

/** Joins a scheme and an authority, as `head`, to a directory and to the path, query and fragment in `rest`. */
function assemble(head: string, directory: string, rest: string): string {
  const end = pathEnd(rest);
  const path = withoutDots(directory + rest.slice(0, end), head !== "");
  return head + (head.includes("/") ? path : protectPath(head, path)) + rest.slice(end);
}

/** Whether a segment between two offsets starts with a dot. */
function mayHaveDots(text: string, start: number, end: number): boolean {
  for (let at = text.indexOf(".", start); at >= 0 && at < end; at = text.indexOf(".", at + 1)) {
    if (at === start || text[at - 1] === "/") return true;
  }
  return false;
}

/** What a relative path is appended to (5.2.3). */
function directoryOf(head: string, path: string): string {
  return path.slice(0, segmentStart(path, path.length, 0)) || (head.includes("/") ? "/" : "");
}

/** The target of a relative-path reference. */
function merge(base: string, reference: string): string {
  const afterScheme = schemeEnd(base);
  const end = pathEnd(base);
  const start = pathStart(base, afterScheme, end);
  let kept = segmentStart(base, end, start);
  // Nearly always, the only dot segments lead the reference, and the target is a slice of each text.
  if (start > afterScheme && !mayHaveDots(base, start, kept)) {
    let from = reference[0] === "." && reference[1] === "/" ? 2 : 0;
    for (; reference[from] === "." && reference[from + 1] === "." && reference[from + 2] === "/"; from += 3) {
      if (kept > start + 1) kept = segmentStart(base, kept - 1, start);
    }
    if (!mayHaveDots(reference, from, reference.length)) {
      return base.slice(0, kept) + (kept > start ? "" : "/") + reference.slice(from);
    }
  }
  const head = base.slice(0, start);
  // A relative base has yet to be resolved itself, which would make a directory of a last "..".
  const path = base.slice(start, end);
  return assemble(head, directoryOf(head, afterScheme ? path : withoutDots(path, false)), reference);
}

/** Gives the result of 5.2.2 for two valid references. */
function transform(base: string, reference: string): string {
  const first = reference[0] ?? "#";
  if (first === "#") return cut(base, "#")[0] + reference;
  if (first === "?") return base.slice(0, pathEnd(base)) + reference;
  const afterScheme = schemeEnd(reference);
  if (first !== "/" && !afterScheme) return merge(base, reference);
  // What the reference lacks before its path comes from the base.
  const inherited = first !== "/" ? "" : reference[1] === "/" ? schemeOf(base) : beforePath(base);
  if (!mayHaveDots(reference, afterScheme, reference.length)) return inherited + reference;
  const own = beforePath(reference);
  return assemble(inherited + own, "", reference.slice(own.length));
}

/** Its error says "Invalid base URI", since the offset alone would not tell which text is meant. */
function parseBase<Result>(base: string, parse: (text: string) => Result): Result {
  try {
    return parse(base);
  } catch (error) {
    throw error instanceof ParseError
      ? Object.assign(new ParseError(error.message.replace(" ", " base ")), error)
      : error;
  }
}

/**
 * Gives the target of a reference. Dot segments are removed, and nothing else is normalized. The base needs a
 * scheme, and its fragment is ignored. A reference that has a scheme needs no base: pass `undefined` or "".
 *
 * @throws {ParseError} if either is invalid, or if neither has a scheme and `relativeBase` is not set.
 */
export function resolve(base: string | undefined = "", reference: string, options?: ResolveOptions): string {
  if (base === "" && !options?.relativeBase) {
    if (!isUri(reference)) parseUri(reference);
    return transform("", reference);
  }
  if (!isUri(base)) parseBase(base, options?.relativeBase ? expectReference : parseUri);
  expectReference(reference);
  if (options?.strict === false && schemeOf(reference).toLowerCase() === schemeOf(base).toLowerCase()) {
    return transform(base, withComponents(reference, { scheme: undefined }));
  }
  return transform(base, reference);
}

/**
 * Whether a reference's target is the base itself, apart from fragments (4.4). They are compared as written.
 *
 * @throws {ParseError} as `resolve` does.
 */
export function isSameDocument(base: string, reference: string): boolean {
  const [target] = cut(resolve(base, reference), "#");
  // A reference with a path loses the base's dot segments, and one without keeps them.
  const [document] = cut(base, "#");
  return target === document || target === resolve(base, document);
}

/**
 * Gives a reference that resolves against the base to the target. That is the target itself unless the two share
 * their scheme, their authority and the start of their paths, as written.
 *
 * @throws {ParseError} if either is invalid or has no scheme.
 */
export function relativize(base: string, target: string): string {
  const from = parseBase(base, parseUri);
  const { path, query, fragment } = parseUri(target);
  const head = beforePath(base);
  if (head !== beforePath(target)) return target;
  // An empty path can replace the base's query, but not remove it.
  if (path === from.path && (query ?? from.query) === query) {
    return recompose(undefined, undefined, "", query === from.query ? undefined : query, fragment);
  }
  const directory = removeDotSegments(directoryOf(head, from.path));
  const goal = removeDotSegments(path);
  let shared = 0;
  for (let at = 0; at < directory.length && directory[at] === goal[at]; at++) if (goal[at] === "/") shared = at + 1;
  if (!shared) return target;
  const climb = "../".repeat(directory.slice(shared).split("/").length - 1);
  return recompose(undefined, undefined, keepRelative(climb + goal.slice(shared)), query, fragment);
}
