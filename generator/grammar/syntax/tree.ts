import type { Diagnostic } from "./diagnostic.js";
import type { Excerpt, Respelling } from "./excerpt.js";
import type { Span } from "./source.js";

/** A rule's body as written, less its parentheses. `[x]` is a repeat from 0 to 1. */
export type Term = LiteralTerm | NameTerm | ProseTerm | GroupTerm | RepeatTerm;

/** For each character, the ranges of values that it may have. */
export interface LiteralTerm {
  readonly kind: "literal";
  readonly chars: readonly (readonly (readonly [first: number, last: number])[])[];
  readonly span: Span;
}

export interface NameTerm {
  readonly kind: "name";
  readonly name: string;
  readonly span: Span;
}

export interface ProseTerm {
  readonly kind: "prose";
  /** What stands between the angle brackets, on one line. */
  readonly text: string;
  readonly span: Span;
}

export interface GroupTerm {
  readonly kind: "sequence" | "choice";
  readonly items: readonly Term[];
  readonly span: Span;
}

/** A list is HTTP's `#` (RFC 9110, 5.6.1). */
export interface RepeatTerm {
  readonly kind: "repeat" | "list";
  readonly min: number;
  readonly max: number;
  readonly item: Term;
  readonly span: Span;
}

/** One `name = …` or `name =/ …`. */
export interface Definition {
  readonly name: string;
  /** Whether it is written with `=/`. */
  readonly incremental: boolean;
  /** Only a guess if there are errors. */
  readonly body: Term;
  /** Where the name stands. */
  readonly span: Span;
  /** Its own lines with their comments: unindented, with LF line ends, and with `/` for each `|`. */
  readonly abnf: string;
  /** The comment lines directly above it, in the same form, or "". */
  readonly preamble: string;
  readonly section: Excerpt["section"];
  readonly leadIn: Excerpt["leadIn"];
  readonly errors: readonly Diagnostic[];
  readonly respellings: readonly Respelling[];
}

/** A term and all the terms inside it, in the order written. */
export function termsOf(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  if ("item" in term) termsOf(term.item, found);
  if ("items" in term) for (const item of term.items) termsOf(item, found);
  return found;
}
