import type { CharSet, Grammar, NumberEdge, Rule } from "../../grammar/model.js";

/** A rule's expression, plus what later stages add: tags, and what decides which parse wins. Every `Expr` is a term as it stands. */
export type Term = LiteralTerm | SequenceTerm | ChoiceTerm | RepeatTerm | ReferenceTerm | TagTerm;

export interface LiteralTerm {
  readonly kind: "literal";
  readonly chars: readonly CharSet[];
  readonly numberEdge?: NumberEdge;
  /** On an empty literal: the word that can start here. See `vocabulary.ts`. */
  readonly word?: number;
  /** Its characters are of a class, and so are not spelled. */
  readonly isText?: true;
}

export interface SequenceTerm {
  readonly kind: "sequence";
  readonly items: readonly Term[];
  /** It is what an `except` leaves, so all of it is text. */
  readonly isText?: true;
  /** It does not match where its items would match empty. */
  readonly isNonEmpty?: true;
}

export interface ChoiceTerm {
  readonly kind: "choice";
  readonly items: readonly Term[];
}

export interface RepeatTerm {
  readonly kind: "repeat";
  readonly min: number;
  readonly max: number;
  readonly item: Term;
  readonly times?: number;
  /** Its turns are further turns of another repeat: for the rest of a run of characters, of the one around it. */
  readonly continues?: true;
  /** The boundaries that it has: between its turns, at its end, and where it takes no turn. See `order/boundaries.ts`. */
  readonly cutsWords?: boolean;
  readonly isList?: boolean;
  readonly isItem?: boolean;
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

export const isRestOfRun = (term: Term): boolean => term.kind === "repeat" && term.continues === true;

/** With repeats. */
export function eachReference(term: Term, found: number[] = []): number[] {
  if (term.kind === "reference") found.push(term.rule);
  for (const child of children(term)) eachReference(child, found);
  return found;
}

export function referencesIn(term: Term, found: Set<number> = new Set()): Set<number> {
  for (const id of eachReference(term)) found.add(id);
  return found;
}
