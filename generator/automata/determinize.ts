/**
 * The subset construction, extended in two ways.
 *
 * To keep the first parse, a state lists its threads in order of preference, and of two that meet, the later is
 * dropped. Threads that have passed the same tags at the same places form a group, and a move records how each new
 * group came from an old one. Tags are taken with the character that follows them, so only live threads have any.
 *
 * To nest, all threads must agree that a character opens a bracket, or that it closes one. The threads that open
 * are put aside as a state of their own, and those whose brackets were closed go on from there.
 */
import { numberOf, obtain } from "../support/maps.js";
import type { Action, Step } from "./dfa.js";
import type { Nfa } from "./inline.js";
import { type Node, Unsuited } from "./nfa.js";
import { type Partition, partition } from "./partition.js";

/** An automaton that is not yet minimal. A row is the end of input, then each class, then each resume. */
export interface Subsets {
  readonly alphabet: Partition;
  readonly rows: readonly (readonly (Step | undefined)[])[];
  /** Whether, of two matches from one place, the longer is always preferred. Only known if `ordered`. */
  readonly prefersLongest: boolean;
}

export interface Limits {
  readonly states: number;
  /** In nodes visited. */
  readonly work: number;
}

/** A thread on its way to a state. Its history is written out, to compare cheaply. */
interface Arrival {
  readonly node: number;
  readonly history: string;
}

/** The nodes that some threads reach without reading, and the threads that are first to reach any. */
interface Closure {
  readonly leaves: readonly { readonly node: number; readonly thread: number; readonly tags: string }[];
  readonly useful: readonly number[];
  readonly key: string;
}

/** Nodes, each with its group. */
type Threads = readonly (readonly [node: number, group: number])[];

export class BracketConflict extends Unsuited {}

export function determinize(nfa: Nfa, ordered: boolean, limits: Limits): Subsets {
  return new Determinizer(nfa, ordered, limits).run(nfa.start);
}

class Determinizer {
  private readonly nodes: readonly Node[];
  private readonly ordered: boolean;
  private readonly tagged: boolean;
  private readonly limits: Limits;
  private readonly alphabet: Partition;
  private readonly rows: (Step | undefined)[][] = [];
  private readonly tasks: (() => void)[] = [];
  private readonly states = new Map<string, number>();
  private readonly closures = new Map<string, Closure>();
  private readonly actions = new Map<string, Action>();
  private readonly stacked = new Map<number, Threads>();
  private readonly exits = new Map<string, { readonly index: number; readonly groups: ReadonlyMap<number, number> }>();
  private readonly visited: Int32Array;
  private work = 0;
  private prefersLongest = true;

  constructor({ nodes }: Nfa, ordered: boolean, limits: Limits) {
    this.nodes = nodes;
    this.ordered = ordered;
    this.tagged = nodes.some((node) => node.kind === "tag");
    this.limits = limits;
    this.alphabet = partition(nodes.flatMap((node) => ("set" in node ? [node.set] : [])));
    this.visited = new Int32Array(nodes.length);
  }

  run(start: number): Subsets {
    this.arrive([{ node: start, history: "0" }], "move");
    for (const task of this.tasks) task();
    return { alphabet: this.alphabet, rows: this.rows, prefersLongest: this.prefersLongest };
  }

  private spend(work: number): void {
    this.work += work;
    if (this.work > this.limits.work || this.rows.length > this.limits.states) {
      throw new Unsuited("its DFA would be too large");
    }
  }

  private close(threads: readonly number[]): Closure {
    const key = String(threads);
    const known = this.closures.get(key);
    if (known) return known;
    const stamp = this.closures.size + 1;
    const leaves: Closure["leaves"][number][] = [];
    for (const [thread, start] of threads.entries()) {
      const pending: [number, string][] = [[start, ""]];
      for (let way = pending.pop(); way; way = pending.pop()) {
        const [id, tags] = way;
        if (this.visited[id] === stamp) continue;
        this.visited[id] = stamp;
        this.work++;
        const node = this.nodes[id]!;
        if (node.kind === "split") {
          for (let option = node.options.length; option--; ) pending.push([node.options[option]!, tags]);
        } else if (node.kind === "tag") pending.push([node.next, `${tags},${node.tag}`]);
        else leaves.push({ node: id, thread, tags });
      }
    }
    if (!this.ordered) leaves.sort((a, b) => a.node - b.node);
    const useful = [...new Set(leaves.map((leaf) => leaf.thread))];
    const closure = {
      leaves,
      useful,
      key: String(this.tagged ? useful.map((thread) => threads[thread]) : leaves.map((leaf) => leaf.node)),
    };
    this.closures.set(key, closure);
    return closure;
  }

  /** Numbers the distinct histories in order. Without tags there is nothing to tell apart. */
  private regroup(arrivals: readonly Arrival[]): { groups: number[]; histories: string[] } {
    if (!this.tagged) return { groups: arrivals.map(() => 0), histories: [] };
    const numbers = new Map<string, number>();
    const groups = arrivals.map(({ history }) => numberOf(numbers, history));
    return { groups, histories: [...numbers.keys()] };
  }

  /** Undefined where nothing needs noting: the groups go on as they were. */
  private action(kind: Action["kind"], written: readonly string[], exit = 0): Action | undefined {
    if (kind === "move" && written.every((history, group) => history === `${group}`)) return undefined;
    if (kind === "resume" && !this.tagged) return undefined;
    return obtain(this.actions, `${kind} ${exit} ${written.join(" ")}`, () => ({
      kind,
      exit,
      histories: written.map((history) => history.split(",").map(Number)),
    }));
  }

  private state(key: string, fill: (state: number) => void): number {
    const known = this.states.get(key);
    if (known !== undefined) return known;
    const state = this.rows.push(new Array(1 + this.alphabet.count).fill(undefined)) - 1;
    this.states.set(key, state);
    this.tasks.push(() => fill(state));
    return state;
  }

  private arrive(arrivals: readonly Arrival[], kind: "move" | "resume"): Step {
    this.spend(arrivals.length);
    const { leaves, useful, key } = this.close(arrivals.map(({ node }) => node));
    const { groups, histories } = this.regroup(useful.map((thread) => arrivals[thread]!));
    const target = this.state(this.tagged ? `${key} ${groups}` : key, (state) => {
      const groupOf = new Map(useful.map((thread, index) => [thread, groups[index]]));
      this.fillRow(
        state,
        leaves.map(({ node, thread, tags }) => ({ node, history: `${groupOf.get(thread)}${tags}` })),
      );
    });
    return { target, action: this.action(kind, histories) };
  }

  private fillRow(state: number, leaves: readonly Arrival[]): void {
    const row = this.rows[state]!;
    const readers = Array.from({ length: this.alphabet.count }, (): number[] => []);
    for (const [index, { node: id, history }] of leaves.entries()) {
      const node = this.nodes[id]!;
      if ("set" in node) for (const column of this.alphabet.classesOf(node.set)) readers[column]!.push(index);
      else {
        row[0] = { target: state, action: this.action("move", [history]) };
        this.prefersLongest &&= index === leaves.length - 1;
      }
    }
    this.spend(readers.length / 4);
    const steps = new Map<string, Step>();
    for (const [column, indexes] of readers.entries()) {
      if (!indexes.length) continue;
      const readingLeaves = (): Arrival[] => indexes.map((index) => leaves[index]!);
      row[1 + column] = obtain(steps, String(indexes), () => this.advance(state, readingLeaves()));
    }
  }

  /** The step on a character that these leaves read. */
  private advance(state: number, leaves: readonly Arrival[]): Step {
    const { kind } = this.nodes[leaves[0]!.node]!;
    if (leaves.some(({ node }) => this.nodes[node]!.kind !== kind)) {
      throw new BracketConflict("a character is a bracket in only some readings");
    }
    if (kind === "chars") {
      const arrivals = leaves.map(({ node, history }) => ({ node: this.nodeOf(node, kind).next, history }));
      return this.arrive(arrivals, "move");
    }
    const { groups, histories } = this.regroup(leaves);
    const threads: Threads = leaves.map(({ node }, index) => [node, groups[index]!]);
    if (kind === "push") {
      return {
        target: this.state(`stacked ${threads}`, (stacked) => this.fillStacked(stacked, threads)),
        action: this.action(kind, histories),
      };
    }
    const key = String(threads);
    if (!this.exits.has(key)) {
      this.exits.set(key, { index: this.exits.size, groups: new Map(threads) });
      for (const stacked of this.stacked.keys()) this.tasks.push(() => this.resume(stacked, key));
    }
    return { target: state, action: this.action("pop", histories, this.exits.get(key)!.index) };
  }

  private fillStacked(state: number, threads: Threads): void {
    this.stacked.set(state, threads);
    const arrivals = threads.map(([node]) => ({ node: this.nodeOf(node, "push").inner, history: "0" }));
    this.rows[state]![0] = this.arrive(arrivals, "move");
    for (const exit of this.exits.keys()) this.resume(state, exit);
  }

  private resume(state: number, exit: string): void {
    const { index, groups } = this.exits.get(exit)!;
    const pushes = this.stacked.get(state)!.map(([node, group]) => ({ ...this.nodeOf(node, "push"), group }));
    this.spend(pushes.length);
    const opened = new Set(pushes.map(({ pop }) => pop));
    if (![...groups.keys()].every((pop) => opened.has(pop))) return;
    const arrivals = pushes.flatMap(({ pop, next, group }) =>
      groups.has(pop) ? { node: next, history: `${groups.get(pop)},${group}` } : [],
    );
    this.rows[state]![1 + this.alphabet.count + index] = this.arrive(arrivals, "resume");
  }

  private nodeOf<Kind extends Node["kind"]>(id: number, _kind: Kind): Extract<Node, { kind: Kind }> {
    return this.nodes[id] as Extract<Node, { kind: Kind }>;
  }
}
