import { type Builder, type Cursor, complete } from "./cursor.js";
import { errorAt, type ParseError } from "./error.js";

/** Carries what a converter threw out through the builders. It is no `Error`, since a stack trace would be wasted. */
export class Refusal {
  readonly part: string;
  readonly offset: number;
  readonly cause: unknown;

  constructor(part: string, offset: number, cause: unknown) {
    this.part = part;
    this.offset = offset;
    this.cause = cause;
  }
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

export function completeOrThrow<Value>(cursor: Cursor, build: Builder<Value>, rule: string, origin = 0): Value {
  const { input } = cursor;
  const value = completeOrRefusal(cursor, build);
  if (value instanceof Refusal) throw refusalError(rule, input, value, origin);
  return value;
}

/** The cause's own message may quote the input. So it stays out of this one, and behind a getter, which `console.log` does not call. */
function refusalError(rule: string, text: string, { part, offset, cause }: Refusal, origin: number): ParseError {
  const error = errorAt(rule, text, { offset, part, expected: [] }, origin, "a converter refused the value");
  return Object.defineProperty(error, "cause", {
    get: () => cause,
    set: (other) => {
      cause = other;
    },
    configurable: true,
  });
}
