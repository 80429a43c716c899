// A query as `key=value` pairs joined by "&". That is the convention of HTML's forms: RFC 3986 has none (3.4).

import { expectObject, expectReference } from "./compose.js";
import { decode, decodeBytes } from "./decoding.js";
import { beforePath, indexOrEnd, pathEnd } from "./delimiters.js";
import { encodeQueryParam } from "./encoding.js";
import { forgetMatch } from "./last-match.js";
import { isUriReference } from "./syntax.js";
import { withEscapes, withStandIns } from "./unescaped.js";

export interface QueryOptions {
  /** False reads "+" as itself, as `mailto:` needs. The default is true: forms write "+" for a space. */
  readonly plusIsSpace?: boolean | undefined;
}

type Value = string | number | boolean;

/** An array repeats its key, and `undefined` removes it. */
type Change = Value | readonly Value[] | undefined;

export type QueryChanges = Readonly<Record<string, Change>> | Iterable<readonly [key: string, change: Change]>;

/** Checks a reference, and gives its query so that only the escapes are left to decode. */
function queryOf(reference: string, options: QueryOptions | undefined): string {
  if (!isUriReference(reference)) {
    const start = beforePath(reference).length;
    expectReference(withStandIns(reference, start));
    reference = withEscapes(reference, start);
  }
  const query = reference.slice(pathEnd(reference) + 1, indexOrEnd(reference, "#"));
  return options?.plusIsSpace === false || !query.includes("+") ? query : forgetMatch(query.replace(/\+/g, " "));
}

type Pair = [key: string, value: string];

/**
 * The parameters of a query, in order. A key without "=" has the value "". A value is decoded when it is read, so
 * one that is not UTF-8 throws a `URIError` then, and keeps no other from being read.
 */
export interface QueryParams extends Iterable<[key: string, value: string]> {
  has(key: string): boolean;
  /** The first value of a key. */
  get(key: string): string | undefined;
  getAll(key: string): string[];
  /** The first value of a key as octets, which need not be UTF-8. */
  getBytes(key: string): Uint8Array | undefined;
}

/** Steps through the pairs of a query, and cuts out only what is asked for. */
class QueryCursor {
  readonly #query: string;
  #start = 0;
  #end = -1;
  /** The next "=", which is kept so that no stretch of text is searched twice. */
  #equals = -1;

  constructor(query: string) {
    this.#query = query;
  }

  /** Moves to the next pair that is not empty, and tells whether there is one. */
  advance(): boolean {
    do {
      this.#start = this.#end + 1;
      if (this.#start >= this.#query.length) return false;
      this.#end = indexOrEnd(this.#query, "&", this.#start);
    } while (this.#end === this.#start);
    if (this.#equals < this.#start) this.#equals = indexOrEnd(this.#query, "=", this.#start);
    return true;
  }

  /** Moves to the next pair that has this key. */
  seek(key: string): boolean {
    while (this.advance()) if (nameOf(this.key()) === key) return true;
    return false;
  }

  /** The key and the value keep their escapes. */
  key(): string {
    return this.#query.slice(this.#start, Math.min(this.#equals, this.#end));
  }

  value(): string {
    return this.#query.slice(this.#equals + 1, this.#end);
  }
}

/** A key decoded, or `undefined` if it is not UTF-8, and so no string names it. */
function nameOf(key: string): string | undefined {
  try {
    return decode(key);
  } catch {
    return undefined;
  }
}

class QueryReader implements QueryParams {
  readonly #query: string;

  constructor(query: string) {
    this.#query = query;
  }

  has(key: string): boolean {
    return new QueryCursor(this.#query).seek(key);
  }

  get(key: string): string | undefined {
    const cursor = new QueryCursor(this.#query);
    return cursor.seek(key) ? decode(cursor.value()) : undefined;
  }

  getAll(key: string): string[] {
    const values: string[] = [];
    for (const cursor = new QueryCursor(this.#query); cursor.seek(key); ) values.push(decode(cursor.value()));
    return values;
  }

  getBytes(key: string): Uint8Array | undefined {
    const cursor = new QueryCursor(this.#query);
    return cursor.seek(key) ? decodeBytes(cursor.value()) : undefined;
  }

  [Symbol.iterator](): Iterator<Pair> {
    const cursor = new QueryCursor(this.#query);
    return {
      next: () =>
        cursor.advance()
          ? { done: false, value: [decode(cursor.key()), decode(cursor.value())] }
          : { done: true, value: undefined },
    };
  }
}

/**
 * Gives the parameters in a reference's query. What browsers send unescaped, as in "?a[]=1", is taken as itself.
 *
 * @throws {ParseError} if the reference is invalid otherwise.
 */
export function queryParams(reference: string, options?: QueryOptions): QueryParams {
  return new QueryReader(queryOf(reference, options));
}

/** For each key that changes, the pairs to write. */
function encodeChanges(changes: QueryChanges): Map<string | undefined, string[]> {
  expectObject(changes);
  const encoded = new Map<string, string[]>();
  for (const [key, change] of Symbol.iterator in changes ? changes : Object.entries(changes)) {
    const pairs = encoded.get(key) ?? [];
    for (const value of [change ?? []].flat())
      pairs.push(`${encodeQueryParam(`${key}`)}=${encodeQueryParam(`${value}`)}`);
    encoded.set(key, pairs);
  }
  return encoded;
}

/**
 * Sets or removes parameters, given as plain text. A key's new values stand where it first stood, or else at the
 * end. All else stays byte for byte, except that the "?" goes with the last parameter unless it comes first.
 *
 * @throws {ParseError} if the reference is invalid.
 * @throws {URIError} on a lone surrogate.
 */
export function withQueryParams(reference: string, changes: QueryChanges, options?: QueryOptions): string {
  const cursor = new QueryCursor(queryOf(reference, options));
  const start = pathEnd(reference);
  const end = indexOrEnd(reference, "#");
  const unwritten = encodeChanges(changes);
  const query = reference.slice(start + 1, end);
  const kept = (query ? query.split("&") : []).flatMap((pair) => {
    const key = pair && cursor.advance() ? nameOf(cursor.key()) : undefined;
    // Taking the new pairs out leaves none for the key's later places.
    return unwritten.get(key)?.splice(0) ?? pair;
  });
  const changed = [...kept, ...unwritten.values()].flat().join("&");
  if (changed === query) return reference;
  // With nothing before it, a reference without "?" would take its base's query (5.2.2).
  return reference.slice(0, start) + (changed || !start ? `?${changed}` : "") + reference.slice(end);
}
