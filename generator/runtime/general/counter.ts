import {
  CLEAR_COUNT,
  CLOSE_NUMBER,
  COUNT_UP,
  type Move,
  OPEN_NUMBER,
  OWE_NUMBER,
  OWE_TURNS,
  OWES_NOTHING,
  PAY_TURN,
} from "./network.js";

/** What a reading has counted in one rule. */
export interface Counter {
  /** A long repeat is counted. A count above 0 is the optional turns taken, and one below 0 is the turns still owed. */
  count: number;
  /** For each N of `<N times X>` that is in use, its id and then its value. */
  numbers: readonly number[];
}

export const NO_NUMBERS: readonly number[] = [];

/**
 * Whether a reading can take a move that counts. If so, the counter is changed. `value` is for a number that opens or closes.
 * A repeat that may have `mostTurns` is not counted: the input is too short to go past that.
 */
export function passes(counter: Counter, { kind, operand }: Move, value: number, mostTurns: number): boolean {
  const { count, numbers } = counter;
  switch (kind) {
    case COUNT_UP:
      if (operand < mostTurns) counter.count++;
      return count < operand;
    case CLEAR_COUNT:
      counter.count = 0;
      return true;
    case OWE_TURNS:
      counter.count = -operand;
      return true;
    case PAY_TURN:
      counter.count++;
      return count < 0;
    case OWES_NOTHING:
      return count === 0;
    case OPEN_NUMBER:
      counter.numbers = [...numbers, operand, value];
      return true;
    case CLOSE_NUMBER:
      counter.numbers = [...numbers.slice(0, -1), value];
      return true;
    case OWE_NUMBER: {
      let index = numbers.length - 2;
      while (numbers[index] !== operand) index -= 2;
      counter.count = 0 - numbers[index + 1]!;
      return true;
    }
    default:
      counter.numbers = numbers.slice(0, -2);
      return true;
  }
}

/** A reading that has taken fewer optional turns can do all that one with more can. */
export function countCovers(count: number, other: number): boolean {
  return count === other || (count >= 0 && count < other);
}
