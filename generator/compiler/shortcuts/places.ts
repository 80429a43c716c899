/**
 * An automaton as the graph of its places: a state with one of its groups. There, each input that matches has exactly
 * one path, and the path carries the tags of its first parse. Brackets and counts are left out.
 */

import { has } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { append } from "../../support/maps.js";
import type { Dfa, Step } from "../automata/dfa.js";

/** The tags come before the character. The way to ACCEPT has no character. */
export interface Way {
  readonly tags: readonly number[];
  readonly set: CharSet;
  readonly to: number;
}

/** By place, the ways on. The start is place 0. */
export type Ways = ReadonlyMap<number, readonly Way[]>;

export const ACCEPT = -1;

export interface Visit {
  readonly place: number;
  readonly tags: readonly number[];
}

const hasEffect = ({ action }: Step): boolean => action?.effect !== undefined;

/** Where a step came from, given the place that it led to. */
function stepBack(dfa: Dfa, state: number, { action }: Step, to: number): Visit {
  const group = to === ACCEPT ? 0 : Math.floor(to / dfa.length);
  const { group: before = group, tags = [] } = action?.histories[group] ?? {};
  return { place: state + before * dfa.length, tags };
}

/** Works back from the ends, so that it finds only the groups that can win. */
export function findWays(dfa: Dfa): Ways {
  const arrivals = new Map<number, { state: number; step: Step; set: CharSet }[]>();
  for (const [state, { edges, end, resumes }] of dfa.entries()) {
    if (end && !resumes.length) append(arrivals, ACCEPT, { state, step: end, set: [] });
    for (const edge of edges) if (!hasEffect(edge)) append(arrivals, edge.target, { state, step: edge, set: edge.set });
  }
  const ways = new Map<number, Way[]>([[ACCEPT, []]]);
  for (const to of ways.keys()) {
    for (const { state, step, set } of arrivals.get(to === ACCEPT ? to : to % dfa.length) ?? []) {
      const { place, tags } = stepBack(dfa, state, step, to);
      append(ways, place, { tags, set, to });
    }
  }
  return ways;
}

/** The path of an input, last place first. Empty if it has none. */
export function pathOf(dfa: Dfa, input: string): Visit[] {
  const steps: [number, Step][] = [];
  let state = 0;
  for (const char of [...input, undefined]) {
    const { edges, end } = dfa[state]!;
    const step = char === undefined ? end : edges.find(({ set }) => has(set, char.codePointAt(0)!));
    if (!step || hasEffect(step)) return [];
    steps.push([state, step]);
    state = step.target;
  }
  const path: Visit[] = [];
  for (const [from, step] of steps.reverse()) path.push(stepBack(dfa, from, step, path.at(-1)?.place ?? ACCEPT));
  return path;
}
