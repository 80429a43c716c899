/**
 * The subset construction, extended in three ways.
 *
 * To keep the first parse, a state lists its threads in order of preference, and of two that meet, the later is
 * dropped. Threads that have passed the same tags at the same places form a group, and a move records how each new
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
import { agreeOn, obtain } from "../support/maps.js";
import { Closures, listTags, OPENED, type Tags, TURNED, UNTOUCHED } from "./closure.js";
import type { Action, CountEffect, Step } from "./dfa.js";
import type { Nfa } from "./inline.js";
import { type Node, Unsuited } from "./nfa.js";
import { type Partition, partition } from "./partition.js";
import { findHoldings, type Holding } from "./register.js";

/** An automaton that is not yet minimal. A row is the end of input, each class, the two counts, then each resume. */
export interface Subsets {
  readonly alphabet: Partition;
  readonly rows: readonly (readonly (Step | undefined)[])[];
  readonly parts: readonly (string | undefined)[];
  /** Whether, of two matches from one place, the longer is always preferred. Only known if `ordered`. */
  readonly prefersLongest: boolean;
}

export interface Limits {
  readonly states: number;
  /** In nodes visited. */
  readonly work: number;
}

/** A reading at a node, with what it has done since the last state. */
interface Thread {
  readonly node: number;
  readonly group: number;
  readonly tags: Tags;
  readonly countChange: number;
  readonly stackedGroup: number | undefined;
}

/** The nests that one closing bracket can close, each with its group. */
interface Exit {
  readonly index: number;
  readonly groups: ReadonlyMap<number, number>;
}

/** The threads that read a character, last first. Characters with the same threads share one list, and so one step. */
interface Readers {
  readonly thread: Thread | undefined;
  readonly others: Readers | undefined;
  /** The list that was last made from this one. */
  joined: Readers | undefined;
  step: Step | undefined;
}

function joinedBy(others: Readers, thread: Thread): Readers {
  if (others.joined?.thread !== thread) others.joined = { thread, others, joined: undefined, step: undefined };
  return others.joined;
}

function listReaders(readers: Readers): Thread[] {
  const threads: Thread[] = [];
  for (let rest = readers; rest.thread; rest = rest.others!) threads.push(rest.thread);
  return threads.reverse();
}

export class BracketConflict extends Unsuited {}

export function determinize(nfa: Nfa, ordered: boolean, limits: Limits): Subsets {
  return new Determinizer(nfa, ordered, limits).run(nfa.start);
}

const END_COLUMN = 0;

class Determinizer {
  private readonly nodes: readonly Node[];
  private readonly hasParts: boolean;
  private readonly limits: Limits;
  private readonly alphabet: Partition;
  private readonly closures: Closures;
  private readonly holdings: ReadonlyMap<number, Holding>;
  private readonly rows: (Step | undefined)[][] = [];
  private readonly tasks: (() => void)[] = [];
  private readonly states = new Map<string, number>();
  private readonly actions = new Map<string, Action>();
  private readonly stacked = new Map<number, readonly Thread[]>();
  private readonly exits = new Map<string, Exit>();
  /** By state, the part that the last character was in, and the parts that can go on. */
  private readonly lastParts = new Map<number, string | undefined>();
  private readonly nextParts = new Map<number, ReadonlySet<string | undefined>>();
  private work = 0;
  private prefersLongest = true;

  constructor(nfa: Nfa, ordered: boolean, limits: Limits) {
    const { nodes } = nfa;
    this.nodes = nodes;
    this.hasParts = nodes.some((node) => node.kind === "chars" && node.part !== undefined);
    this.limits = limits;
    this.alphabet = partition(nodes.flatMap((node) => ("set" in node ? [node.set] : [])));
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
    return { alphabet: this.alphabet, rows: this.rows, parts, prefersLongest: this.prefersLongest };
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

  private thread(node: number, group: number, stackedGroup?: number): Thread {
    return { node, group, tags: this.closures.noTags, countChange: UNTOUCHED, stackedGroup };
  }

  /** Numbers the distinct histories in order. Gives each thread's new group, and a thread for each group. */
  private regroup(threads: readonly Thread[]): { groups: number[]; leaders: Thread[] } {
    const leaders: Thread[] = [];
    const groups = threads.map((thread) => {
      const { group, tags, stackedGroup } = thread;
      const known = leaders.findIndex(
        (other) => other.group === group && other.tags === tags && other.stackedGroup === stackedGroup,
      );
      return known >= 0 ? known : leaders.push(thread) - 1;
    });
    return { groups, leaders };
  }

  private action(leaders: readonly Thread[], effect?: Action["effect"], exit = 0): Action | undefined {
    const isAsBefore = ({ group, tags, stackedGroup }: Thread, index: number): boolean =>
      group === index && !tags.before && stackedGroup === undefined;
    // Reading backwards, an opening bracket has to take back the group that its closing bracket saved.
    const noted = leaders.every(isAsBefore) && !(effect === "push" && leaders.length > 1) ? [] : leaders;
    if (!effect && !noted.length) return undefined;
    const key = `${effect} ${exit} ${noted.map(({ group, tags, stackedGroup }) => `${group} ${tags.id} ${stackedGroup}`)}`;
    return obtain(this.actions, key, () => ({
      effect,
      exit,
      histories: noted.map(({ group, tags, stackedGroup }) => ({ group, tags: listTags(tags), stackedGroup })),
    }));
  }

  private state(key: string, fill: (state: number) => void): number {
    return obtain(this.states, key, () => {
      this.spend(this.alphabet.count / 4);
      const state = this.rows.push(new Array(this.firstCountColumn + 2).fill(undefined)) - 1;
      this.tasks.push(() => fill(state));
      return state;
    });
  }

  private arrive(threads: readonly Thread[], isCountZero = false): Step {
    this.spend(threads.length);
    const { leaves, useful, id } = this.closures.of(
      threads.map(({ node }) => node),
      isCountZero,
    );
    const { groups, leaders } = this.regroup(useful.map((thread) => threads[thread]!));
    const groupOf = new Map(leaders.length > 1 ? useful.map((thread, index) => [thread, groups[index]!]) : []);
    const leafGroups = leaders.length > 1 ? leaves.map(({ thread }) => groupOf.get(thread)!) : [];
    const target = this.state(`${id} ${leafGroups}`, (state) => {
      const readers = leaves.map(({ node, tags, countChange }, index) => ({
        node,
        group: leafGroups[index] ?? 0,
        tags,
        countChange,
        stackedGroup: undefined,
      }));
      this.fillRow(state, readers);
    });
    return { target, action: this.action(leaders) };
  }

  private fillRow(state: number, threads: readonly Thread[]): void {
    const row = this.rows[state]!;
    const nobody: Readers = { thread: undefined, others: undefined, joined: undefined, step: undefined };
    const readers = new Array<Readers>(this.alphabet.count).fill(nobody);
    const columns: number[] = [];
    for (const [index, thread] of threads.entries()) {
      const node = this.nodes[thread.node]!;
      if ("set" in node) {
        for (const column of this.alphabet.classesOf(node.set)) {
          if (readers[column] === nobody) columns.push(column);
          readers[column] = joinedBy(readers[column]!, thread);
        }
      } else {
        row[END_COLUMN] ??= { target: state, action: this.action([thread]) };
        this.prefersLongest &&= index === threads.length - 1;
      }
    }
    if (this.hasParts) this.nextParts.set(state, new Set(threads.map((thread) => this.partOf(thread))));
    for (const column of columns) {
      const those = readers[column]!;
      those.step ??= this.advance(state, listReaders(those));
      row[1 + column] = those.step;
    }
  }

  /** The step on a character that these threads read. */
  private advance(state: number, threads: readonly Thread[]): Step {
    const { kind } = this.nodes[threads[0]!.node]!;
    if (threads.some(({ node }) => this.nodes[node]!.kind !== kind)) {
      throw new BracketConflict("a character is a bracket in only some readings");
    }
    if (kind === "push") return this.push(threads);
    if (kind === "pop") return this.pop(state, threads);
    const arrivals = threads.map((thread) => ({ ...thread, node: this.nodeOf(thread.node, "chars").next }));
    const effect = this.countEffect(threads);
    const step = effect ? this.consultCount(arrivals, effect) : this.arrive(arrivals);
    if (this.hasParts) for (const thread of threads) agreeOn(this.lastParts, step.target, this.partOf(thread));
    return step;
  }

  /** A step to a state that is not left by reading, and in which the threads only have their groups. */
  private pause(
    threads: readonly Thread[],
    effect: Action["effect"],
    fill: (state: number, paused: Thread[]) => void,
  ): Step {
    const { groups, leaders } = this.regroup(threads);
    const paused = threads.map(({ node }, index) => this.thread(node, groups[index]!));
    const key = `${effect === "push" ? "stacked" : "counting"} ${paused.map(({ node }) => node)} ${groups}`;
    return { target: this.state(key, (state) => fill(state, paused)), action: this.action(leaders, effect) };
  }

  private push(threads: readonly Thread[]): Step {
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
    const nests = firsts.map((thread, index) => [nestOf(thread), groups[index]!] as const);
    const { index } = obtain(this.exits, String(nests), () => {
      const exit = { index: this.exits.size, groups: new Map(nests) };
      for (const stacked of this.stacked.keys()) this.tasks.push(() => this.resume(stacked, exit));
      return exit;
    });
    return { target: state, action: this.action(leaders, "pop", index) };
  }

  private resume(state: number, { index, groups }: Exit): void {
    const paused = this.stacked.get(state)!;
    this.spend(paused.length);
    const opened = new Set(paused.map(({ node }) => this.nodeOf(node, "push").nest));
    if (![...groups.keys()].every((nest) => opened.has(nest))) return;
    const hadGroups = paused.some(({ group }) => group > 0);
    const arrivals = paused.flatMap(({ node, group }) => {
      const { nest, next } = this.nodeOf(node, "push");
      return groups.has(nest) ? this.thread(next, groups.get(nest)!, hadGroups ? group : undefined) : [];
    });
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
