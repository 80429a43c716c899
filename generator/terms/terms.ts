import type { CharSet, Grammar, Rule } from "../grammar/model.js";

/** A rule's expression, plus tags. Every `Expr` is a term as it stands. */
export type Term =
  | { readonly kind: "literal"; readonly chars: readonly CharSet[] }
  | { readonly kind: "sequence"; readonly items: readonly Term[] }
  | { readonly kind: "choice"; readonly items: readonly Term[] }
  | { readonly kind: "repeat"; readonly min: number; readonly max: number; readonly item: Term }
  | { readonly kind: "reference"; readonly rule: number }
  | { readonly kind: "tag"; readonly tag: number };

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
    return { kind: term.kind, items: (term.items as T[]).map(map) };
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
