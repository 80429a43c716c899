/**
 * An automaton as the graph of its places: a state with one of its groups. There, each input that matches has exactly
 * one path, and the path carries the tags of its first parse. Brackets are left out.
 */
import { has } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { append } from "../support/maps.js";
import { type Dfa, type Step, usesStack } from "./dfa.js";
import { partition } from "./partition.js";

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

/** The most sets of places that `covers` visits. */
const MOST_VISITS = 50_000;

const isBracket = ({ action }: Step): boolean => action !== undefined && action.kind !== "move";

/** Where a step came from, given the place that it led to. */
function stepBack(dfa: Dfa, state: number, { action }: Step, to: number): Visit {
  const group = to === ACCEPT ? 0 : Math.floor(to / dfa.length);
  const [before = group, ...tags] = action?.histories[group] ?? [];
  return { place: state + before * dfa.length, tags };
}

/** Works back from the ends, so that it finds only the groups that can win. */
export function findWays(dfa: Dfa): Ways {
  const arrivals = new Map<number, { state: number; step: Step; set: CharSet }[]>();
  for (const [state, { edges, end, resumes }] of dfa.entries()) {
    if (end && !resumes.length) append(arrivals, ACCEPT, { state, step: end, set: [] });
    for (const edge of edges) if (!isBracket(edge)) append(arrivals, edge.target, { state, step: edge, set: edge.set });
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
    if (!step || isBracket(step)) return [];
    steps.push([state, step]);
    state = step.target;
  }
  const path: Visit[] = [];
  for (const [from, step] of steps.reverse()) path.push(stepBack(dfa, from, step, path.at(-1)?.place ?? ACCEPT));
  return path;
}

/** Whether the first automaton surely gives the same tags as the second, on all that the second matches. */
export function covers(wide: Dfa, narrow: Dfa): boolean {
  if (usesStack(narrow)) return false;
  const [ours, theirs] = [findWays(narrow), findWays(wide)];
  const { classesOf } = partition([...narrow, ...wide].flatMap(({ edges }) => edges.map(({ set }) => set)));
  const visits = new Map([["", { place: 0, partners: [0] }]]);
  for (const { place, partners } of visits.values()) {
    if (visits.size > MOST_VISITS) return false;
    for (const { tags, set, to } of ours.get(place) ?? []) {
      const alike = partners.flatMap(
        (partner) => theirs.get(partner)?.filter((way) => `${way.tags}` === `${tags}`) ?? [],
      );
      if (to === ACCEPT && !alike.some((way) => way.to === ACCEPT)) return false;
      for (const index of classesOf(set)) {
        const next = alike.filter((way) => classesOf(way.set).includes(index)).map((way) => way.to);
        if (!next.length) return false;
        visits.set(`${to} ${next}`, { place: to, partners: next });
      }
    }
  }
  return true;
}
