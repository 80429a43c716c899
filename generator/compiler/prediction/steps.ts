/**
 * Writes a lookahead as the simplest code that will do. An option that shows in one unit is a test of that unit.
 *
 * For a text, it writes the likeliest way through the automaton as plain tests and loops, which V8 runs much faster than a call
 * with a table. Wherever the input leaves that way, the automaton takes over. For `token / quoted-string`:
 *
 *   if a tchar comes next, take it and any more of them; else run the automaton
 */

import { difference, intersection, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Dfa, Edge } from "../automata/dfa.js";
import type { Automaton, NextUnit, TextStep } from "./model.js";
import type { Units } from "./units.js";

/** A keyword with more characters than this is less code as an automaton, and about as quick. */
const MOST_UNITS_TAKEN = 8;

/** The way is followed through this many tests, beyond which it is no longer likely. */
const MOST_TESTS = 2;

/** Grammars list most letters where they expect most text. */
const breadthOf = ({ set }: Edge): number =>
  set.reduce((sum, [first, last]) => sum + Math.min(last, 0x7f) - Math.min(first, 0x80) + 1, 0);

export function testOf(dfa: Dfa, optionCount: number, units: Units): NextUnit | Automaton {
  const { edges } = dfa[0]!;
  const set = union(edges.map((edge) => edge.set));
  const isOneLook = optionCount === 2 && edges.every(({ action }) => action) && units.isExact(set);
  return isOneLook ? { kind: "next", set: units.around(set) } : { kind: "automaton", dfa, state: 0 };
}

/** Only `plain` characters are passed without the automaton. */
export function stepsOf(dfa: Dfa, units: Units, plain: CharSet): TextStep[] {
  const plainUnitsOf = ({ set }: Edge): CharSet => units.within(intersection(set, plain));
  const stepsFrom = (state: number, passed: readonly number[], testsLeft: number): TextStep[] => {
    const { edges, end } = dfa[state]!;
    const rest: TextStep[] = [{ kind: "automaton", dfa, state }];
    const onward = edges.filter(({ action }) => !action?.prediction?.isLast);
    const canEnd = Boolean(end) && !difference(units.firstValues, union(edges.map(({ set }) => set))).length;
    // Where it can end before some characters only, the automaton has to say which.
    if (!canEnd && (end || edges.some(({ action }) => action))) return rest;

    const loop = intersection(onward.find(({ target, action }) => target === state && !action)?.set ?? [], plain);
    const looping = units.isExact(loop) ? units.around(loop) : units.within(loop);
    const run: TextStep[] = looping.length ? [{ kind: "run", set: looping }] : [];
    const leaving = difference(union(onward.map(({ set }) => set)), units.isExact(loop) ? loop : looping);
    const ifNext = (set: CharSet, steps: TextStep[], otherwise: TextStep[]): TextStep[] => [
      { kind: "choose", test: { kind: "next", set }, options: [otherwise, steps] },
    ];
    const restIfNext = (set: CharSet): TextStep[] =>
      !canEnd ? rest : set.length ? ifNext(units.around(set), rest, []) : [];

    const [likeliest] = onward
      .filter((edge) => !edge.action && ![state, ...passed].includes(edge.target) && plainUnitsOf(edge).length)
      .sort((a, b) => breadthOf(b) - breadthOf(a));
    if (!likeliest) return [...run, ...restIfNext(leaving)];
    const set = plainUnitsOf(likeliest);
    const others = difference(leaving, set);
    const isForced = !canEnd && !others.length;
    const isLikely =
      isForced || (testsLeft > 0 && (run.length ? !canEnd : breadthOf(likeliest) > 2 || onward.length <= 2));
    if (!isLikely) return [...run, ...restIfNext(leaving)];

    const after = stepsFrom(likeliest.target, [...passed, state], testsLeft - Number(!isForced));
    const [first] = after;
    if (first?.kind === "automaton" || (first?.kind === "take" && first.sets.length === MOST_UNITS_TAKEN))
      return [...run, ...restIfNext(leaving)];
    const taking: TextStep[] =
      first?.kind === "take"
        ? [{ kind: "take", sets: [set, ...first.sets] }, ...after.slice(1)]
        : [{ kind: "take", sets: [set] }, ...after];
    return [...run, ...(isForced ? taking : ifNext(set, taking, restIfNext(others)))];
  };
  return stepsFrom(0, [], MOST_TESTS);
}
