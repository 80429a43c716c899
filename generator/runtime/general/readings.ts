/**
 * Follows all readings of the input side by side, a character at a time, as Thompson's simulation does. A reading is a
 * node of the network and a stack of calls. They are kept in order of preference, and one is dropped as soon as a
 * better one can do all that it can, so on most grammars only a few are ever alive.
 */
import { END } from "../alphabet.js";
import { budget } from "../budget.js";
import { afterBoundary, type Ranked, rankAfterCharacter, staysAhead, TREATMENTS } from "../preference.js";
import { withDigit } from "../table/counts.js";
import { type Counter, countCovers, NO_NUMBERS, passes } from "./counter.js";
import {
  BOUNDARY,
  CALL,
  CLOSE_NUMBER,
  type Columns,
  FINISH,
  firstMove,
  type Move,
  type Network,
  OPEN_NUMBER,
  READ,
} from "./network.js";

/** A call that has yet to return, with the caller's counter. Equal stacks share one frame. */
export interface Frame extends Readonly<Counter> {
  readonly id: number;
  /** The same for stacks that differ only in their counters. */
  readonly callsId: number;
  readonly outer: Frame | undefined;
  readonly call: Move;
  readonly depth: number;
  /** The optional turns that it and the frames around it have taken. */
  readonly turns: number;
}

export interface Reading extends Counter, Ranked {
  node: number;
  frame: Frame | undefined;
  /** While a number is being read, its radix and its value so far. */
  radix: number;
  value: number;
  /** If it stands in for readings with more left recursion, the depth of the call from whose return on they differ. */
  standInDepth: number;
  /** Readings that have passed the same tags at the same places are in one group. */
  group: number;
  /** Since the last character: the tags passed, and how many of the innermost calls were made. */
  tags: readonly number[];
  emptyCalls: number;
  /** The move that it is about to take. */
  move: Move | undefined;
  /** Whether it takes its character as text, and the part that it reads that in. */
  isText: boolean;
  part: number;
}

export const NO_TAGS: readonly number[] = [];

export function firstReading(entry: number): Reading {
  return {
    node: entry,
    frame: undefined,
    count: 0,
    numbers: NO_NUMBERS,
    rank: 0,
    treatment: 0,
    radix: 0,
    value: 0,
    standInDepth: 0,
    group: 0,
    tags: NO_TAGS,
    emptyCalls: 0,
    move: undefined,
    isText: false,
    part: 0,
  };
}

/** What the readings of one start rule share. */
export interface Simulation {
  readonly network: Network;
  /** Whether the first parse is wanted, and not only a verdict. */
  readonly derives: boolean;
  /** No input that it reads has room for more turns of a repeat. */
  readonly mostTurns: number;
  readonly frames: Map<string, Frame>;
  frameCount: number;
  stepsLeft: number;
}

export interface Outcome {
  /** Best first. */
  readings: Reading[];
  /** The columns for which it would be the same. */
  columns: Columns;
  /** Whether readings that could have matched were dropped. */
  isPartial: boolean;
}

/** Each depth has states of its own, so beyond this one the chart is quicker. */
const DEEPEST_CALLS = 1000;

/** How many operators in a row left recursion can take. Each is one more copy of every reading within it. */
const MOST_LEFT_RECURSIONS = 4;

/** The steps that one character may take, for each reading that the budget allows. */
const STEPS_PER_READING = 64;

/** The readings after one more character, or those that can end here. */
export function readColumn(simulation: Simulation, before: readonly Reading[], column: number): Outcome {
  const { network, derives } = simulation;
  const outcome = findReaders(simulation, before, column);
  const readers = outcome.readings;
  // For a verdict any order will do, so the nearest to a match come first: with the fewest calls open, and most turns left.
  if (derives) rankAfterCharacter(readers, network.kinds[column]!);
  else if (readers.length > 1) readers.sort((a, b) => depthOf(a) - depthOf(b) || turnsTaken(a) - turnsTaken(b));
  const kept: Reading[] = [];
  const byPlace = new Map<number, Reading[]>();
  for (const reader of readers) {
    if (reader.radix) reader.value = withDigit(reader.value, reader.radix, network.codes[column]!);
    if (admitsReading(byPlace, reader, covers)) kept.push(reader);
  }
  // Whatever a reading of a better rank leads to is better too, so a match among those that are left is the first parse.
  const firstDropped = kept[budget.readings];
  if (firstDropped) kept.length = derives ? kept.findIndex(({ rank }) => rank === firstDropped.rank) : budget.readings;
  // Readings treat a letter otherwise than a blank, even where one class has both.
  const columns = derives ? outcome.columns & network.columnsOfKinds[network.kinds[column]!]! : outcome.columns;
  return { readings: kept, columns, isPartial: outcome.isPartial || firstDropped !== undefined };
}

/** Takes every way that reads nothing, as far as a node that reads the column. Each result is just past that node. */
export function findReaders(simulation: Simulation, readings: readonly Reading[], column: number): Outcome {
  const { network } = simulation;
  const outcome: Outcome = { readings: [], columns: -1n, isPartial: false };
  const visited = new Map<number, Reading[]>();
  const pending = [...readings].reverse();
  const lastStep = Math.max(0, simulation.stepsLeft - budget.readings * STEPS_PER_READING);
  const firstMoveOf = (node: number): number => {
    const first = firstMove(network, node, column);
    outcome.columns &= network.sameMoves.get(first)!;
    return first;
  };
  for (let way = pending.pop(); way; way = pending.pop()) {
    if (--simulation.stepsLeft < lastStep) return { readings: [], columns: 0n, isPartial: true };
    const { move } = way;
    if (move?.kind === READ || (move?.kind === FINISH && !way.frame)) {
      if (move.kind === READ || column === END) outcome.readings.push(pastRead(way, move));
      continue;
    }
    if (move?.kind === CALL && !limitLeftRecursion(way, move)) continue;
    const depth = depthOf(way);
    const isParting = move?.kind === FINISH && depth === way.standInDepth;
    if (isParting ? network.moves[firstMoveOf(nodeOnReturn(way))] : move?.kind === CALL && depth === DEEPEST_CALLS) {
      // A reading is lost here, and it may be the best of its rank.
      outcome.isPartial = true;
      const lostRank = way.rank;
      if (simulation.derives) return { ...outcome, readings: outcome.readings.filter(({ rank }) => rank < lostRank) };
      if (move?.kind === CALL) continue;
    }
    if (move && !(takeMove(simulation, way, move) && admitsReading(visited, way, makesNeedless))) continue;
    const first = firstMoveOf(way.node);
    for (let index = network.moves.indexOf(undefined, first) - 1; index >= first; index--) {
      pending.push(beforeMove(way, network.moves[index]!));
    }
  }
  return outcome;
}

/** Spelled out, since V8 takes several times as long to spread an object of this size. */
function beforeMove(way: Reading, move: Move): Reading {
  return {
    node: way.node,
    frame: way.frame,
    count: way.count,
    numbers: way.numbers,
    rank: way.rank,
    treatment: way.treatment,
    radix: way.radix,
    value: way.value,
    standInDepth: way.standInDepth,
    group: way.group,
    tags: move.tags.length ? way.tags.concat(move.tags) : way.tags,
    emptyCalls: way.emptyCalls,
    move,
    isText: false,
    part: 0,
  };
}

function pastRead(way: Reading, { next, operand, secondOperand, kind }: Move): Reading {
  way.node = next;
  way.isText = kind === READ && operand === 1;
  way.part = secondOperand;
  return way;
}

/**
 * Whether a reading may make a call. One that has made it several times without reading stands in for all that would make
 * it more often, since they go the same way until it has returned from those calls.
 */
function limitLeftRecursion(way: Reading, call: Move): boolean {
  let calls = 1;
  let { frame } = way;
  for (let left = way.emptyCalls; left > 0; left--, frame = frame!.outer) {
    if (frame!.call.node !== call.node) continue;
    if (++calls === MOST_LEFT_RECURSIONS) way.standInDepth = Math.max(way.standInDepth, frame!.depth);
  }
  return calls <= MOST_LEFT_RECURSIONS;
}

const nodeOnReturn = ({ frame, emptyCalls }: Reading): number =>
  emptyCalls > 0 ? frame!.call.secondOperand : frame!.call.next;

/** Changes the reading, and tells whether it goes on. */
function takeMove(simulation: Simulation, way: Reading, move: Move): boolean {
  const { frame } = way;
  way.node = move.next;
  if (move.kind === BOUNDARY) {
    way.treatment = afterBoundary(way.treatment, move.operand);
  } else if (move.kind === CALL) {
    way.frame = frameFor(simulation, way, move);
    way.node = move.operand;
    way.count = 0;
    way.numbers = NO_NUMBERS;
    way.emptyCalls++;
  } else if (move.kind === FINISH) {
    if (way.standInDepth === frame!.depth) way.standInDepth = 0;
    way.node = nodeOnReturn(way);
    way.frame = frame!.outer;
    way.count = frame!.count;
    way.numbers = frame!.numbers;
    way.emptyCalls = Math.max(way.emptyCalls - 1, 0);
  } else {
    const { value } = way;
    if (move.kind === OPEN_NUMBER || move.kind === CLOSE_NUMBER) {
      way.radix = move.kind === OPEN_NUMBER ? move.secondOperand : 0;
      way.value = 0;
    }
    return passes(way, move, value, simulation.mostTurns);
  }
  return true;
}

const depthOf = ({ frame }: Reading): number => frame?.depth ?? 0;

export const turnsTaken = ({ count, frame }: Reading): number => Math.max(count, 0) + (frame?.turns ?? 0);

function frameFor(simulation: Simulation, way: Reading, call: Move): Frame {
  const { frame: outer, count, numbers } = way;
  const key = `${outer?.id} ${call.node} ${count} ${numbers}`;
  let frame = simulation.frames.get(key);
  if (!frame) {
    const depth = depthOf(way) + 1;
    const callsKey = `${outer?.callsId} ${call.node}`;
    const id = ++simulation.frameCount;
    const callsId = simulation.frames.get(callsKey)?.callsId ?? id;
    frame = { id, callsId, outer, call, count, numbers, depth, turns: turnsTaken(way) };
    simulation.frames.set(key, frame).set(callsKey, frame);
  }
  return frame;
}

/** Only for making one number of a node and a stack. Two that came out the same would cost time, and no more. */
const MOST_NODES = 65_536;

/** Notes a reading at its node and stack, unless one that is already there makes it needless. */
function admitsReading(
  byPlace: Map<number, Reading[]>,
  reading: Reading,
  replaces: (earlier: Reading, later: Reading) => boolean,
): boolean {
  const place = (reading.frame?.callsId ?? 0) * MOST_NODES + reading.node;
  const known = byPlace.get(place);
  if (known) for (const earlier of known) if (earlier.node === reading.node && replaces(earlier, reading)) return false;
  if (known) known.push(reading);
  else byPlace.set(place, [reading]);
  return true;
}

const hasSameNumbers = ({ numbers: a }: Counter, { numbers: b }: Counter): boolean => a === b || `${a}` === `${b}`;

const keepsAhead = (earlier: Reading, later: Reading): boolean =>
  staysAhead(earlier, later) &&
  earlier.value === later.value &&
  earlier.standInDepth >= later.standInDepth &&
  hasSameNumbers(earlier, later);

function makesNeedless(earlier: Reading, later: Reading): boolean {
  const isSame = earlier.frame === later.frame && earlier.count === later.count;
  return isSame && earlier.emptyCalls === later.emptyCalls && keepsAhead(earlier, later);
}

/** Whether the earlier reading can do all that the later can, and be preferred for it. */
function covers(earlier: Reading, later: Reading): boolean {
  if (!countCovers(earlier.count, later.count) || !keepsAhead(earlier, later)) return false;
  for (let ours = earlier.frame, theirs = later.frame; ours !== theirs; ours = ours.outer, theirs = theirs.outer) {
    if (!ours || !theirs || ours.call.node !== theirs.call.node) return false;
    if (!countCovers(ours.count, theirs.count) || !hasSameNumbers(ours, theirs)) return false;
  }
  return true;
}

/** Of two readings that are between characters. */
export function readingsAgree(a: Reading, b: Reading): boolean {
  return (
    a.node === b.node &&
    a.frame === b.frame &&
    a.count === b.count &&
    a.value === b.value &&
    a.standInDepth === b.standInDepth &&
    a.rank === b.rank &&
    a.treatment === b.treatment &&
    a.group === b.group &&
    a.part === b.part &&
    hasSameNumbers(a, b)
  );
}

const mixed = (hash: number, value: number): number => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + value;

export function hashOfReadings(readings: readonly Reading[]): number {
  let hash = 0;
  for (const { node, frame, count, numbers, value, rank, treatment, group } of readings) {
    hash = mixed(mixed(mixed(hash, node), frame?.id ?? 0), count + value);
    hash = numbers.reduce(mixed, mixed(mixed(hash, rank * TREATMENTS + treatment), group));
  }
  return hash | 0;
}
