/**
 * Tries the readings one by one in order of preference, so the first that matches is the first parse. On everyday
 * input that is far less work than finding them all.
 *
 * Equal stacks of calls share one frame, and the search never goes on twice from the same move, position and frame.
 * That makes it linear wherever few different stacks reach each position. Where many do it can be exponential, so it
 * gets a fixed number of steps for each position that it has reached, and gives no verdict once they are spent.
 */
import { END } from "../alphabet.js";
import { passes } from "./conditions.js";
import { CALL, canRead, FINISH, firstMove, SCAN } from "./network.js";
import type { Search } from "./search.js";

// A frame is a call that has yet to return. The start rule's is 0.
const OUTER_FRAME = 0;
const CALL_NODE = 1;
const COUNT_AT_CALL = 2;
const NUMBERS_AT_CALL = 3;
/** How many calls from this node stand in a row here. */
const CALLS_IN_A_ROW = 4;

// A choice is a reading to come back to.
const CHOICE_MOVE = 0;
const CHOICE_AT = 1;
const CHOICE_FRAME = 2;
const CHOICE_COUNT = 3;
const CHOICE_NUMBERS = 4;
/** How many of the innermost calls have read nothing yet. */
const CHOICE_EMPTY_CALLS = 5;
const CHOICE_MARKS = 6;
/** Whether the reading has passed through a folded frame. */
const CHOICE_IS_LOOSE = 7;
/** Whether the search has noted its visit here, as it has if it took an earlier move from the same place. */
const CHOICE_IS_NOTED = 8;
const CHOICE_SIZE = 9;

/** Only left recursion makes this many calls without reading, and it would never stop. */
const MOST_EMPTY_CALLS = 1000;

/** The pace is counted from this far before the input, to give short input some room. */
export const HEAD_START = 32;

/** Makes a search go through every reading, of input that is loaded as it is reached. It then gives false at the end. */
export interface Seeking {
  reach: number;
  loadMore(): boolean;
  noteMatch(at: number): void;
}

/**
 * Whether the input matches, or undefined if this search cannot tell. After a match, the search has its marks.
 *
 * With `foldsAt`, that many calls in a row from one node become a frame that stands for any number of them. A comment
 * that may or may not nest, at each of a thousand places, then has a few stacks in place of a thousand. Folding only
 * adds readings, so what fails has truly failed. A match that passes through a folded frame proves nothing.
 */
export function backtrack(
  search: Search,
  entry: number,
  pace: number,
  foldsAt: number,
  seeking?: Seeking,
): boolean | undefined {
  const { network, frames, visited, marks, records: choices, stepLimit } = search;
  const { moves, nodes } = network;
  const { cells, width } = network.rows;
  let { length } = search;
  let columns = search.columns.items;
  frames.clear();
  visited.clear();
  marks.length = 0;
  choices.length = 0;
  search.steps = 0;

  let index = firstMove(network, entry, columns[0]!);
  let at = 0;
  let frame = 0;
  let count = 0;
  let numbers = 0;
  let emptyCalls = 0;
  let isLoose = 0;
  let reach = 0;
  // A reading that has no choice to make is not worth noting: it soon comes to one.
  let isNoted = false;
  while (search.steps++ < Math.min(stepLimit, pace * (reach + HEAD_START))) {
    const move = moves[index];
    if (!move) {
      if (seeking) seeking.reach = reach;
      if (choices.length === 0) return false;
      choices.length -= CHOICE_SIZE;
      const { items, length: choice } = choices;
      index = items[choice + CHOICE_MOVE]!;
      at = items[choice + CHOICE_AT]!;
      frame = items[choice + CHOICE_FRAME]!;
      count = items[choice + CHOICE_COUNT]!;
      numbers = items[choice + CHOICE_NUMBERS]!;
      emptyCalls = items[choice + CHOICE_EMPTY_CALLS]!;
      marks.length = items[choice + CHOICE_MARKS]!;
      isLoose = items[choice + CHOICE_IS_LOOSE]!;
      isNoted = items[choice + CHOICE_IS_NOTED] === 1;
      if (!isNoted && !visitsFirst(search, index, at, frame, count, numbers, emptyCalls)) index = 0;
      isNoted = true;
      continue;
    }
    if (moves[index + 1]) {
      if (!isNoted && !visitsFirst(search, index, at, frame, count, numbers, emptyCalls)) {
        index = 0;
        continue;
      }
      const choice = saveChoice(search, index + 1, at, frame, count, numbers, emptyCalls, isLoose);
      choices.items[choice + CHOICE_IS_NOTED] = 1;
    }
    isNoted = false;
    if (move.tags.length) search.addMarks(move.tags, at);
    let { next } = move;

    if (move.kind === SCAN) {
      // The longest match goes on, and each shorter one is a choice.
      const start = at;
      let end = at;
      index = 0;
      emptyCalls = 0;
      let state = move.operand * width;
      while (end < length) {
        state = cells[state + columns[end]!]!;
        if (state === 0) break;
        if (++end === length && seeking?.loadMore()) {
          length = search.length;
          columns = search.columns.items;
        }
        const onward = cells[state + END] ? firstMove(network, next, columns[end]!) : 0;
        if (onward === 0) continue;
        if (index !== 0) saveChoice(search, index, at, frame, count, numbers, 0, isLoose);
        index = onward;
        at = end;
      }
      // Input that has yet to come could make a longer match.
      if (seeking && end === length && canRead(network, state)) return undefined;
      search.steps += (Math.min(end, reach) - Math.min(start, reach)) >> 3;
      reach = Math.max(reach, end);
      continue;
    }
    if (move.kind === CALL) {
      if (++emptyCalls > MOST_EMPTY_CALLS) return undefined;
      const isRepeated = foldsAt < Infinity && framesCall(search, frame, move.node, count, numbers);
      const inARow = isRepeated ? frames.member(frame, CALLS_IN_A_ROW) + 1 : 1;
      if (inARow <= foldsAt) frame = frames.idOf(frame, move.node, count, numbers, inARow, 0);
      if (inARow >= foldsAt) isLoose = 1;
      count = 0;
      numbers = 0;
      next = move.operand;
    } else if (move.kind === FINISH) {
      if (frame === 0) {
        if (seeking) seeking.noteMatch(at);
        else if (at === length) return isLoose ? undefined : true;
        next = 0;
      } else {
        const call = nodes[frames.member(frame, CALL_NODE)]!;
        next = emptyCalls > 0 ? call.secondOperand : call.next;
        emptyCalls = Math.max(emptyCalls - 1, 0);
        count = frames.member(frame, COUNT_AT_CALL);
        numbers = frames.member(frame, NUMBERS_AT_CALL);
        if (frames.member(frame, CALLS_IN_A_ROW) === foldsAt) {
          saveChoice(search, firstMove(network, next, columns[at]!), at, frame, count, numbers, emptyCalls, isLoose);
        }
        frame = frames.member(frame, OUTER_FRAME);
      }
    } else if (passes(search, move, at, count, numbers)) {
      count = search.count;
      numbers = search.numbers;
    } else {
      next = 0;
    }
    index = firstMove(network, next, columns[at]!);
  }
  return undefined;
}

function framesCall({ frames }: Search, frame: number, node: number, count: number, numbers: number): boolean {
  return (
    frame !== 0 &&
    frames.member(frame, CALL_NODE) === node &&
    frames.member(frame, COUNT_AT_CALL) === count &&
    frames.member(frame, NUMBERS_AT_CALL) === numbers
  );
}

/** If the search has been here before, that came to nothing, and so would this. */
function visitsFirst(
  { visited }: Search,
  move: number,
  at: number,
  frame: number,
  count: number,
  numbers: number,
  emptyCalls: number,
): boolean {
  const { nextId } = visited;
  return visited.idOf(at, move, frame, count, numbers, emptyCalls) === nextId;
}

function saveChoice(
  { records: choices, marks }: Search,
  move: number,
  at: number,
  frame: number,
  count: number,
  numbers: number,
  emptyCalls: number,
  isLoose: number,
): number {
  const choice = choices.extend(CHOICE_SIZE);
  const { items } = choices;
  items[choice + CHOICE_MOVE] = move;
  items[choice + CHOICE_AT] = at;
  items[choice + CHOICE_FRAME] = frame;
  items[choice + CHOICE_COUNT] = count;
  items[choice + CHOICE_NUMBERS] = numbers;
  items[choice + CHOICE_EMPTY_CALLS] = emptyCalls;
  items[choice + CHOICE_MARKS] = marks.length;
  items[choice + CHOICE_IS_LOOSE] = isLoose;
  items[choice + CHOICE_IS_NOTED] = 0;
  return choice;
}
