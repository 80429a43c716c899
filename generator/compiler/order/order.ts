/**
 * Annotates the rules with what decides which parse wins: the characters that are text, and the boundaries that a reading can
 * pass. `runtime/preference.ts` says how those are weighed. The annotations follow from the grammar alone, however it is
 * grouped, named or tagged, and no verdict depends on them.
 */
import { reachable } from "../../support/cycles.js";
import { type Measures, measure } from "../terms/measure.js";
import { type Production, referencesIn } from "../terms/terms.js";
import { associateOperators } from "./association.js";
import { annotateBoundaries } from "./boundaries.js";
import { annotateText } from "./text.js";

/** Each production keeps its number, and copies may be added. */
export function orderProductions(productions: readonly Production[], starts: readonly number[]): Production[] {
  return [annotateBoundaries, annotateText, associateOperators].reduce(
    (before, pass) =>
      pass(
        measure(before, starts),
        reachable(starts, (id) => referencesIn(before[id]!.body)),
      ),
    [...productions],
  );
}

/** For a tool that asks about some terms of its own. They come after the productions that they refer to. */
export function measureInOrder(productions: readonly Production[], subjects: readonly Production[]): Measures {
  const starts = subjects.map((_, index) => productions.length + index);
  return measure(orderProductions([...productions, ...subjects], starts), starts);
}
