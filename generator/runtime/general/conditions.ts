import { END } from "../alphabet.js";
import { withDigit } from "../table/counts.js";
import {
  CLEAR_COUNT,
  CLOSE_NUMBER,
  COUNT_UP,
  GUARD,
  type Move,
  OPEN_NUMBER,
  OWE_NUMBER,
  OWE_TURNS,
  OWES_NOTHING,
  PAY_TURN,
} from "./network.js";
import type { Search } from "./search.js";

// A reading's numbers are a stack of tuples. Until it is closed, a number's value is the position where it starts.
const NUMBER_VALUE = 0;
const NUMBER_ID = 1;
const NUMBERS_BELOW = 2;

/**
 * Whether a reading can take a move that reads nothing. If so, its new count and numbers are left in the search.
 *
 * A long repeat is counted. A count above 0 is the optional turns taken, and one below 0 is the turns still owed.
 */
export function passes(search: Search, move: Move, at: number, count: number, numbers: number): boolean {
  const { numberStacks } = search;
  const { operand } = move;
  search.count = count;
  search.numbers = numbers;
  switch (move.kind) {
    case GUARD:
      return guardHolds(search, operand, at);
    case COUNT_UP:
      search.count++;
      return count < operand;
    case CLEAR_COUNT:
      search.count = 0;
      return true;
    case OWE_TURNS:
      search.count = -operand;
      return true;
    case PAY_TURN:
      search.count++;
      return count < 0;
    case OWES_NOTHING:
      return count === 0;
    case OPEN_NUMBER:
      search.numbers = numberStacks.idOf(at, operand, numbers, 0, 0, 0);
      return true;
    case CLOSE_NUMBER: {
      const value = numberBetween(search, numberStacks.member(numbers, NUMBER_VALUE), at, move.secondOperand);
      search.numbers = numberStacks.idOf(value, operand, numberStacks.member(numbers, NUMBERS_BELOW), 0, 0, 0);
      return true;
    }
    case OWE_NUMBER: {
      let number = numbers;
      while (numberStacks.member(number, NUMBER_ID) !== operand) number = numberStacks.member(number, NUMBERS_BELOW);
      search.count = 0 - numberStacks.member(number, NUMBER_VALUE);
      return true;
    }
    default:
      search.numbers = numberStacks.member(numbers, NUMBERS_BELOW);
      return true;
  }
}

/** A network that has numbers gives each digit a column of its own. */
function numberBetween(search: Search, start: number, end: number, radix: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    value = withDigit(value, radix, search.network.asciiColumns.indexOf(search.columns.items[at]!));
  }
  search.steps += end - start;
  return value;
}

/** A guard that is still undecided notes its verdict this often, so that asking along a long run stays linear. */
const GUARD_NOTE_INTERVAL = 64;

/** A guard is an automaton for the rest of the input. Its second state accepts whatever follows. */
function guardHolds(search: Search, firstState: number, from: number): boolean {
  const { network, columns, length, guardVerdicts } = search;
  const { cells, width } = network.rows;
  const accepting = (firstState + 1) * width;
  const places: number[] = [];
  let state = firstState * width;
  let verdict: boolean | undefined;
  for (let at = from; verdict === undefined; at++) {
    if (state === 0 || state === accepting || at === length) {
      verdict = cells[state + END] !== 0;
      search.guardReach = Math.max(search.guardReach, state === 0 || state === accepting ? at : Infinity);
    } else if (at > from + GUARD_NOTE_INTERVAL && at % GUARD_NOTE_INTERVAL === 0) {
      places.push(at * cells.length + state);
      verdict = guardVerdicts.get(at * cells.length + state);
    }
    state = cells[state + columns.items[at]!]!;
  }
  for (const place of places) guardVerdicts.set(place, verdict);
  return verdict;
}
