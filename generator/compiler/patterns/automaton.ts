// From an expression to its minimal DFA, and back. What comes back has one path for each match, but can be far longer.

import { union } from "../../grammar/charset.js";
import { type Equation, solve } from "../../grammar/equations.js";
import type { CharSet } from "../../grammar/model.js";
import { type Algebra, type Regular, TooLarge } from "../../grammar/regular.js";
import { append } from "../../support/maps.js";
import { BUDGETS } from "../automata/budgets.js";
import { buildDfa } from "../automata/deterministic.js";
import type { Dfa } from "../automata/dfa.js";
import { Unsuited } from "../automata/nfa.js";
import { measure } from "../terms/measure.js";
import type { Either } from "./factor.js";

/** About what a state costs to build, in the steps of an `Algebra`. */
const STEPS_PER_STATE = 100;

export function dfaOf(algebra: Algebra, expr: Regular): Dfa {
  const dfa = buildDfa(measure([]), expr, "decide", BUDGETS.part);
  algebra.spend(STEPS_PER_STATE * (dfa instanceof Unsuited ? BUDGETS.part.states : dfa.length));
  if (dfa instanceof Unsuited) throw new TooLarge();
  return dfa;
}

export function expressionOf(algebra: Algebra, either: Either, dfa: Dfa): Regular {
  const equations = dfa.map(({ edges, end }, state): [number, Equation] => {
    const sets = new Map<number, CharSet[]>();
    for (const { set, target } of edges) append(sets, target, set);
    const moves = new Map([...sets].map(([target, all]) => [target, algebra.oneOf(union(all))]));
    return [state, { moves, finish: end ? algebra.empty : algebra.nothing }];
  });
  return solve(algebra, new Map(equations), { either });
}
