import type { Diagnostic } from "./syntax/diagnostic.js";
import type { Respelling } from "./syntax/excerpt.js";
import type { Source, Span } from "./syntax/source.js";

/** Inclusive ranges of values, sorted, with gaps between them. */
export type CharSet = readonly (readonly [first: number, last: number])[];

export type Expr = Literal | Sequence | Choice | Repeat | Reference;

/** One set for each character: `"a1"` is [Aa][1], `%x30-39` is [0-9], and `""` has none. */
export interface Literal {
  readonly kind: "literal";
  readonly chars: readonly CharSet[];
  /** Set on an empty literal that was put in for `<N times X>`. */
  readonly numberEdge?: NumberEdge;
  readonly span: Span;
}

/** Stands before the element N, after it, or at the end of its sequence, past which no count can use it. */
export interface NumberEdge {
  readonly edge: "open" | "close" | "drop";
  /** Tells the numbers of a grammar apart. */
  readonly number: number;
  readonly radix: 10 | 16;
}

export interface Sequence {
  readonly kind: "sequence";
  readonly items: readonly Expr[];
  /** Marks the element of an expanded `#` list. The same node stands at each place in the expansion. */
  readonly listElement?: true;
  /**
   * Marks what `<any X except Y>` was worked out to: one item, without references, whose match is plain text. Its
   * literals are sets of characters that the grammar does not spell, so none is a keyword.
   */
  readonly isText?: true;
  /** With `isText`: the rules that it was worked out from. */
  readonly madeFrom?: readonly number[];
  readonly span: Span;
}

/** In order of preference. With no items it matches nothing, and stands in for whatever did not resolve. */
export interface Choice {
  readonly kind: "choice";
  readonly items: readonly Expr[];
  readonly span: Span;
}

/** `[x]` is a repeat from 0 to 1; `max` is Infinity where there is no bound. */
export interface Repeat {
  readonly kind: "repeat";
  readonly min: number;
  readonly max: number;
  readonly item: Expr;
  /** For `<N times X>`: the number that says exactly how many turns there are. The bounds are then 0 and Infinity. */
  readonly times?: number;
  readonly span: Span;
}

export interface Reference {
  readonly kind: "reference";
  /** An index into `Grammar.rules`. */
  readonly rule: number;
  readonly span: Span;
}

export interface Rule {
  /** The rule's index in `Grammar.rules`. */
  readonly id: number;
  /** As its definition spells it. Two rules from different files can share a name. */
  readonly name: string;
  readonly origin: "own" | "import" | "core";
  /** With `=/` and patches applied. */
  readonly body: Expr;
  /** The name in the defining `=` line. */
  readonly span: Span;
  /** The identities of the documents that define or extend it, such as "RFC3986". */
  readonly documents: readonly string[];
  /** The ABNF that defines the rule, with its comments and every `=/`: unindented, with LF line ends. */
  readonly abnf: string;
  /** The comment lines directly above the definition, without their semicolons, or "". */
  readonly comment: string;
  /** Errors that matter only if a start rule reaches this rule: undefined names, conflicts, prose. */
  readonly problems: readonly Diagnostic[];
  /** What to tell the user if a start rule reaches this rule: which of two differing definitions is used. */
  readonly notes: readonly Diagnostic[];
}

export interface Grammar {
  /** The main file's rules in its order, then those that patches add, then imported and core rules. */
  readonly rules: readonly Rule[];
  /**
   * The rule that each lower-case name selects, or several where imports differ on it. A spelling that a document tells
   * apart is there as well. Use `findRule`.
   */
  readonly names: ReadonlyMap<string, readonly number[]>;
  readonly source: Source;
  readonly imports: readonly Source[];
  readonly patches: readonly Source[];
  /** For each import, the rules that it defines, extends or passes on. */
  readonly supplies: ReadonlyMap<Source, readonly number[]>;
  /** What belongs to no one rule: syntax errors, and warnings such as an unused patch rule. */
  readonly diagnostics: readonly Diagnostic[];
  /** Where the main file and the patches stray from ABNF in a way that has one meaning. */
  readonly respellings: readonly Respelling[];
}
