import type { Measures, Property } from "./measure.js";
import { children, type Term } from "./terms.js";

/** For each state of a small automaton, the states that it can then be in, as the bits of an integer. */
export type Moves = readonly number[];

export function followedBy(first: Moves, second: Moves): Moves {
  return first.map((reached) => second.reduce((all, next, state) => (reached & (1 << state) ? all | next : all), 0));
}

/**
 * Runs an automaton of up to 31 states over every match of a term at once, which tells whether they all have some form.
 * `movesOf` gives the moves of the terms that it knows. Any other literal or tag leaves the state as it is.
 */
export function findMoves(
  measures: Measures,
  states: number,
  movesOf: (term: Term) => Moves | undefined,
): Property<Moves> {
  const none: Moves = new Array(states).fill(0);
  const stay: Moves = none.map((_, state) => 1 << state);
  const either = (a: Moves, b: Moves): Moves => a.map((reached, state) => reached | b[state]!);
  const power = (moves: Moves, times: number): Moves =>
    times === 0 ? stay : followedBy(power(followedBy(moves, moves), Math.floor(times / 2)), times % 2 ? moves : stay);

  const evaluate = (term: Term, of: Property<Moves>): Moves => {
    const known = measures.shortest(term) === Infinity ? none : movesOf(term);
    if (known) return known;
    const parts = children(term).map(of);
    if (term.kind === "choice") return parts.reduce(either, none);
    const all = parts.reduce(followedBy, stay);
    if (term.kind !== "repeat") return all;
    // More turns than there are states reach no new one.
    return followedBy(power(all, term.min), power(either(stay, all), Math.min(term.max - term.min, states)));
  };
  return measures.define(none, evaluate, (a, b) => String(a) === String(b));
}
