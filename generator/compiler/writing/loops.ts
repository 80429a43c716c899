// `format` follows steps that have no stack, so a production that gives fields to its own object again is rewritten:
//
//   list = a "," list / a        becomes        *( a "," ) a
//   list = list "," a / a        becomes        a *( "," a )
//
// Recursion elsewhere is left out. Only a `components` setting can flatten that, and then any depth gives the same fields.

import { mapChildren, sequence, type Term } from "../terms/terms.js";

const NO_MATCH: Term = { kind: "choice", items: [] };

/** `isOpaque` says which terms are not to be looked into: the captures, whose recursion belongs to other objects. */
export function unrollRecursion(body: Term, production: number, isOpaque: (term: Term) => boolean): Term {
  const recurses = (term: Term): boolean => without(term) !== term;

  function without(term: Term): Term {
    if (term.kind === "reference") return term.rule === production ? NO_MATCH : term;
    if (isOpaque(term)) return term;
    let isChanged = false;
    const changed = mapChildren(term, (child) => {
      const inner = without(child);
      isChanged ||= inner !== child;
      return inner;
    });
    return isChanged ? changed : term;
  }

  /** The ways through a term that have the recursion at one edge, with that taken out. */
  function beside(term: Term, edge: 0 | -1): Term {
    if (!recurses(term)) return NO_MATCH;
    if (term.kind === "repeat") return beside(term.item, edge);
    if (term.kind === "choice") return mapChildren(term, (item) => beside(item, edge));
    if (term.kind !== "sequence") return sequence([]);
    return sequence(term.items.map(without).with(edge, beside(term.items.at(edge)!, edge)));
  }

  const loop = (item: Term): Term => ({ kind: "repeat", min: 0, max: Infinity, item });
  return recurses(body) ? sequence([loop(beside(body, -1)), without(body), loop(beside(body, 0))]) : body;
}
