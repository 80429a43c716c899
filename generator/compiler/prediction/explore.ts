/**
 * Looks ahead from one question of a builder, as ANTLR's LL(*) analysis does: a subset construction that starts at the
 * question, and stops wherever all threads have the same answer.
 *
 * A builder does not know who called it. So a thread that leaves its rule goes on in each caller, as a world of its own.
 * Only threads of one world can replace each other, and where the input ends, all worlds must agree.
 */

import { ALL_CHARACTERS } from "../../grammar/charset.js";
import {
  afterBoundary,
  BLANK,
  kindOfCharacter,
  type RankedReader,
  rankAfterCharacter,
  staysAhead,
} from "../../runtime/preference.js";
import { ListMap } from "../../support/list-map.js";
import { append, obtain } from "../../support/maps.js";
import type { Network } from "../automata/network.js";
import { type Node, setsReadBy, Unsuited } from "../automata/nfa.js";
import { type Partition, partition } from "../automata/partition.js";
import { KINDS_OF_CHARACTER } from "../terms/characters.js";
import { type Contexts, findContexts } from "./contexts.js";
import { CONTINUATION_BYTES, HIGH_BYTES } from "./units.js";

/** Which option to take, or with no options, where a text ends. Its own tag stands where it is asked. */
export interface Question {
  readonly tag: number;
  /** The tag that begins each option, or the one that ends the text. */
  readonly answerTags: readonly number[];
  readonly asks: "option" | "end";
}

/** A thread's answer is this until it passes one of the answer's tags. After that it is an option, or numbers an end. */
export const OPEN = -1;

/** How a thread of the target comes from one of the source. Each is known by its index in its state. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly hasJustAnswered: boolean;
  /** Whether it comes to the same question again. */
  readonly isAskingAgain: boolean;
}

export interface Transition {
  readonly target: number;
  readonly links: readonly Link[];
}

export interface LookaheadState {
  /** That of each thread. Once they all have the same, one stands for them, and the state is settled. */
  readonly answers: readonly number[];
  readonly isSettled: boolean;
  /** For the end of the input, and then each class. */
  readonly transitions: (Transition | undefined)[];
  /** Whether a text can end here, whatever comes next. */
  canEnd: boolean;
}

/** A call made while looking ahead, or with no `outer`, a world: some stack that has this entry on top. */
interface Frame {
  readonly id: number;
  readonly outer: Frame | undefined;
  readonly call: number;
  readonly entry: number;
  readonly depth: number;
}

interface Thread extends RankedReader {
  readonly node: number;
  readonly frame: Frame;
  readonly answer: number;
  /** Since the last character. */
  readonly from: number;
  readonly emptyCalls: number;
  readonly hasJustAnswered: boolean;
  readonly isAskingAgain: boolean;
}

/** Lookahead that goes through more calls or returns than this is in a recursion, which no automaton can follow. */
const DEEPEST_FRAME = 16;

/** Beyond the number of any end that is still in the running. */
const NEWEST_END = 1000;

/** As a spread would, but in one hidden class, so that the code that reads threads stays quick. */
function changed(thread: Thread, changes: Partial<Thread>): Thread {
  const { node, frame, answer, rank, treatment, isText, from, emptyCalls, hasJustAnswered, isAskingAgain } = thread;
  const copy = { node, frame, answer, rank, treatment, isText, from, emptyCalls, hasJustAnswered, isAskingAgain };
  return Object.assign(copy, changes);
}

function keyOf(threads: readonly Thread[]): number[] {
  const key: number[] = [];
  for (const { node, frame, rank, treatment, answer } of threads) key.push(node, frame.id, rank, treatment, answer);
  return key;
}

export class Explorer {
  readonly alphabet: Partition;
  /** In threads followed. */
  work = 0;
  private readonly nodes: readonly Node[];
  private readonly contexts: Contexts;
  private readonly kinds: readonly number[];
  private readonly frames = new Map<string, Frame>();

  constructor(network: Network) {
    this.nodes = network.nodes;
    this.contexts = findContexts(network);
    this.alphabet = partition([
      ...setsReadBy(network.nodes),
      ...KINDS_OF_CHARACTER,
      CONTINUATION_BYTES,
      HIGH_BYTES,
      ALL_CHARACTERS,
    ]);
    const { starts, classes, count } = this.alphabet;
    this.kinds = Array.from({ length: count }, (_, index) => kindOfCharacter(starts[classes.indexOf(index)]!));
  }

  /** State 0 is the start. */
  explore(question: Question, mostWork: number): LookaheadState[] {
    const lastWork = this.work + mostWork;
    const states: LookaheadState[] = [];
    const numbers = new ListMap<number>();
    const unexplored: Thread[][] = [];
    const stateOf = (threads: Thread[]): number => {
      const [{ answer } = { answer: OPEN }] = threads;
      const isSettled = answer !== OPEN && threads.every((thread) => thread.answer === answer);
      return numbers.obtain(isSettled ? [answer] : keyOf(threads), () => {
        unexplored.push(isSettled ? [] : threads);
        const answers = isSettled ? [answer] : threads.map((thread) => thread.answer);
        return states.push({ answers, isSettled, transitions: [], canEnd: false }) - 1;
      });
    };
    const transitionTo = (threads: Thread[]): Transition => {
      const target = stateOf(question.asks === "end" ? withEndsNumbered(threads) : threads);
      const { isSettled } = states[target]!;
      const links = threads.map(({ from, hasJustAnswered, isAskingAgain }, index) => {
        return { from, to: isSettled ? 0 : index, hasJustAnswered, isAskingAgain };
      });
      return { target, links };
    };

    stateOf(this.firstThreads(question));
    for (const [index, threads] of unexplored.entries()) {
      const state = states[index]!;
      const leaves = this.close(threads, question, index === 0, lastWork);
      state.canEnd = leaves.some(({ hasJustAnswered }) => hasJustAnswered);
      const winners = this.winnersAtEnd(leaves);
      if (winners.length) state.transitions[0] = transitionTo(winners);
      const known = new ListMap<Transition>();
      for (const [column, indexes] of this.readersByClass(leaves)) {
        const kind = this.kinds[column]!;
        const readers = (): Thread[] => indexes.map((at) => leaves[at]!);
        state.transitions[1 + column] = known.obtain([kind, ...indexes], () =>
          transitionTo(this.afterCharacter(readers(), kind)),
        );
      }
    }
    return states;
  }

  private firstThreads({ tag }: Question): Thread[] {
    return (this.contexts.arrivals.get(tag) ?? []).map(({ entry, node, treatment }) => ({
      node: (this.nodes[node] as Node & { next: number }).next,
      frame: this.frameFor(`at ${entry} ${node} ${treatment}`, undefined, node, entry, 0),
      answer: OPEN,
      rank: 0,
      treatment,
      isText: false,
      from: 0,
      emptyCalls: 0,
      hasJustAnswered: false,
      isAskingAgain: false,
    }));
  }

  private frameFor(key: string, outer: Frame | undefined, call: number, entry: number, depth: number): Frame {
    if (depth > DEEPEST_FRAME) throw new Unsuited("it would have to look ahead through a recursion");
    return obtain(this.frames, key, () => ({ id: this.frames.size, outer, call, entry, depth }));
  }

  /** The threads at the nodes that read, or that end the input, in order of preference. */
  private close(threads: readonly Thread[], question: Question, isAtStart: boolean, lastWork: number): Thread[] {
    const leaves: Thread[] = [];
    const visited = new ListMap<Thread[]>();
    const pending = threads
      .map((thread, from) => changed(thread, { from, hasJustAnswered: false, isAskingAgain: false }))
      .reverse();
    for (let way = pending.pop(); way; way = pending.pop()) {
      if (++this.work > lastWork) throw new Unsuited("it would have to look too far ahead");
      const thread = way;
      const earlier = visited.obtain([way.node, way.frame.id, way.emptyCalls], () => []);
      if (earlier.some((other) => staysAhead(other, thread))) continue;
      earlier.push(thread);
      const node = this.nodes[thread.node]!;
      const endsInput = node.kind === "finish" && !thread.frame.outer && this.contexts.starts.has(thread.frame.entry);
      if (node.kind === "chars" || endsInput) leaves.push(thread);
      pending.push(...this.waysOn(thread, node, question, isAtStart).reverse());
    }
    return leaves;
  }

  private waysOn(thread: Thread, node: Node, { tag, answerTags, asks }: Question, isAtStart: boolean): Thread[] {
    const { frame, emptyCalls } = thread;
    switch (node.kind) {
      case "chars":
        return [];
      case "split":
        return node.options.map((option) => changed(thread, { node: option }));
      case "boundary":
        return [changed(thread, { node: node.next, treatment: afterBoundary(thread.treatment, node.boundary) })];
      case "tag": {
        const option = thread.answer === OPEN ? answerTags.indexOf(node.tag) : -1;
        if (option < 0)
          return [changed(thread, { node: node.next, isAskingAgain: thread.isAskingAgain || node.tag === tag })];
        return [
          changed(thread, { node: node.next, answer: asks === "end" ? NEWEST_END : option, hasJustAnswered: true }),
        ];
      }
      case "call": {
        const inner = this.frameFor(
          `${frame.id} calls ${thread.node}`,
          frame,
          thread.node,
          node.entry,
          frame.depth + 1,
        );
        return [changed(thread, { node: node.entry, frame: inner, emptyCalls: emptyCalls + 1 })];
      }
      case "finish": {
        if (!frame.outer) return this.returnsToCallers(thread, isAtStart);
        const { next, nextIfEmpty } = this.callAt(frame.call);
        const after = emptyCalls > 0 ? nextIfEmpty : next;
        return [changed(thread, { node: after, frame: frame.outer, emptyCalls: Math.max(emptyCalls - 1, 0) })];
      }
      default:
        throw new Unsuited("it counts");
    }
  }

  /** Before the first character, the rule may have matched empty or not, and each is then a world apart. */
  private returnsToCallers(thread: Thread, isAtStart: boolean): Thread[] {
    const { frame } = thread;
    return (this.contexts.calls.get(frame.entry) ?? []).flatMap(({ entry, node }) => {
      const { next, nextIfEmpty } = this.callAt(node);
      const isInDoubt = isAtStart && next !== nextIfEmpty;
      return (isInDoubt ? [next, nextIfEmpty] : [next]).map((after) => {
        const key = `${frame.id} returns to ${entry} ${node} ${isInDoubt && after}`;
        return changed(thread, { node: after, frame: this.frameFor(key, undefined, node, entry, frame.depth + 1) });
      });
    });
  }

  private callAt(node: number): Extract<Node, { kind: "call" }> {
    return this.nodes[node] as Extract<Node, { kind: "call" }>;
  }

  private readersByClass(leaves: readonly Thread[]): Map<number, number[]> {
    const readers = new Map<number, number[]>();
    for (const [index, { node }] of leaves.entries()) {
      const reader = this.nodes[node]!;
      if (reader.kind === "chars")
        for (const column of this.alphabet.classesOf(reader.set)) append(readers, column, index);
    }
    return readers;
  }

  private afterCharacter(readers: readonly Thread[], kind: number): Thread[] {
    this.work += readers.length;
    const threads = readers.map((thread) => {
      const { next, isText } = this.nodes[thread.node] as Extract<Node, { kind: "chars" }>;
      return changed(thread, { node: next, isText, emptyCalls: 0 });
    });
    rankAfterCharacter(threads, kind);
    const places = new ListMap<Thread[]>();
    return threads.filter((thread) => {
      const earlier = places.obtain([thread.node, thread.frame.id], () => []);
      return !earlier.some((other) => staysAhead(other, thread)) && earlier.push(thread);
    });
  }

  private winnersAtEnd(leaves: readonly Thread[]): Thread[] {
    const ending = leaves
      .filter(({ node }) => this.nodes[node]!.kind === "finish")
      .map((thread) => changed(thread, {}));
    rankAfterCharacter(ending, BLANK);
    const winners = [...new Map(ending.toReversed().map((thread) => [thread.frame, thread])).values()];
    if (winners.some(({ answer }) => answer !== winners[0]!.answer)) throw new Unsuited("it depends on the caller");
    return winners;
  }
}

/** The ends of a text are numbered from 0, the earliest first, so that states which differ only in those numbers are one. */
function withEndsNumbered(threads: readonly Thread[]): Thread[] {
  const ends = [...new Set(threads.map(({ answer }) => answer))].filter((one) => one !== OPEN).sort((a, b) => a - b);
  return threads.map((thread) =>
    thread.answer === OPEN ? thread : changed(thread, { answer: ends.indexOf(thread.answer) }),
  );
}
