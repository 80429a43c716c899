/**
 * Turns an automaton into an expression, by state elimination. Each state has an equation, such as `S = a S / b T / c`,
 * and Arden's rule solves one that leads back to itself: `S = a S / b` is `S = *a b`.
 *
 * If no input has two paths through the automaton, none has two through the expression.
 */
import { reachable } from "../support/cycles.js";
import { append } from "../support/maps.js";
import type { Algebra, Regular } from "./regular.js";

export interface Equation {
  /** By state, what leads there. */
  readonly moves: ReadonlyMap<number, Regular>;
  /** What finishes a match without passing through another state. */
  readonly finish: Regular;
}

export interface Method {
  /** Joins a way that is newly found to those that were known. By default it is their plain choice. */
  readonly either?: (found: Regular, known: Regular) => Regular;
  /** The order in which to eliminate the states. By default, whichever copies least goes next. */
  readonly order?: readonly number[];
}

interface State {
  readonly moves: Map<State, Regular>;
  readonly sources: Set<State>;
  finish: Regular;
}

/** The expression for state 0. */
export function solve(algebra: Algebra, equations: ReadonlyMap<number, Equation>, method: Method = {}): Regular {
  const { either = (found, known) => algebra.choice([found, known]), order } = method;
  const states = liveStates(algebra, equations);
  const start = states.get(0);
  if (!start) return algebra.nothing;
  // A state that nothing leads back to takes the solution, so that the start can have its turn like any other.
  const whole: State = { moves: new Map([[start, algebra.empty]]), sources: new Set(), finish: algebra.nothing };
  start.sources.add(whole);

  const unsolved = new Set(order?.flatMap((number) => states.get(number) ?? []) ?? [...states.values()].reverse());
  if (!order) unsolved.delete(start);
  while (unsolved.size > 0) {
    const [next] = order ? unsolved : [cheapest(algebra, unsolved)];
    unsolved.delete(next!);
    eliminate(algebra, next!, either);
  }
  if (!order) eliminate(algebra, start, either);
  return whole.finish;
}

/** Those from which a match can be finished. */
function liveStates(algebra: Algebra, equations: ReadonlyMap<number, Equation>): Map<number, State> {
  const sources = new Map<number, number[]>();
  for (const [number, { moves }] of equations) for (const target of moves.keys()) append(sources, target, number);
  const finishing = [...equations.keys()].filter((number) => equations.get(number)!.finish !== algebra.nothing);
  const live = new Set(reachable(finishing, (number) => sources.get(number) ?? []));
  const states = new Map<number, State>();
  for (const [number, { finish }] of equations) {
    if (live.has(number)) states.set(number, { moves: new Map(), sources: new Set(), finish });
  }
  for (const [number, state] of states) {
    for (const [to, way] of equations.get(number)!.moves) {
      const target = states.get(to);
      if (target) state.moves.set(target, way);
      target?.sources.add(state);
    }
  }
  return states;
}

/** The state whose elimination copies least. Every way into it is joined to every way out, with its loop between. */
function cheapest(algebra: Algebra, states: ReadonlySet<State>): State {
  let best: { state: State; copied: number } | undefined;
  for (const state of states) {
    algebra.spend(1);
    let [waysIn, sizeIn, waysOut, sizeOut] = [0, 0, 0, 0];
    for (const source of state.sources) {
      if (source !== state) [waysIn, sizeIn] = [waysIn + 1, sizeIn + source.moves.get(state)!.size];
    }
    for (const [target, way] of state.moves) {
      if (target !== state) [waysOut, sizeOut] = [waysOut + 1, sizeOut + way.size];
    }
    if (state.finish !== algebra.nothing) [waysOut, sizeOut] = [waysOut + 1, sizeOut + state.finish.size];
    const loop = state.moves.get(state)?.size ?? 0;
    const copied = (waysOut - 1) * sizeIn + (waysIn - 1) * sizeOut + (waysIn * waysOut - 1) * loop;
    // Most states of a list of words copy one character, and there can be thousands.
    if (copied <= 1) return state;
    if (!best || copied < best.copied) best = { state, copied };
  }
  return best!.state;
}

/** Solves a state's equation, and puts the solution in place of every move to it. */
function eliminate(algebra: Algebra, state: State, either: NonNullable<Method["either"]>): void {
  const loop = algebra.repeat(0, Infinity, state.moves.get(state) ?? algebra.nothing);
  state.moves.delete(state);
  state.sources.delete(state);
  for (const target of state.moves.keys()) target.sources.delete(state);
  for (const source of state.sources) {
    const way = source.moves.get(state)!;
    source.moves.delete(state);
    source.finish = either(algebra.sequence([way, loop, state.finish]), source.finish);
    for (const [target, onward] of state.moves) {
      const direct = source.moves.get(target) ?? algebra.nothing;
      source.moves.set(target, either(algebra.sequence([way, loop, onward]), direct));
      target.sources.add(source);
    }
  }
}
