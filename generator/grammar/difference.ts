/**
 * Writes "what X matches and Y does not" as an ordinary expression.
 *
 * It reads X and Y side by side, a character at a time. Once Y can no longer match, the rest is simply the rest of X.
 * So `1*ALPHA` less `"to"` is, with "other" for the letters not named beside it:
 *
 *     other *ALPHA  /  "t" [ other *ALPHA  /  "o" 1*ALPHA ]
 *
 * Each pair of what is left of X and of Y is a state with one such equation. Where Y has a loop, a state leads back to
 * itself, and Arden's rule solves that: `S = a S / b` is `S = *a b`.
 */
import { append, obtain } from "../support/maps.js";
import { segments, union } from "./charset.js";
import type { CharSet, Expr } from "./model.js";
import type { Algebra } from "./regular.js";

interface State {
  readonly kept: Expr;
  readonly excluded: Expr;
  /** What leads to each other state. */
  readonly moves: Map<State, Expr>;
  readonly sources: Set<State>;
  /** What finishes a match without passing through another state. */
  finish: Expr;
}

export function difference(algebra: Algebra, kept: Expr, excluded: Expr): Expr {
  const [first, ...others] = explore(algebra, kept, excluded);
  const unsolved = new Set(others.reverse());
  while (unsolved.size > 0) {
    const state = cheapest(algebra, unsolved);
    unsolved.delete(state);
    eliminate(algebra, state);
  }
  eliminate(algebra, first!);
  return first!.finish;
}

/** The state whose elimination copies least. Every way into it is joined to every way out. */
function cheapest(algebra: Algebra, states: ReadonlySet<State>): State {
  const sizeOf = (exprs: readonly Expr[]): number => exprs.reduce((sum, expr) => sum + algebra.size(expr), 0);
  let best: { state: State; copied: number } | undefined;
  for (const state of states) {
    algebra.spend(1);
    const waysIn = [...state.sources].map((source) => source.moves.get(state)!);
    const waysOut = [...state.moves.values(), state.finish];
    const copied = (waysOut.length - 1) * sizeOf(waysIn) + (waysIn.length - 1) * sizeOf(waysOut);
    // Most states of a list of words copy one character, and there can be thousands.
    if (copied <= 1) return state;
    if (!best || copied < best.copied) best = { state, copied };
  }
  return best!.state;
}

/** The states that the first leads to, nearest first. */
function explore(algebra: Algebra, allKept: Expr, allExcluded: Expr): State[] {
  const states = new Map<string, State>();
  const stateOf = (kept: Expr, excluded: Expr): State =>
    obtain(states, `${algebra.id(kept)} ${algebra.id(excluded)}`, () => ({
      kept,
      excluded,
      moves: new Map(),
      sources: new Set(),
      finish: algebra.nothing,
    }));

  stateOf(allKept, allExcluded);
  for (const state of states.values()) {
    const { kept, excluded } = state;
    const moves = new Map<State, CharSet[]>();
    const exits = new Map<Expr, CharSet[]>();
    for (const range of segments([...algebra.firstSets(kept), ...algebra.firstSets(excluded)])) {
      algebra.spend(1);
      const keptRest = algebra.derivative(kept, range[0]);
      const excludedRest = algebra.derivative(excluded, range[0]);
      if (keptRest === algebra.nothing || keptRest === excludedRest) continue;
      if (excludedRest === algebra.nothing) append(exits, keptRest, [range]);
      else append(moves, stateOf(keptRest, excludedRest), [range]);
    }
    for (const [target, sets] of moves) {
      state.moves.set(target, algebra.oneOf(union(sets)));
      target.sources.add(state);
    }
    const endings = [...exits].map(([rest, sets]) => algebra.sequence([algebra.oneOf(union(sets)), rest]));
    const canEnd = algebra.matchesEmpty(kept) && !algebra.matchesEmpty(excluded);
    state.finish = algebra.choice(canEnd ? [...endings, algebra.empty] : endings);
  }
  return [...states.values()];
}

/** Solves a state's equation, and puts the solution in place of every move to it. */
function eliminate(algebra: Algebra, state: State): void {
  const loop = algebra.repeat(0, Infinity, state.moves.get(state) ?? algebra.nothing);
  state.moves.delete(state);
  state.sources.delete(state);
  state.finish = algebra.sequence([loop, state.finish]);
  for (const target of state.moves.keys()) target.sources.delete(state);
  for (const source of state.sources) {
    const way = source.moves.get(state)!;
    source.moves.delete(state);
    source.finish = algebra.choice([algebra.sequence([way, state.finish]), source.finish]);
    for (const [target, onward] of state.moves) {
      const direct = source.moves.get(target) ?? algebra.nothing;
      source.moves.set(target, algebra.choice([algebra.sequence([way, loop, onward]), direct]));
      target.sources.add(source);
    }
  }
}
