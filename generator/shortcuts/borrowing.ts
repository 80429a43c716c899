import { type Dfa, usesCount, usesStack } from "../automata/dfa.js";
import { partition } from "../automata/partition.js";
import type { Rule } from "../grammar/model.js";
import type { Shapes } from "../shape/model.js";
import type { FlatDfas } from "./flat.js";
import { ACCEPT, findWays } from "./places.js";

/** The most sets of places that `covers` visits. */
const MOST_VISITS = 50_000;

/**
 * A rule that takes its components from another can use that one's extractor and builder too, where they provably give
 * the same parse: every `URI` is a `URI-reference`. Its own recognizer still gives the verdict.
 */
export function findLenders({ results }: Shapes, flatDfaOf: FlatDfas): Map<Rule, Rule> {
  const lenders = new Map<Rule, Rule>();
  for (const { rule, model } of results) {
    const lent = model && flatDfaOf(model);
    const own = lent && flatDfaOf(rule);
    if (own && covers(lent.dfa, own.dfa)) lenders.set(rule, model);
  }
  return lenders;
}

/** Whether the first automaton surely gives the same tags as the second, on all that the second matches. */
function covers(wide: Dfa, narrow: Dfa): boolean {
  if (usesStack(narrow) || usesCount(narrow)) return false;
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
