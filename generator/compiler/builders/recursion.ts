import { findComponents } from "../../support/cycles.js";
import { obtain } from "../../support/maps.js";
import { type ObjectShape, type Shapes, unconverted } from "../shape/model.js";
import { children, type Term } from "../terms/terms.js";
import { captureAt } from "./model.js";

/** The most builders that can be on the call stack between two nested ones. */
const LONGEST_CHAIN = 32;

/** A production that only names another stands for that one. */
export function definingProduction({ productions }: Shapes, production: number): number {
  const chain = new Set([production]);
  for (const id of chain) {
    const { body } = productions[id]!;
    if (body.kind === "reference") chain.add(body.rule);
  }
  return [...chain].at(-1)!;
}

/**
 * Builders call each other, so deep input would overflow the call stack. This picks the productions whose values the
 * runtime counts as they nest: at least one in each cycle, and one in each long chain.
 */
export function findNestedProductions(shapes: Shapes, hasTags: (term: Term) => boolean): Set<number> {
  const objects = new Map<number, ObjectShape>();
  const known = new Map<number, number[]>();
  const calleesOf = (production: number): number[] =>
    obtain(known, production, () => {
      const callees = new Set<number>();
      const terms = new Set([shapes.productions[production]!.body]);
      for (const term of terms) {
        const { capture, inner } = captureAt(shapes, term) ?? {};
        const object = capture && unconverted(capture.shape);
        if (object?.kind === "object" && inner?.kind === "reference") {
          const callee = definingProduction(shapes, inner.rule);
          callees.add(callee);
          objects.set(callee, object);
        } else if (hasTags(term)) {
          for (const next of term.kind === "reference" ? [shapes.productions[term.rule]!.body] : children(term))
            terms.add(next);
        }
      }
      return [...callees];
    });

  const roots = shapes.results.map(({ production }) => definingProduction(shapes, production));
  const all = findComponents(roots, calleesOf).flatMap(({ members }) => members);
  const nested = new Set<number>();
  const directCallees = (production: number): number[] => calleesOf(production).filter((callee) => !nested.has(callee));
  const isUnion = (production: number): boolean => (objects.get(production)?.variants.length ?? 0) > 1;

  for (let cycles = [all]; cycles.length; ) {
    const members = new Set(cycles.pop());
    for (const cycle of findComponents(members, (id) => directCallees(id).filter((callee) => members.has(callee)))) {
      if (!cycle.isCycle) continue;
      // One alternative of a union is rarer than the union, as an array is rarer than a value.
      const alternatives = cycle.members.filter(isUnion).flatMap(directCallees);
      nested.add(alternatives.find((id) => cycle.members.includes(id) && !isUnion(id)) ?? cycle.members[0]!);
      cycles.push([...cycle.members]);
    }
  }

  const heights = new Map<number, number>();
  for (const production of findComponents(all, directCallees).flatMap(({ members }) => members)) {
    const height = directCallees(production).reduce((most, callee) => Math.max(most, heights.get(callee)! + 1), 1);
    heights.set(production, height);
    if (height === LONGEST_CHAIN) nested.add(production);
  }
  return nested;
}
