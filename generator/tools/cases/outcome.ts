import type { Parser } from "../../compiler/emit/in-memory.js";
import { ParseError } from "../../runtime/error.js";

/** What a parser says of an input. */
export type Outcome = { readonly result: unknown; readonly error?: undefined } | { readonly error: ParseError };

export function outcomeOf({ parse }: Pick<Parser, "parse">, input: string): Outcome {
  try {
    return { result: parse(input) };
  } catch (error) {
    if (error instanceof ParseError) return { error };
    throw error;
  }
}
