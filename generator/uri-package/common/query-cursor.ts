// Steps through the `key=value` pairs of a valid reference's query, and cuts out only what is asked for.
// It remembers where the next "=", "%" and "+" are, so it searches each stretch of text once for each of them.

import { decode } from "./decoding.js";
import { indexOrEnd, pathEnd } from "./delimiters.js";

export class QueryCursor {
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
