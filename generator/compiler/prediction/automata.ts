/**
 * From all that could lie ahead of a question to the least that a builder must look at.
 *
 * A thread is alive if some input could make it the winner. Once those have one answer, the builder can stop looking, even
 * where other threads go on: in `"filename" "=" value / token "=" value`, the "=" settles it. Input that cannot match may
 * get any answer, since the builder checks all that it then reads.
 */

import { ALL_CHARACTERS } from "../../grammar/charset.js";
import { findComponents } from "../../support/cycles.js";
import { append, obtain } from "../../support/maps.js";
import type { Action, Dfa, Step } from "../automata/dfa.js";
import { minimize } from "../automata/minimize.js";
import { Unsuited } from "../automata/nfa.js";
import type { Partition } from "../automata/partition.js";
import { type LookaheadState, OPEN, type Transition } from "./explore.js";

/** What an automaton does on a character. Without a `next` it stops. */
interface Reaction {
  readonly outcome: number;
  readonly next: Transition | undefined;
}

const actions = new Map<string, Action>();

/** For a question of options. `numberOf` gives each its outcome, which is 0 for the one to take when in doubt. */
export function optionAutomaton(
  states: readonly LookaheadState[],
  alphabet: Partition,
  numberOf: (option: number) => number,
): Dfa {
  const alive = findAlive(states);
  return assemble(states, alphabet, alive, (state, column) => {
    const transition = states[state]!.transitions[column];
    const [answer, ...others] = aliveAnswers(states, alive, transition);
    if (others.length) return { outcome: 0, next: transition };
    return { outcome: answer === undefined ? 0 : numberOf(answer), next: undefined };
  });
}

/** For a question of where a text ends. An outcome of 1 says that it ends here, unless one comes later. */
export function endAutomaton(
  states: readonly LookaheadState[],
  alphabet: Partition,
  isWithinCharacter: (state: number, column: number) => boolean,
): Dfa {
  const alive = findAlive(states);
  return assemble(states, alphabet, alive, (state, column) => {
    const { transitions, canEnd } = states[state]!;
    const transition = transitions[column];
    const answers = aliveAnswers(states, alive, transition);
    if (!transition || !answers.size)
      return { outcome: Number(canEnd && !isWithinCharacter(state, column)), next: undefined };
    const [end, ...others] = [...answers].filter((answer) => answer !== OPEN);
    if (others.length) throw new Unsuited("a text could end in two places");
    const endsHere = transition.links.some(
      ({ to, hasJustAnswered }) => hasJustAnswered && states[transition.target]!.answers[to] === end,
    );
    if (endsHere && isWithinCharacter(state, column)) throw new Unsuited("a text could end within a character");
    return { outcome: Number(endsHere), next: answers.has(OPEN) ? transition : undefined };
  });
}

function aliveAnswers(
  states: readonly LookaheadState[],
  alive: readonly ReadonlySet<number>[],
  into: Transition | undefined,
): Set<number> {
  return new Set(into ? Array.from(alive[into.target]!, (thread) => states[into.target]!.answers[thread]!) : []);
}

/** By state, the indexes of its threads that are alive. */
function findAlive(states: readonly LookaheadState[]): Set<number>[] {
  const alive = states.map(({ isSettled }) => new Set(isSettled ? [0] : []));
  const sources = new Map<number, [state: number, transition: Transition][]>();
  for (const [state, { transitions }] of states.entries()) {
    for (const transition of new Set(transitions))
      if (transition) append(sources, transition.target, [state, transition]);
  }
  const stale = new Set(states.keys());
  for (const target of stale) {
    stale.delete(target);
    for (const [state, { links }] of sources.get(target) ?? []) {
      const { size } = alive[state]!;
      for (const { from, to } of links) if (alive[target]!.has(to)) alive[state]!.add(from);
      if (alive[state]!.size > size) stale.add(state);
    }
  }
  return alive;
}

function assemble(
  states: readonly LookaheadState[],
  alphabet: Partition,
  alive: readonly ReadonlySet<number>[],
  reactionOf: (state: number, column: number) => Reaction,
): Dfa {
  const columns = [0, ...alphabet.classesOf(ALL_CHARACTERS).map((index) => index + 1)];
  const reactions = new Map<number, Reaction[]>([[0, []]]);
  for (const [state, row] of reactions) {
    for (const column of columns) {
      row[column] = reactionOf(state, column);
      const { next } = row[column];
      if (next) obtain(reactions, next.target, () => []);
    }
  }
  assertLinear(reactions, alive);
  const stepOf = (state: number, { outcome, next }: Reaction): Step | undefined => {
    if (!outcome) return next && { target: next.target, action: undefined };
    const isLast = next === undefined;
    const action = obtain(actions, `${outcome} ${isLast}`, () => ({
      effect: undefined,
      exit: 0,
      histories: [],
      prediction: { outcome, isLast },
    }));
    return { target: next?.target ?? state, action };
  };
  const rows = states.map((_, state) => reactions.get(state)?.map((reaction) => stepOf(state, reaction)) ?? []);
  return minimize({ alphabet, rows, parts: [] });
}

/** If one thread can pass the same question any number of times while looking ahead, each of those would look as far again. */
function assertLinear(
  reactions: ReadonlyMap<number, readonly Reaction[]>,
  alive: readonly ReadonlySet<number>[],
): void {
  const placeOf = (state: number, thread: number): number => thread * alive.length + state;
  const moves = new Map<number, { to: number; isAskingAgain: boolean }[]>();
  for (const [state, row] of reactions) {
    for (const { target, links } of new Set(row.flatMap(({ next }) => next ?? []))) {
      for (const { from, to, isAskingAgain } of links.filter((link) => alive[target]!.has(link.to)))
        append(moves, placeOf(state, from), { to: placeOf(target, to), isAskingAgain });
    }
  }
  const movesFrom = (place: number) => moves.get(place) ?? [];
  for (const { members } of findComponents([...moves.keys()], (place) => movesFrom(place).map(({ to }) => to))) {
    const inCycle = new Set(members);
    if (members.flatMap(movesFrom).some(({ to, isAskingAgain }) => isAskingAgain && inCycle.has(to)))
      throw new Unsuited("looking ahead would take quadratic time");
  }
}
