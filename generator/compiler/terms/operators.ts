// Finds the binary operators of an expression grammar, such as the `and` of
//
//   filter = test / both / "(" filter ")"        both = filter " and " filter

import { mapChildren, type Production, type Term } from "./terms.js";

export type Side = "left" | "right";

/** An alternative that begins and ends with its own rule. */
export interface Operation {
  /** The alternative with other terms for its operands. A rule on the way to them is replaced by `copy`. */
  withOperands(operands: Record<Side, Term>, copy: (production: Production) => Term): Term;
}

/** A production's alternatives, each with its operation if it is one. Empty if none is. */
export function alternativesOf(
  productions: readonly Production[],
  id: number,
): { term: Term; operation: Operation | undefined }[] {
  const flatten = (term: Term): readonly Term[] => {
    const [only, ...others] = term.kind === "sequence" ? term.items : [];
    if (only && !others.length) return flatten(only);
    return term.kind === "choice" ? term.items.flatMap(flatten) : [term];
  };
  const all = flatten(productions[id]!.body).map((term) => ({
    term,
    operation: operationOf(productions, id, term, [id]),
  }));
  return all.some(({ operation }) => operation) ? all : [];
}

const isTags = (term: Term): boolean => term.kind === "tag" || (term.kind === "sequence" && term.items.every(isTags));

/** The indexes of a sequence's items that are more than tags. */
const readingItems = (term: Term): number[] =>
  term.kind === "sequence" ? term.items.flatMap((item, index) => (isTags(item) ? [] : index)) : [];

function replaceItem(term: Term, index: number, item: Term): Term {
  let at = 0;
  return mapChildren(term, (child) => (at++ === index ? item : child));
}

const itemAt = (term: Term, index: number): Term => (term as Term & { items: Term[] }).items[index]!;

/** A way to replace the use of a production at one end of a term, if there is one. */
function operandAt(term: Term, id: number, side: Side): ((operand: Term) => Term) | undefined {
  if (term.kind === "reference") return term.rule === id ? (operand) => operand : undefined;
  const index = readingItems(term).at(side === "left" ? 0 : -1);
  const replace = index === undefined ? undefined : operandAt(itemAt(term, index), id, side);
  return replace && ((operand) => replaceItem(term, index!, replace(operand)));
}

function operationOf(
  productions: readonly Production[],
  id: number,
  term: Term,
  open: readonly number[],
): Operation | undefined {
  if (term.kind === "reference") {
    const { rule, body } = productions[term.rule]!;
    const inner = open.includes(term.rule) ? undefined : operationOf(productions, id, body, [...open, term.rule]);
    return inner && { withOperands: (operands, copy) => copy({ rule, body: inner.withOperands(operands, copy) }) };
  }
  const [index, ...others] = readingItems(term);
  if (index === undefined) return undefined;
  if (!others.length) {
    const inner = operationOf(productions, id, itemAt(term, index), open);
    return inner && { withOperands: (operands, copy) => replaceItem(term, index, inner.withOperands(operands, copy)) };
  }
  if (!operandAt(term, id, "left") || !operandAt(term, id, "right")) return undefined;
  return { withOperands: ({ left, right }) => operandAt(operandAt(term, id, "left")!(left), id, "right")!(right) };
}
