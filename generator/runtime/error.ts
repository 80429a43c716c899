import { type Alphabet, END, type Interval, intervalsWhere } from "./alphabet.js";
import type { Encoding } from "./utf8.js";

/** The input does not match the rule. It may be secret, so the error holds no more of it than one character. */
export class ParseError extends Error {
  override readonly name = "ParseError";
  /** The rule, as the grammar names it. */
  declare readonly rule: string;
  /** The length of the longest prefix that could still begin a match, or where the value starts that was refused. */
  declare readonly offset: number;
  /** The place of `offset`. Both count from 1, and a line ends with LF. */
  declare readonly line: number;
  declare readonly column: number;
  /** The rule that was being read at `offset`, where that is certain. */
  declare readonly part: string | undefined;
  /** What could come at `offset`: characters (`"/"`, `U+000A`), ranges (`"0"-"9"`) or `end of input`. */
  declare readonly expected: readonly string[];
  /** What could come at the start of the word in error: keywords (`"true"`), names of rules, and any other characters. */
  declare readonly expectedWords: readonly string[];
}

/** Where an input stops matching, and what could come there. */
export interface Mismatch {
  readonly offset: number;
  readonly part: string | undefined;
  readonly expected: readonly string[];
  readonly expectedWords?: readonly string[];
}

const MOST_EXPECTED_SHOWN = 16;

function describeCharacter(code: number): string {
  if (code >= 0x20 && code < 0x7f) return JSON.stringify(String.fromCharCode(code));
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

function describeInterval([first, last]: Interval): string | string[] {
  if (first === last) return describeCharacter(first);
  const ends = [first, last].map(describeCharacter);
  return last - first > 1 ? ends.join("-") : ends;
}

export function describeColumns(
  alphabet: Alphabet,
  encoding: Encoding | undefined,
  allowed: (column: number) => unknown,
): string[] {
  return describeIntervals(intervalsWhere(alphabet, allowed), allowed(END), encoding);
}

export function describeIntervals(values: Interval[], canEnd: unknown, encoding: Encoding | undefined): string[] {
  const expected = (encoding?.charactersOf(values) ?? values).flatMap(describeInterval);
  return canEnd ? [...expected, "end of input"] : expected;
}

/** In a stream, `text` is only the match in hand, which starts at `origin`. */
export function errorAt(
  rule: string,
  text: string,
  { offset, part, expected, expectedWords = expected }: Mismatch,
  origin: number,
  problem: string,
  advice = "",
): ParseError {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  const column = offset - lineStart + 1;
  const place = `offset ${origin + offset}${line > 1 ? ` (line ${line}, column ${column})` : ""}`;
  const inPart = part && part !== rule ? `, in ${part}` : "";
  const error = new ParseError(`Invalid ${rule}: ${problem} at ${place}${inPart}${advice}`);
  return Object.assign(error, { rule, offset: origin + offset, line, column, part, expected, expectedWords });
}

/** Whether a wide character is refused where the grammar goes up to the last byte. */
export function mayMeanBytes(code: number | undefined, expected: readonly string[]): boolean {
  return code! > 0xff && expected.some((item) => item.endsWith("U+00FF"));
}

export function adviceOn(expected: readonly string[]): string {
  const shown = expected.length > MOST_EXPECTED_SHOWN ? [...expected.slice(0, MOST_EXPECTED_SHOWN), "..."] : expected;
  return shown.length ? `; expected ${shown.join(", ")}` : "; the rule matches nothing";
}

export function mismatchError(rule: string, text: string, mismatch: Mismatch, origin = 0, hint = ""): ParseError {
  const { offset, expected, expectedWords = expected } = mismatch;
  const code = text.codePointAt(offset);
  const found = code === undefined ? "end of input" : describeCharacter(code);
  return errorAt(rule, text, mismatch, origin, `unexpected ${found}`, adviceOn(expectedWords) + hint);
}

/** For a grammar that may mean bytes by its values. */
export function byteMismatchError(rule: string, text: string, mismatch: Mismatch, origin = 0): ParseError {
  const hint = '. If the grammar means bytes, generate it with the encoding "utf-8"';
  return mismatchError(
    rule,
    text,
    mismatch,
    origin,
    mayMeanBytes(text.codePointAt(mismatch.offset), mismatch.expected) ? hint : "",
  );
}

/** A cause's own message may quote the input. So it stays out of the error's, and behind a getter, which the console does not call. */
export function withQuietCause<Thrown extends Error>(error: Thrown, cause: unknown): Thrown {
  return Object.defineProperty(error, "cause", {
    get: () => cause,
    set: (other) => {
      cause = other;
    },
    configurable: true,
  });
}

export function requireString(input: string): string {
  if (typeof input !== "string") throw new TypeError(`Expected a string, not ${input === null ? null : typeof input}`);
  return input;
}
