import { union } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { append, numberOf } from "../support/maps.js";
import { type Guard, type GuardState, HOLDS } from "../terms/terms.js";

/** A state of a guard that is being built. States with equal keys are the same state. */
export interface GuardSource {
  readonly key: string;
  /** No two sets overlap. */
  edges(): readonly (readonly [CharSet, GuardSource])[];
  readonly holdsAtEnd: boolean;
}

export const HOLDING: GuardSource = { key: "holds", edges: () => [], holdsAtEnd: true };

export const only = (code: number): CharSet => [[code, code]];

export function buildGuard(start: GuardSource): Guard {
  const numbers = new Map([
    [start.key, 0],
    [HOLDING.key, HOLDS],
  ]);
  const sources = [start, HOLDING];
  const states: GuardState[] = [];
  for (const source of sources) {
    const byTarget = new Map<number, CharSet[]>();
    for (const [set, next] of source.edges().filter(([set]) => set.length)) {
      const target = numberOf(numbers, next.key);
      if (target === sources.length) sources.push(next);
      append(byTarget, target, set);
    }
    const edges = [...byTarget].map(([target, sets]) => ({ set: union(sets), target }));
    states.push({ edges, holdsAtEnd: source.holdsAtEnd });
  }
  return states;
}
