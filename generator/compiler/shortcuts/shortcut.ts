/**
 * A shortcut is the busiest part of an automaton, written as a native regular expression. V8 reads a string about
 * twice as fast there as in any JavaScript loop. It matches only what the automaton does, with the same captures;
 * whatever it misses goes to the table.
 *
 * It is read off the graph of places, so it is unambiguous, and backtracking in it takes linear time.
 */

import { intersection } from "../../grammar/charset.js";
import { type Equation, solve } from "../../grammar/equations.js";
import type { CharSet } from "../../grammar/model.js";
import { Algebra } from "../../grammar/regular.js";
import { findComponents } from "../../support/cycles.js";
import type { Dfa } from "../automata/dfa.js";
import { createFactoring } from "../patterns/factor.js";
import { CLOSE } from "../shape/model.js";
import { writeShortcut } from "./pattern.js";
import { ACCEPT, findWays, pathOf, type Way, type Ways } from "./places.js";

export interface Shortcut {
  readonly source: string;
  /** For each group, the captures that it gives. */
  readonly groups: readonly (readonly number[])[];
}

/** The most states in one loop. */
const LARGEST_LOOP = 24;

/** In elements. An expression of more is far too long, and the search for it can stop. */
const LARGEST = 2000;

/** The characters that are one code unit and no surrogate. */
const SINGLE_UNITS: CharSet = [
  [0, 0xd7ff],
  [0xe000, 0xffff],
];

/** Covers the ways that typical inputs take. */
export function findShortcut(dfa: Dfa, typical: readonly string[]): Shortcut | undefined {
  const paths = typical.map((input) => pathOf(dfa, input)).filter((path) => path.length);
  if (!paths.length) return undefined;
  const ways = findWays(dfa);
  // If they are too much together, the last examples are the first to go.
  const examples = paths.map(
    (_, dropped) => new Set(paths.slice(0, paths.length - dropped).flatMap((path) => path.map(({ place }) => place))),
  );
  // A capture that could open in more places would cost a group for each.
  const openings = new Set(paths.flat().flatMap(({ place, tags }) => tags.map((tag) => `${place} ${tag}`)));
  const loops = findComponents([0], (place) => ways.get(place)?.map(({ to }) => to) ?? []);
  for (const chosen of examples) {
    const kept = new Map<number, Way[]>();
    for (const { members } of loops.filter((loop) => loop.members.some((place) => chosen.has(place)))) {
      const leadsWell = ({ to }: Way): boolean => to === ACCEPT || chosen.has(to) || members.includes(to);
      for (const place of members.length > LARGEST_LOOP ? [] : members) {
        const opensWell = ({ tags }: Way): boolean =>
          tags.every((tag) => tag === CLOSE || openings.has(`${place} ${tag}`));
        kept.set(place, ways.get(place)?.filter((way) => leadsWell(way) && opensWell(way)) ?? []);
      }
    }
    const algebra = new Algebra(LARGEST, Infinity);
    const found = algebra.attempt(Infinity, () => describe(algebra, kept));
    if (found) return found;
  }
  return undefined;
}

function describe(algebra: Algebra, ways: Ways): Shortcut | undefined {
  const either = createFactoring(algebra);
  const equations = new Map<number, Equation>([[ACCEPT, { moves: new Map(), finish: algebra.empty }]]);
  for (const [place, onward] of ways) {
    const moves = new Map();
    for (const { tags, set, to } of onward) {
      const read = to === ACCEPT ? algebra.empty : algebra.oneOf(intersection(set, SINGLE_UNITS));
      const way = algebra.sequence([...tags.map((tag) => algebra.tag(tag)), read]);
      moves.set(to, either(way, moves.get(to) ?? algebra.nothing));
    }
    if (place !== ACCEPT) equations.set(place, { moves, finish: algebra.nothing });
  }
  const order = fromTheEnd([0], (place) => ways.get(place)?.map(({ to }) => to) ?? []);
  const whole = solve(algebra, equations, { either, order: [ACCEPT, ...order] });
  return whole === algebra.nothing ? undefined : writeShortcut(algebra, whole);
}

/**
 * Each place comes after those that it leads to, so that its ways share their endings and captures close where they
 * nest. A loop is entered at its last place, the head, which all of its cycles pass if any place will do.
 */
function fromTheEnd(starts: readonly number[], targets: (place: number) => number[]): number[] {
  return findComponents(starts, targets).flatMap(({ members, isCycle }) => {
    if (!isCycle) return members;
    const around = (head: number) => (place: number) =>
      targets(place).filter((to) => to !== head && members.includes(to));
    const isHead = (head: number): boolean => !findComponents(members, around(head)).some((inner) => inner.isCycle);
    const head = members.find(isHead) ?? members[0]!;
    return [
      ...fromTheEnd(
        members.filter((place) => place !== head),
        around(head),
      ),
      head,
    ];
  });
}
