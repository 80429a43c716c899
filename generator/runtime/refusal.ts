import { type Builder, type Cursor, complete } from "./cursor.js";
import { errorAt, type ParseError, withQuietCause } from "./error.js";

/** Carries the refusal of a conversion, or what a converter threw, out through the builders. It is no `Error`, since a stack trace would be wasted. */
export class Refusal {
  readonly part: string;
  readonly offset: number;
  readonly cause: unknown;
  readonly problem: string;

  constructor(part: string, offset: number, cause: unknown, problem = "a converter refused the value") {
    this.part = part;
    this.offset = offset;
    this.cause = cause;
    this.problem = problem;
  }
}

export function refuse(part: string, offset: number, problem: string): never {
  throw new Refusal(part, offset, undefined, problem);
}

export function completeOrRefusal<Value>(cursor: Cursor, build: Builder<Value>): Value | Refusal {
  try {
    return complete(cursor, build);
  } catch (thrown) {
    if (thrown instanceof Refusal) return thrown;
    throw thrown;
  }
}

export function completeOrUndefined<Value>(cursor: Cursor, build: Builder<Value>): Value | undefined {
  const value = completeOrRefusal(cursor, build);
  return value instanceof Refusal ? undefined : value;
}

/** The error's place is in `given`. If the cursor reads other text, `placeOf` leads from the one to the other. */
export function completeOrThrow<Value>(
  cursor: Cursor,
  build: Builder<Value>,
  rule: string,
  origin = 0,
  given = cursor.input,
  placeOf?: (given: string, offset: number) => number,
): Value {
  try {
    return complete(cursor, build);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    throw refusalError(rule, given, { ...thrown, offset: placeOf?.(given, thrown.offset) ?? thrown.offset }, origin);
  }
}

function refusalError(
  rule: string,
  text: string,
  { part, offset, cause, problem }: Refusal,
  origin: number,
): ParseError {
  const error = errorAt(rule, text, { offset, part, expected: [] }, origin, problem);
  return withQuietCause(error, cause);
}
