import type { CharSet, Grammar, NumberEdge, Rule } from "../grammar/model.js";

/** A rule's expression, plus what later stages add: tags and guards. Every `Expr` is a term as it stands. */
export type Term = LiteralTerm | SequenceTerm | ChoiceTerm | RepeatTerm | ReferenceTerm | TagTerm;

export interface LiteralTerm {
  readonly kind: "literal";
  readonly chars: readonly CharSet[];
  readonly numberEdge?: NumberEdge;
}

export interface SequenceTerm {
  readonly kind: "sequence";
  readonly items: readonly Term[];
  /** Its literals are no keywords. */
  readonly isText?: true;
  /** It does not match where its items would match empty. */
  readonly isNonEmpty?: true;
}

export interface ChoiceTerm {
  readonly kind: "choice";
  readonly items: readonly Term[];
  /** The order of preference, where that is not simply the order of the items. */
  readonly order?: readonly Preference[];
}

export interface RepeatTerm {
  readonly kind: "repeat";
  readonly min: number;
  readonly max: number;
  readonly item: Term;
  readonly times?: number;
  /** Where one of these holds, stopping is preferred to one more turn. */
  readonly stopsAt?: readonly Guard[];
}

export interface ReferenceTerm {
  readonly kind: "reference";
  readonly rule: number;
  /** Whether an error within it is said to be in its rule. */
  readonly isPart?: true;
}

export interface TagTerm {
  readonly kind: "tag";
  readonly tag: number;
}

/** A place in a choice's order: one of its items, if all the guards hold. Every item also has a place without any. */
export interface Preference {
  readonly item: number;
  readonly guards: readonly Guard[];
}

/**
 * A test of the input that is still to come, as a deterministic automaton that starts in state 0. It holds if it comes
 * to the state HOLDS, or is in a state that `holdsAtEnd` when the input ends. It changes a preference, never a verdict.
 */
export type Guard = readonly GuardState[];

export interface GuardState {
  readonly edges: readonly { readonly set: CharSet; readonly target: number }[];
  readonly holdsAtEnd: boolean;
}

export const HOLDS = 1;

/** What a reference names. The grammar's own rules come first, and after them copies that carry tags. */
export interface Production {
  readonly rule: Rule;
  readonly body: Term;
}

export function plainProductions(grammar: Grammar): Production[] {
  return grammar.rules.map((rule) => ({ rule, body: rule.body }));
}

export function sequence(items: readonly Term[]): Term {
  return items.length === 1 ? items[0]! : { kind: "sequence", items };
}

export function reference(rule: number): Term {
  return { kind: "reference", rule };
}

/** The terms that a match of this one can pass through, short of following a reference. */
export function children(term: Term): readonly Term[] {
  if (term.kind === "repeat") return term.max > 0 ? [term.item] : [];
  return term.kind === "sequence" || term.kind === "choice" ? term.items : [];
}

export function mapChildren<T extends Term>(term: T, map: (child: T) => Term): Term {
  if (term.kind === "sequence" || term.kind === "choice") {
    return { ...term, items: (term.items as T[]).map(map) };
  }
  return term.kind === "repeat" && term.max > 0 ? { ...term, item: map(term.item as T) } : term;
}

/** With repeats. */
export function eachReference(term: Term): number[] {
  return term.kind === "reference" ? [term.rule] : children(term).flatMap(eachReference);
}

export function referencesIn(term: Term, found: Set<number> = new Set()): Set<number> {
  for (const id of eachReference(term)) found.add(id);
  return found;
}
