// A query as `key=value` pairs joined by "&". That is the convention of HTML's forms: RFC 3986 has none (3.4).

import { expectObject } from "./compose.js";
import { decode, decodeBytes } from "./decoding.js";
import { indexOrEnd, pathEnd } from "./delimiters.js";
import { encodeQueryParam } from "./encoding.js";
import { isUriReference, parseUriReference } from "./syntax.js";

export interface QueryOptions {
  /** False reads "+" as itself, as `mailto:` needs. The default is true: forms write "+" for a space. */
  readonly plusIsSpace?: boolean | undefined;
}

type Value = string | number | boolean;

/** An array repeats its key, and `undefined` removes it. */
type Change = Value | readonly Value[] | undefined;

export type QueryChanges = Readonly<Record<string, Change>> | Iterable<readonly [key: string, change: Change]>;

function check(reference: string): void {
  // Parsing only serves to say what is wrong.
  if (!isUriReference(reference)) parseUriReference(reference);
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

/**
 * Steps through the pairs of a valid reference's query, and cuts out only what is asked for. It remembers where the
 * next "=", "%" and "+" are, so it searches each stretch of text once for each of them.
 */
class QueryCursor {
  private readonly text: string;
  private readonly queryEnd: number;
  private start = 0;
  private end: number;
  private equals = -1;
  private percent = -1;
  private plus: number;

  constructor(reference: string, plusIsSpace: boolean) {
    this.text = reference;
    this.end = pathEnd(reference);
    this.queryEnd = indexOrEnd(reference, "#", this.end);
    this.plus = plusIsSpace ? -1 : reference.length;
  }

  /** Moves to the next pair that is not empty, and tells whether there is one. */
  advance(): boolean {
    do {
      this.start = this.end + 1;
      if (this.start >= this.queryEnd) return false;
      this.end = Math.min(indexOrEnd(this.text, "&", this.start), this.queryEnd);
    } while (this.end === this.start);
    if (this.equals < this.start) this.equals = indexOrEnd(this.text, "=", this.start);
    return true;
  }

  /** Moves to the next pair that has this key. */
  seek(key: string): boolean {
    while (this.advance()) if (this.name() === key) return true;
    return false;
  }

  /** The key, or `undefined` if it is not UTF-8, and so no string names it. */
  name(): string | undefined {
    try {
      return this.key();
    } catch {
      return undefined;
    }
  }

  key(): string {
    return this.decoded(this.start, Math.min(this.equals, this.end));
  }

  value(): string {
    return this.decoded(this.equals + 1, this.end);
  }

  /** The value with its escapes. */
  encodedValue(): string {
    return this.withSpaces(this.equals + 1, this.end);
  }

  private decoded(start: number, end: number): string {
    if (start >= end) return "";
    if (this.percent < start) this.percent = indexOrEnd(this.text, "%", start);
    const spaced = this.withSpaces(start, end);
    return this.percent < end ? decode(spaced) : spaced;
  }

  private withSpaces(start: number, end: number): string {
    let spaced = "";
    for (; start < end; start = this.plus + 1) {
      if (this.plus < start) this.plus = indexOrEnd(this.text, "+", start);
      if (this.plus >= end) return spaced + this.text.slice(start, end);
      spaced += `${this.text.slice(start, this.plus)} `;
    }
    return spaced;
  }
}

class QueryReader implements QueryParams {
  private readonly reference: string;
  private readonly plusIsSpace: boolean;

  constructor(reference: string, plusIsSpace: boolean) {
    this.reference = reference;
    this.plusIsSpace = plusIsSpace;
  }

  private cursor(): QueryCursor {
    return new QueryCursor(this.reference, this.plusIsSpace);
  }

  has(key: string): boolean {
    return this.cursor().seek(key);
  }

  get(key: string): string | undefined {
    const cursor = this.cursor();
    return cursor.seek(key) ? cursor.value() : undefined;
  }

  getAll(key: string): string[] {
    const values: string[] = [];
    for (const cursor = this.cursor(); cursor.seek(key); ) values.push(cursor.value());
    return values;
  }

  getBytes(key: string): Uint8Array | undefined {
    const cursor = this.cursor();
    return cursor.seek(key) ? decodeBytes(cursor.encodedValue()) : undefined;
  }

  [Symbol.iterator](): Iterator<Pair> {
    const cursor = this.cursor();
    return {
      next: () =>
        cursor.advance() ? { done: false, value: [cursor.key(), cursor.value()] } : { done: true, value: undefined },
    };
  }
}

/**
 * Gives the parameters in a reference's query.
 *
 * @throws {ParseError} if the reference is invalid.
 */
export function queryParams(reference: string, options?: QueryOptions): QueryParams {
  check(reference);
  return new QueryReader(reference, options?.plusIsSpace !== false);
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
 * end. All else stays byte for byte, except that the "?" goes with the last parameter.
 *
 * @throws {ParseError} if the reference is invalid.
 * @throws {URIError} on a lone surrogate.
 */
export function withQueryParams(reference: string, changes: QueryChanges, options?: QueryOptions): string {
  check(reference);
  const start = pathEnd(reference);
  const end = indexOrEnd(reference, "#", start);
  const unwritten = encodeChanges(changes);
  const query = reference.slice(start + 1, end);
  const cursor = new QueryCursor(reference, options?.plusIsSpace !== false);
  const kept = (query ? query.split("&") : []).flatMap((pair) => {
    const key = pair && cursor.advance() ? cursor.name() : undefined;
    // Taking the new pairs out leaves none for the key's later places.
    return unwritten.get(key)?.splice(0) ?? pair;
  });
  const changed = [...kept, ...unwritten.values()].flat().join("&");
  return changed === query ? reference : reference.slice(0, start) + (changed && `?${changed}`) + reference.slice(end);
}
