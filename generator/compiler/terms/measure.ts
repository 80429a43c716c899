import { union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Component } from "../../support/cycles.js";
import { Graph } from "../../support/graph.js";
import { children, eachReference, type Production, type Term } from "./terms.js";

export type Property<T> = (term: Term) => T;

/** What the later stages ask about a list of productions. */
export interface Measures {
  readonly productions: readonly Production[];
  /** The productions that call each other in a circle with this one, if any do. */
  cycleOf(production: number): Component | undefined;
  /** How many places refer to a production. */
  usesOf(production: number): number;
  /** In characters. Infinity if the term matches nothing. */
  readonly shortest: Property<number>;
  /** In characters. Recursion counts as unbounded. */
  readonly longest: Property<number>;
  readonly hasTags: Property<boolean>;
  readonly hasText: Property<boolean>;
  /** Set if the term is just a choice of one character. */
  readonly oneOf: Property<CharSet | undefined>;
  /**
   * Defines a property by its value on a term, given its value on the term's parts. A reference has the value of the
   * production's body: where that is circular, the search for a fixed point starts from `initial`.
   */
  define<T>(initial: T, evaluate: (term: Term, of: Property<T>) => T, same?: (a: T, b: T) => boolean): Property<T>;
  /** Whether the test holds for a term or for any within it, through references too. */
  anywhere(test: (term: Term) => boolean): Property<boolean>;
}

export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Measures what the roots reach. A property is worked out for a production when it is first asked about. */
export function measure(productions: readonly Production[], roots: Iterable<number> = productions.keys()): Measures {
  // The caller may have replaced a production by the time that it asks.
  const bodies = productions.map(({ body }) => body);
  const calls = new Graph(roots, (id) => eachReference(bodies[id]!));

  const define: Measures["define"] = <T>(
    initial: T,
    evaluate: (term: Term, of: Property<T>) => T,
    same: (a: T, b: T) => boolean = Object.is,
  ) => {
    const values = new Array<T>(bodies.length).fill(initial);
    const known = new Map<Term, T>();
    const settle = calls.onDemand((component) => {
      const stale = new Set(component.members.toReversed());
      for (const id of stale) {
        stale.delete(id);
        // Wrapped, so that `evaluate` gets to see even a body that is only a reference.
        const value = evaluate({ kind: "choice", items: [bodies[id]!] }, of);
        // What was worked out within a cycle may rest on values that are yet to change.
        if (component.isCycle) known.clear();
        if (same(value, values[id] as T)) continue;
        values[id] = value;
        for (const user of calls.sourcesOf(id)) if (calls.componentOf(user) === component) stale.add(user);
      }
    });
    const of: Property<T> = (term) => {
      if (term.kind === "reference") {
        settle(term.rule);
        return values[term.rule] as T;
      }
      // Not by `obtain`: the compiler asks this more than anything else, and would make a function each time.
      let value = known.get(term);
      if (value === undefined && !known.has(term)) {
        value = evaluate(term, of);
        known.set(term, value);
      }
      return value as T;
    };
    return of;
  };

  const anywhere: Measures["anywhere"] = (test) => define(false, (term, of) => test(term) || children(term).some(of));

  return {
    productions,
    cycleOf: (id) => (calls.componentOf(id)?.isCycle ? calls.componentOf(id) : undefined),
    usesOf: (id) => calls.sourcesOf(id).length,
    shortest: define(Infinity, shortest),
    longest: define(Infinity, longest),
    hasTags: anywhere(({ kind }) => kind === "tag"),
    hasText: anywhere((term) => term.kind === "literal" && term.isText === true),
    oneOf: define<CharSet | undefined>(undefined, oneOf),
    define,
    anywhere,
  };
}

function shortest(term: Term, of: Property<number>): number {
  if (term.kind === "literal") return term.chars.every((set) => set.length) ? term.chars.length : Infinity;
  const parts = children(term).map(of);
  if (term.kind === "choice") return parts.reduce((a, b) => Math.min(a, b), Infinity);
  const times = term.kind === "repeat" ? term.min : 1;
  if (times === 0) return 0;
  // Rules that double at each level must stay finite, however long they get.
  return parts.includes(Infinity) ? Infinity : Math.min(times * sum(parts), Number.MAX_SAFE_INTEGER);
}

function longest(term: Term, of: Property<number>): number {
  if (term.kind === "literal") return term.chars.length;
  const parts = children(term).map(of);
  if (term.kind === "choice") return parts.reduce((a, b) => Math.max(a, b), 0);
  return sum(parts) && sum(parts) * (term.kind === "repeat" ? term.max : 1);
}

function oneOf(term: Term, of: Property<CharSet | undefined>): CharSet | undefined {
  if (term.kind === "literal") return term.chars.length === 1 ? term.chars[0] : undefined;
  if (term.kind !== "choice") return undefined;
  const sets = term.items.map(of);
  return sets.every((set) => set !== undefined) ? union(sets) : undefined;
}
