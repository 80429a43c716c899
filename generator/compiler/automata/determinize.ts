/**
 * The subset construction, extended in three ways.
 *
 * To keep the first parse, a state lists its threads in order of preference, with their ranks and treatments, and
 * of two that meet, the later is dropped if it cannot overtake. Threads that have passed the same tags at the same places form a group, and a move records how each new
 * group comes from an old one. Tags are taken with the character that follows them, so only live threads have any.
 * For `( a / b ) "!"`, where `a` is `1*"x"` and `b` is `1*"x" "y"`, the first "x" makes two groups, one with each
 * option's tag. More of them change nothing, and "y" or "!" keeps one group. This is the lookahead of Borsotti and
 * Trofimovich's tagged DFAs, with a log of the moves in place of their registers.
 *
 * To nest, all threads must agree that a character opens a bracket, or that it closes one, as in Alur and
 * Madhusudan's visibly pushdown automata. The threads that open are put aside as a state of their own, and those whose
 * brackets were closed go on from there.
 *
 * To count, all threads that use the register must agree on what a character does to it.
 */

import { BLANK, kindOfCharacter, LIST_END, type Ranked, rankAfterCharacter, WORD } from "../../runtime/preference.js";
import { ListMap } from "../../support/list-map.js";
import { agreeOn, append, numberOf, obtain } from "../../support/maps.js";
import { KINDS_OF_CHARACTER } from "../terms/characters.js";
import type { Limits } from "./budgets.js";
import { Closures, listTags, OPENED, originsKey, type Tags, TURNED, UNTOUCHED } from "./closure.js";
import type { Action, CountEffect, Step } from "./dfa.js";
import type { Nfa } from "./inline.js";
import { type Node, setsReadBy, Unsuited } from "./nfa.js";
import { type Partition, partition } from "./partition.js";
import { findHoldings, type Holding } from "./register.js";

/** An automaton that is not yet minimal. A row is the end of input, each class, the two counts, then each resume. */
export interface Subsets {
  readonly alphabet: Partition;
  readonly rows: readonly (readonly (Step | undefined)[])[];
  readonly parts: readonly (string | undefined)[];
  /** By state, the words that can start there, in order. */
  readonly words?: ReadonlyMap<number, readonly number[]>;
}

/** A reading at a node, with what it has done since the last state. */
interface Thread extends Ranked {
  readonly node: number;
  readonly group: number;
  readonly tags: Tags;
  readonly countChange: number;
  readonly stackedGroup: number | undefined;
  /** Whether its node reads text. */
  readonly isText: boolean;
}

/** The nests that one closing bracket can close, each with its group and its rank between the brackets. */
interface Exit {
  readonly index: number;
  readonly nests: ReadonlyMap<number, { readonly group: number; readonly rank: number }>;
}

/** The threads that read a character, last first. Characters with the same threads share one list. */
interface Readers {
  readonly thread: Thread | undefined;
  readonly others: Readers | undefined;
  /** The list that was last made from this one. */
  joined: Readers | undefined;
  /** By kind of character. */
  readonly steps: Step[];
}

function joinedBy(others: Readers, thread: Thread): Readers {
  if (others.joined?.thread !== thread) others.joined = { thread, others, joined: undefined, steps: [] };
  return others.joined;
}

function listReaders(readers: Readers): Thread[] {
  const threads: Thread[] = [];
  for (let rest = readers; rest.thread; rest = rest.others!) threads.push(rest.thread);
  return threads.reverse();
}

/** Written out, since a spread gives each place that has one its own hidden class, and slows all that reads threads. */
function movedTo(node: number, { group, tags, countChange, stackedGroup, rank, treatment, isText }: Thread): Thread {
  return { node, group, tags, countChange, stackedGroup, rank, treatment, isText };
}

const haveOneHistory = (a: Thread, b: Thread): boolean =>
  a.group === b.group && a.tags === b.tags && a.stackedGroup === b.stackedGroup;

function ranked(threads: readonly Thread[], characterKind: number): Thread[] {
  const copies = threads.map((thread) => movedTo(thread.node, thread));
  rankAfterCharacter(copies, characterKind);
  return copies;
}

export class BracketConflict extends Unsuited {}

export function determinize(nfa: Nfa, ordered: boolean, limits: Limits, keepsParts = false): Subsets {
  return new Determinizer(nfa, ordered, limits, keepsParts).run(nfa.start);
}

const END_COLUMN = 0;

// The key of a state starts with the id of its closure, or with one of these.
const STACKED = -1;
const COUNTING = -2;

class Determinizer {
  private readonly nodes: readonly Node[];
  private readonly hasParts: boolean;
  private readonly keepsParts: boolean;
  private readonly hasLists: boolean;
  private readonly limits: Limits;
  private readonly alphabet: Partition;
  /** By class. Empty where no reading can be treated better than another. */
  private readonly kinds: readonly number[];
  private readonly closures: Closures;
  private readonly holdings: ReadonlyMap<number, Holding>;
  private readonly rows: (Step | undefined)[][] = [];
  private readonly tasks: (() => void)[] = [];
  private readonly states = new ListMap<number>();
  private readonly actions = new ListMap<Action>();
  private readonly names = new Map<string | undefined, number>();
  private readonly stacked = new Map<number, readonly Thread[]>();
  private readonly exits = new Map<string, Exit>();
  /** By state, the part that the last character was in, and the parts that can go on. */
  private readonly lastParts = new Map<number, string | undefined>();
  private readonly nextParts = new Map<number, ReadonlySet<string | undefined>>();
  private readonly words = new Map<number, number[]>();
  private work = 0;

  constructor(nfa: Nfa, ordered: boolean, limits: Limits, keepsParts: boolean) {
    const { nodes } = nfa;
    this.nodes = nodes;
    this.hasParts = nodes.some((node) => node.kind === "chars" && node.part !== undefined);
    this.hasLists = nodes.some((node) => node.kind === "boundary" && node.boundary === LIST_END);
    this.limits = limits;
    this.keepsParts = keepsParts;
    const isRanked = ordered && nodes.some((node) => node.kind === "boundary" || ("set" in node && node.isText));
    this.alphabet = partition([...setsReadBy(nodes), ...(isRanked ? KINDS_OF_CHARACTER : [])]);
    const { starts, classes, count } = this.alphabet;
    this.kinds = Array.from({ length: isRanked ? count : 0 }, (_, index) =>
      kindOfCharacter(starts[classes.indexOf(index)]!),
    );
    this.closures = new Closures(nfa, ordered);
    this.holdings = findHoldings(nodes);
  }

  run(start: number): Subsets {
    this.arrive([this.thread(start, 0)]);
    for (const task of this.tasks) task();
    const parts = this.rows.map((_, state) => {
      const [last, next] = [this.lastParts.get(state), this.nextParts.get(state)];
      if (next?.size === 1) return [...next][0];
      return next?.has(last) ? last : undefined;
    });
    return { alphabet: this.alphabet, rows: this.rows, parts, words: this.words };
  }

  private get firstCountColumn(): number {
    return 1 + this.alphabet.count;
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work + this.closures.work > this.limits.work || this.rows.length > this.limits.states) {
      throw new Unsuited("its DFA would be too large");
    }
  }

  private thread(node: number, group: number, rank = 0, treatment = 0): Thread {
    const tags = this.closures.noTags;
    return { node, group, tags, countChange: UNTOUCHED, stackedGroup: undefined, rank, treatment, isText: false };
  }

  /** Numbers the distinct histories in order. Gives each thread's new group, and a thread for each group. */
  private regroup(threads: readonly Thread[]): { groups: number[]; leaders: Thread[] } {
    const leaders: Thread[] = [];
    const groups = threads.map((thread) => {
      for (let group = 0; group < leaders.length; group++) if (haveOneHistory(leaders[group]!, thread)) return group;
      return leaders.push(thread) - 1;
    });
    return { groups, leaders };
  }

  private action(leaders: readonly Thread[], effect?: Action["effect"], exit = 0): Action | undefined {
    const isAsBefore = ({ group, tags, stackedGroup }: Thread, index: number): boolean =>
      group === index && !tags.before && stackedGroup === undefined;
    // Reading backwards, an opening bracket has to take back the group that its closing bracket saved.
    const noted = leaders.every(isAsBefore) && !(effect === "push" && leaders.length > 1) ? [] : leaders;
    if (!effect && !noted.length) return undefined;
    const key = [numberOf(this.names, effect), exit];
    for (const { group, tags, stackedGroup = -1 } of noted) key.push(group, tags.id, stackedGroup);
    return this.actions.obtain(key, () => ({
      effect,
      exit,
      histories: noted.map(({ group, tags, stackedGroup }) => ({ group, tags: listTags(tags), stackedGroup })),
    }));
  }

  private state(key: readonly number[], fill: (state: number) => void): number {
    return this.states.obtain(key, () => {
      this.spend(this.alphabet.count / 4);
      const state = this.rows.push(new Array(this.firstCountColumn + 2).fill(undefined)) - 1;
      this.tasks.push(() => fill(state));
      return state;
    });
  }

  private arrive(threads: readonly Thread[], isCountZero = false, partsLeft = ""): Step {
    this.spend(threads.length);
    const { leaves, useful, id } = this.closures.of(threads, isCountZero);
    const { groups, leaders } = this.regroup(useful.map((thread) => threads[thread]!));
    const groupOf = new Map(leaders.length > 1 ? useful.map((thread, index) => [thread, groups[index]!]) : []);
    const leafGroups = leaders.length > 1 ? leaves.map(({ thread }) => groupOf.get(thread)!) : [];
    const target = this.state([id, numberOf(this.names, partsLeft), ...leafGroups], (state) => {
      const readers = leaves.map(({ node, tags, countChange, rank, treatment }, index) => ({
        node,
        group: leafGroups[index] ?? 0,
        tags,
        countChange,
        stackedGroup: undefined,
        rank,
        treatment,
        isText: "set" in this.nodes[node]! && this.nodes[node].isText,
      }));
      this.fillRow(state, readers);
    });
    return { target, action: this.action(leaders) };
  }

  private fillRow(state: number, threads: readonly Thread[]): void {
    const row = this.rows[state]!;
    const nobody: Readers = { thread: undefined, others: undefined, joined: undefined, steps: [] };
    const readers = new Array<Readers>(this.alphabet.count).fill(nobody);
    const columns: number[] = [];
    const ending: Thread[] = [];
    for (const thread of threads) {
      const node = this.nodes[thread.node]!;
      if (node.kind === "chars" && node.word !== undefined) {
        append(this.words, state, node.word);
      } else if ("set" in node) {
        for (const column of this.alphabet.classesOf(node.set)) {
          if (readers[column] === nobody) columns.push(column);
          readers[column] = joinedBy(readers[column]!, thread);
        }
      } else {
        ending.push(thread);
      }
    }
    this.words.get(state)?.sort((a, b) => a - b);
    const [winner] = ranked(ending, BLANK);
    if (winner) row[END_COLUMN] = { target: state, action: this.action([winner]) };
    if (this.hasParts) this.nextParts.set(state, new Set(threads.map((thread) => this.partOf(thread))));
    for (const column of columns) {
      const those = readers[column]!;
      const kind = this.kinds[column];
      those.steps[kind ?? BLANK] ??= this.advance(state, listReaders(those), kind);
      row[1 + column] = those.steps[kind ?? BLANK];
    }
  }

  /** The step on a character that these threads read. */
  private advance(state: number, readers: readonly Thread[], characterKind: number | undefined): Step {
    const threads = characterKind === undefined ? readers : ranked(readers, characterKind);
    const { kind } = this.nodes[threads[0]!.node]!;
    if (threads.some(({ node }) => this.nodes[node]!.kind !== kind)) {
      throw new BracketConflict("a character is a bracket in only some readings");
    }
    if (kind !== "chars" && characterKind === WORD) throw new Unsuited("it has a letter or a digit for a bracket");
    if (kind === "push") return this.push(threads);
    if (kind === "pop") return this.pop(state, threads);
    const arrivals = threads.map((thread) => movedTo(this.nodeOf(thread.node, "chars").next, thread));
    const effect = this.countEffect(threads);
    // After the "?" of `[ "?" query ]` the same can follow as within the query, yet only the one is in that part.
    const partsLeft = this.keepsParts ? [...new Set(threads.map((one) => this.partOf(one)))].join() : "";
    const step = effect ? this.consultCount(arrivals, effect) : this.arrive(arrivals, false, partsLeft);
    if (this.hasParts) for (const thread of threads) agreeOn(this.lastParts, step.target, this.partOf(thread));
    return step;
  }

  /** A step to a state that is not left by reading, and in which the threads only have their groups and ranks. */
  private pause(
    threads: readonly Thread[],
    effect: Action["effect"],
    fill: (state: number, paused: Thread[]) => void,
  ): Step {
    const { groups, leaders } = this.regroup(threads);
    const paused = threads.map(({ node, rank, treatment }, index) =>
      this.thread(node, groups[index]!, rank, treatment),
    );
    const key = [effect === "push" ? STACKED : COUNTING, ...originsKey(paused), ...groups];
    return { target: this.state(key, (state) => fill(state, paused)), action: this.action(leaders, effect) };
  }

  private push(threads: readonly Thread[]): Step {
    // Threads with one nest read it as one, so they have to move together if it ends a list on an empty item.
    const nests = threads.map(({ node }) => this.nodeOf(node, "push").nest);
    if (this.hasLists && nests.some((nest, index) => nests.indexOf(nest) < index && nests[index - 1] !== nest)) {
      throw new Unsuited("its readings take turns at the same brackets");
    }
    return this.pause(threads, "push", (state, paused) => {
      this.stacked.set(state, paused);
      this.rows[state]![END_COLUMN] = this.arrive(
        paused.map(({ node }) => this.thread(this.nodeOf(node, "push").inner, 0)),
      );
      for (const exit of this.exits.values()) this.resume(state, exit);
    });
  }

  private pop(state: number, threads: readonly Thread[]): Step {
    const nestOf = ({ node }: Thread): number => this.nodeOf(node, "pop").nest;
    const firsts = threads.filter(
      (thread, index) => threads.findIndex((other) => nestOf(other) === nestOf(thread)) === index,
    );
    const { groups, leaders } = this.regroup(firsts);
    const ranks = new Map<number, number>();
    const nests = firsts.map(
      (thread, index) => [nestOf(thread), { group: groups[index]!, rank: numberOf(ranks, thread.rank) }] as const,
    );
    const { index } = obtain(this.exits, JSON.stringify(nests), () => {
      const exit = { index: this.exits.size, nests: new Map(nests) };
      for (const stacked of this.stacked.keys()) this.tasks.push(() => this.resume(stacked, exit));
      return exit;
    });
    return { target: state, action: this.action(leaders, "pop", index) };
  }

  private resume(state: number, { index, nests }: Exit): void {
    const paused = this.stacked.get(state)!;
    this.spend(paused.length);
    const opened = new Set(paused.map(({ node }) => this.nodeOf(node, "push").nest));
    if (![...nests.keys()].every((nest) => opened.has(nest))) return;
    const hadGroups = paused.some(({ group }) => group > 0);
    // Tokens before the brackets come first, but an empty item within them is later than any before.
    const order = this.hasLists ? [...nests.keys()] : [];
    const closed = paused.flatMap((thread) => {
      const { nest, next } = this.nodeOf(thread.node, "push");
      const inner = nests.get(nest);
      if (!inner) return [];
      const arrival = this.thread(next, inner.group, thread.rank * nests.size + inner.rank);
      return { ...arrival, stackedGroup: hadGroups ? thread.group : undefined, place: order.indexOf(nest) };
    });
    const arrivals = closed.sort((a, b) => a.rank - b.rank || a.place - b.place);
    this.rows[state]![this.firstCountColumn + 2 + index] = this.arrive(arrivals);
  }

  private countEffect(threads: readonly Thread[]): CountEffect | undefined {
    if (!this.holdings.size) return undefined;
    const effects = threads.flatMap(({ node, countChange }): CountEffect | [] => {
      const holding = this.holdings.get(node);
      if (holding === "turns") return countChange === TURNED ? "takeTurn" : "keepCount";
      if (holding === 10) return countChange === OPENED ? "firstDigit" : "nextDigit";
      if (holding === 16) return countChange === OPENED ? "firstHexDigit" : "nextHexDigit";
      return [];
    });
    if (new Set(effects).size > 1) throw new Unsuited("its readings disagree on a count");
    return effects[0];
  }

  private consultCount(threads: readonly Thread[], effect: CountEffect): Step {
    return this.pause(threads, effect, (state, paused) => {
      this.rows[state]![this.firstCountColumn] = this.arrive(paused, true);
      this.rows[state]![this.firstCountColumn + 1] = this.arrive(paused, false);
    });
  }

  private partOf({ node }: Thread): string | undefined {
    const reader = this.nodes[node]!;
    return reader.kind === "chars" ? reader.part : undefined;
  }

  private nodeOf<Kind extends Node["kind"]>(id: number, _kind: Kind): Extract<Node, { kind: Kind }> {
    return this.nodes[id] as Extract<Node, { kind: Kind }>;
  }
}
