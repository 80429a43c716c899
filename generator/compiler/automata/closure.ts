import { afterBoundary, type Ranked, staysAhead, TREATMENTS } from "../../runtime/preference.js";
import { ListMap } from "../../support/list-map.js";
import { numberOf, obtain } from "../../support/maps.js";
import type { Nfa } from "./inline.js";
import type { BoundedRun, Node } from "./nfa.js";

/** The tags passed since the last character, last first. Equal lists are the same object. */
export interface Tags {
  readonly id: number;
  readonly last: number;
  readonly before: Tags | undefined;
  readonly longer: Map<number, Tags>;
}

export function listTags(tags: Tags): number[] {
  const list: number[] = [];
  for (let rest = tags; rest.before; rest = rest.before) list.unshift(rest.last);
  return list;
}

// What a reading has done to the count since the last character.
export const UNTOUCHED = 0;
export const OPENED = 1;
export const TURNED = 2;
const COUNT_CHANGES = 3;

/** A node that reads or finishes, with the first thread that reaches it and what that passes on the way. */
export interface Leaf extends Ranked {
  readonly node: number;
  readonly thread: number;
  readonly tags: Tags;
  readonly countChange: number;
}

/** A reading on its way to a leaf. */
interface Way extends Leaf {
  /** The one that came to the same place before it. */
  rival: Way | undefined;
}

/** Equal for lists of threads that go on alike. */
export function originsKey(threads: readonly Origin[]): number[] {
  const key: number[] = [];
  for (const { node, rank, treatment } of threads) key.push(node, rank * TREATMENTS + treatment);
  return key;
}

export interface Closure {
  /** In order of preference. */
  readonly leaves: readonly Leaf[];
  /** The threads that are first to reach any leaf. */
  readonly useful: readonly number[];
  /** Equal for closures that have the same leaves. */
  readonly id: number;
}

/** A thread as a closure starts from it. */
export interface Origin extends Ranked {
  readonly node: number;
}

/** Finds where some threads can come without reading. A way to a node counts unless an earlier one stays ahead of it. */
export class Closures {
  readonly noTags: Tags = { id: 0, last: 0, before: undefined, longer: new Map() };
  /** In nodes visited. */
  work = 0;
  private readonly nodes: readonly Node[];
  private readonly boundedRuns: ReadonlyMap<number, BoundedRun>;
  private readonly isOrdered: boolean;
  private readonly known = new ListMap<Closure>();
  private readonly ids = new ListMap<number>();
  /** By node and change to the count: the closure that last came there, and the last way by which it did. */
  private readonly visits: Int32Array;
  private readonly lastWays: (Way | undefined)[];
  private tagListCount = 1;

  constructor({ nodes, boundedRuns }: Nfa, isOrdered: boolean) {
    this.nodes = nodes;
    this.boundedRuns = boundedRuns;
    this.isOrdered = isOrdered;
    this.visits = new Int32Array(nodes.length * COUNT_CHANGES);
    this.lastWays = new Array(this.visits.length).fill(undefined);
  }

  of(threads: readonly Origin[], isCountZero: boolean): Closure {
    const key = originsKey(threads);
    key.push(Number(isCountZero));
    return this.known.obtain(key, () => this.find(threads, isCountZero));
  }

  private find(threads: readonly Origin[], isCountZero: boolean): Closure {
    const visit = this.known.size + 1;
    const reached: Leaf[] = [];
    const pending: Way[] = [];
    for (let thread = 0; thread < threads.length; thread++) {
      const { node: start, rank, treatment: before } = threads[thread]!;
      const follow = (node: number, tags: Tags, countChange: number, treatment: number): void => {
        pending.push({ node, thread, tags, countChange, rank, treatment, rival: undefined });
      };
      follow(start, this.noTags, UNTOUCHED, before);
      for (let way = pending.pop(); way; way = pending.pop()) {
        const { tags, countChange, treatment } = way;
        if (!this.isNew(way, visit)) continue;
        this.work++;
        const node = this.nodes[way.node]!;
        if (node.kind === "split") {
          for (let index = node.options.length - 1; index >= 0; index--) {
            follow(node.options[index]!, tags, countChange, treatment);
          }
        } else if (node.kind === "tag") {
          follow(node.next, this.withTag(tags, node.tag), countChange, treatment);
        } else if (node.kind === "boundary") {
          follow(node.next, tags, countChange, afterBoundary(treatment, node.boundary));
        } else if (node.kind !== "count") {
          // A copy, so that the closure does not keep its rivals alive.
          reached.push({ node: way.node, thread, tags, countChange, rank, treatment });
        } else if (node.operation !== (isCountZero ? "payTurn" : "owesNothing")) {
          const change = node.operation === "open" ? OPENED : node.operation === "payTurn" ? TURNED : countChange;
          follow(node.next, tags, change, treatment);
        }
      }
    }
    // Where order does not matter, the runs with the most turns left come first, since they were built last.
    if (!this.isOrdered) reached.sort((a, b) => b.node - a.node);
    const leaves = this.withoutShorterRuns(reached);
    const useful = [...new Set(leaves.map(({ thread }) => thread))];
    const ranks = new Map<number, number>();
    const key: number[] = [];
    for (const { node, tags, countChange, rank, treatment } of leaves) {
      key.push(node * COUNT_CHANGES + countChange, tags.id, numberOf(ranks, rank) * TREATMENTS + treatment);
    }
    return { leaves, useful, id: this.ids.obtain(key, () => this.ids.size) };
  }

  private isNew(way: Way, visit: number): boolean {
    const place = way.node * COUNT_CHANGES + way.countChange;
    if (this.visits[place] === visit) way.rival = this.lastWays[place];
    for (let { rival } = way; rival; rival = rival.rival) if (staysAhead(rival, way)) return false;
    this.lastWays[place] = way;
    this.visits[place] = visit;
    return true;
  }

  /** A run can do all that a later one with fewer turns left can. Else `*ALPHA 1*32ALPHA` would need a state for each subset. */
  private withoutShorterRuns(leaves: Leaf[]): Leaf[] {
    if (!this.boundedRuns.size) return leaves;
    const kept = new Map<string, Leaf[]>();
    const turnsLeft = ({ node }: Leaf): number => this.boundedRuns.get(node)!.turnsLeft;
    return leaves.filter((leaf) => {
      const run = leaf.countChange === UNTOUCHED ? this.boundedRuns.get(leaf.node) : undefined;
      if (!run) return true;
      const family = obtain(kept, run.family, () => []);
      if (family.some((earlier) => turnsLeft(earlier) > run.turnsLeft && staysAhead(earlier, leaf))) return false;
      family.push(leaf);
      return true;
    });
  }

  private withTag(before: Tags, last: number): Tags {
    return obtain(before.longer, last, () => ({ id: this.tagListCount++, last, before, longer: new Map() }));
  }
}
