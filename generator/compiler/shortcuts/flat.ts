import type { Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { BUDGETS } from "../automata/budgets.js";
import { buildDfa } from "../automata/deterministic.js";
import type { Dfa } from "../automata/dfa.js";
import { Unsuited } from "../automata/nfa.js";
import type { Capture, Result, Shape, Shapes } from "../shape/model.js";
import { type Measures, measure } from "../terms/measure.js";
import { reference } from "../terms/terms.js";
import { mergeTags } from "./merge-tags.js";

/** An automaton whose tags are captures rather than marks, so that those of different rules can be compared. */
export interface FlatDfa {
  readonly dfa: Dfa;
  readonly captures: readonly Capture[];
}

/** Gives the automaton of a rule whose result is flat: strings and labels, with no arrays or objects. Each is built on request. */
export type FlatDfas = (rule: Rule) => FlatDfa | undefined;

export function createFlatDfas(shapes: Shapes, positions: boolean): FlatDfas {
  let merged: { shapes: Shapes; measures: Measures } | undefined;
  const known = new Map<Rule, FlatDfa | undefined>();
  return (rule) =>
    obtain(known, rule, () => {
      const result = shapes.results.find((one) => one.rule === rule);
      if (!result || positions || !isFlat(result)) return undefined;
      merged ??= mergeAndMeasure(shapes);
      const dfa = buildDfa(merged.measures, reference(result.production), "derive", BUDGETS.rule);
      return dfa instanceof Unsuited ? undefined : { dfa, captures: merged.shapes.captures };
    });
}

function mergeAndMeasure(unmerged: Shapes): { shapes: Shapes; measures: Measures } {
  const shapes = mergeTags(unmerged);
  return {
    shapes,
    measures: measure(
      shapes.productions,
      shapes.results.map(({ production }) => production),
    ),
  };
}

function isFlat({ shape }: Result): boolean {
  if (shape.kind !== "object" || shape.form || shape.variants.length > 1) return false;
  const isPlain = (one: Shape): boolean => (one.kind === "text" && !one.decoding) || one.kind === "label";
  return shape.fields.every(({ isArray, repeats, shapes }) => !isArray && !repeats && [...shapes].every(isPlain));
}
