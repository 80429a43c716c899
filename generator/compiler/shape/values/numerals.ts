import { charsOf, difference, overlaps, union } from "../../../grammar/charset.js";
import type { CharSet, Expr } from "../../../grammar/model.js";
import { findMoves, followedBy, type Moves } from "../../terms/moves.js";
import { DIGITS, type Traits } from "../traits.js";

const KINDS = { sign: charsOf("+-"), digit: DIGITS, point: charsOf("."), e: charsOf("eE") };

/** A decimal number, as an automaton. Any other character leads to "wrong". */
const STATES = {
  start: { sign: "signed", digit: "integer", point: "point" },
  signed: { digit: "integer", point: "point" },
  integer: { digit: "integer", point: "fraction", e: "e" },
  point: { digit: "fraction" },
  fraction: { digit: "fraction", e: "e" },
  e: { sign: "signedE", digit: "exponent" },
  signedE: { digit: "exponent" },
  exponent: { digit: "exponent" },
  wrong: {},
} as const;

type State = keyof typeof STATES;

const NAMES = Object.keys(STATES) as State[];

const bitsOf = (states: readonly State[]): number =>
  states.reduce((bits, state) => bits | (1 << NAMES.indexOf(state)), 0);

function movesOn(set: CharSet): Moves {
  const kinds = Object.entries(KINDS).flatMap(([kind, chars]) => (overlaps(set, chars) ? kind : []));
  if (difference(set, union(Object.values(KINDS))).length) kinds.push("other");
  return NAMES.map((state) => bitsOf(kinds.map((kind) => (STATES[state] as Record<string, State>)[kind] ?? "wrong")));
}

/** Whether every match is an integer, or any decimal number. */
export function isAlways({ measures }: Traits, expr: Expr, what: "integer" | "number"): boolean {
  const moves = findMoves(measures, NAMES.length, (term) =>
    term.kind === "literal" && term.chars.length ? term.chars.map(movesOn).reduce(followedBy) : undefined,
  );
  return (moves(expr)[0]! & ~bitsOf(what === "integer" ? ["integer"] : ["integer", "fraction", "exponent"])) === 0;
}
