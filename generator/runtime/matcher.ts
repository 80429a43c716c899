import type { Builder, Cursor } from "./cursor.js";
import type { Mismatch } from "./error.js";
import type { Settler } from "./inbox.js";
import type { Scan } from "./table/table.js";

/** A state's key lists at most this many open brackets or items. Larger states seldom come twice, and would fill memory. */
export const LONGEST_STATE_KEY = 200;

/** Finds the longest match in text that it is given piece by piece. Each engine has one. */
export interface Matcher {
  /** The offset after all that it has taken. */
  readonly offset: number;
  /** Has the brackets that are open, if it keeps them on a stack. */
  readonly scan?: Scan | undefined;
  /** What the match in hand has cost beyond a step for each character. */
  readonly extraSteps?: number | undefined;
  /** Begins a match at this offset. */
  restart(offset: number): void;
  /** Takes `piece` from `from` until `to` or a character that cannot come next, and gives the index reached. */
  feed(piece: string, from: number, to: number): number;
  /** Other matching may run before it is next used. */
  pause?(): void;
  /** Whether any character at all could come next. */
  canContinue(): boolean;
  /** Two matchers with one key, and the same brackets open, can go on to match the same texts. Some states have none. */
  stateKey(): string | undefined;
  /** It will be fed no more, though the input does not end here. */
  stop?(): void;
  /** The first parse of the longest match. `text` holds all that was taken, at its offsets. */
  longest(text: string): Cursor | undefined;
  mismatch(): Mismatch;
  /** Gives back the memory that a long match took. */
  release(): void;
}

/** Gives the first parse of a span of text that is known to match. */
export type Deriver = (text: string, start: number, end: number) => Cursor | undefined;

/** What a module that unfolds its input needs beside its matcher. */
export interface Folding {
  offsetAsGiven(given: string, offset: number): number;
  readonly withWholeCharacters: Settler;
}

/** What `prefix` and `stream` need of a start rule. */
export interface Matching<Value> {
  readonly rule: string;
  readonly newMatcher: () => Matcher;
  readonly build: Builder<Value>;
  readonly folding?: Folding;
  readonly withWords?: (given: string, mismatch: Mismatch) => Mismatch;
  /** Serves every call for a prefix. No other code runs while it is in use. */
  sharedMatcher?: Matcher;
}
