/**
 * A shortcut is the busiest part of an automaton, written as a native regular expression. V8 reads a string about
 * twice as fast there as in any JavaScript loop. It matches only what the automaton does, with the same captures;
 * whatever it misses goes to the table.
 *
 * It is read off the graph of places, so it is unambiguous, and backtracking in it takes linear time.
 */

import type { Dfa } from "../automata/dfa.js";
import { attempt, Unsuited } from "../automata/nfa.js";
import { CLOSE } from "../shape/model.js";
import { findComponents } from "../support/cycles.js";
import { either, finishPattern, loop, type Pattern, setAtom, tagAtom } from "./pattern.js";
import { ACCEPT, findWays, pathOf, type Way, type Ways } from "./places.js";

export interface Shortcut {
  readonly source: string;
  /** For each group, the captures that it gives. */
  readonly groups: readonly (readonly number[])[];
}

/** The most states in one loop. */
const LARGEST_LOOP = 24;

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
    const found = attempt(() => describe(kept));
    if (!(found instanceof Unsuited)) return found;
  }
  return undefined;
}

function describe(ways: Ways): Shortcut {
  const targets = (place: number): number[] => ways.get(place)?.map(({ to }) => to) ?? [];
  const components = findComponents([0], targets);
  const ranks = new Map(
    components.flatMap(({ members }, rank) => members.map((place) => [place, place === ACCEPT ? -1 : rank])),
  );
  /** By place, the pattern from there to the end. */
  const rests = new Map<number, Pattern | undefined>([[ACCEPT, []]]);

  /** Joins the ways nearest the end first, which lets each share the ending of those before. */
  const options = (place: number, onward: (to: number) => Pattern | undefined): Pattern[] =>
    (ways.get(place) ?? [])
      .toSorted((a, b) => ranks.get(a.to)! - ranks.get(b.to)!)
      .flatMap(({ tags, set, to }) => {
        const [atoms, rest] = [to === ACCEPT ? [] : setAtom(set), onward(to)];
        return atoms && rest ? [tags.map(tagAtom).concat(atoms, rest)] : [];
      });
  const any = (patterns: Pattern[]): Pattern | undefined =>
    patterns.length ? patterns.reduce((all, one) => either(one, all)) : undefined;

  for (const { members, isCycle } of components) {
    const inside = new Set(members);
    const around = (head: number) => (place: number) => targets(place).filter((to) => to !== head && inside.has(to));
    const isHead = (head: number): boolean => !findComponents(members, around(head)).some((inner) => inner.isCycle);
    const head = members.find(isHead);
    if (head === undefined || head === ACCEPT) continue;
    // Every cycle passes the head, so what lies around it can be written out: back to it, or away for good.
    const order = findComponents(members, around(head))
      .map((inner) => inner.members[0]!)
      .filter((place) => place !== head);
    const back = new Map<number, Pattern | undefined>([[head, []]]);
    const away = new Map<number, Pattern | undefined>();
    const leave = (to: number): Pattern | undefined => (inside.has(to) ? away : rests).get(to);
    for (const place of order) {
      back.set(place, any(options(place, (to) => back.get(to))));
      away.set(place, any(options(place, leave)));
    }
    const exit = any(options(head, leave));
    rests.set(head, exit && [...(isCycle ? loop(options(head, (to) => back.get(to))) : []), ...exit]);
    for (const place of order) rests.set(place, any(options(place, (to) => rests.get(to))));
  }
  const whole = rests.get(0);
  if (!whole) throw new Unsuited("it matches nothing");
  return finishPattern(whole);
}
