import type { Rule } from "../../grammar/model.js";
import { findComponents } from "../../support/cycles.js";
import type { Measures } from "../terms/measure.js";
import { children, type Term } from "../terms/terms.js";

/** The rules, among those that the roots reach, that could contain themselves over the same span. */
export function findCyclicRules({ productions, shortest }: Measures, reached: Iterable<number>): Set<Rule> {
  /** The productions that could match all that the term does. */
  const spanning = (term: Term): readonly number[] => {
    if (shortest(term) === Infinity) return [];
    if (term.kind === "reference") return [term.rule];
    if (term.kind === "repeat" && term.min > 1 && shortest(term) > 0) return [];
    const solid = term.kind === "sequence" ? term.items.filter((item) => shortest(item) > 0) : [];
    return solid.length > 1 ? [] : (solid.length ? solid : children(term)).flatMap(spanning);
  };
  const cycles = findComponents(reached, (id) => spanning(productions[id]!.body)).filter(({ isCycle }) => isCycle);
  return new Set(cycles.flatMap(({ members }) => members.map((id) => productions[id]!.rule)));
}
