import { obtain } from "../support/maps.js";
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
export interface Leaf {
  readonly node: number;
  readonly thread: number;
  readonly tags: Tags;
  readonly countChange: number;
}

export interface Closure {
  /** In order of preference. */
  readonly leaves: readonly Leaf[];
  /** The threads that are first to reach any leaf. */
  readonly useful: readonly number[];
  /** Equal for closures that have the same leaves. */
  readonly id: number;
}

/** Finds where some threads can come without reading. Of two ways to a node, only the preferred one counts. */
export class Closures {
  readonly noTags: Tags = { id: 0, last: 0, before: undefined, longer: new Map() };
  /** In nodes visited. */
  work = 0;
  private readonly nodes: readonly Node[];
  private readonly boundedRuns: ReadonlyMap<number, BoundedRun>;
  private readonly isOrdered: boolean;
  private readonly known = new Map<string, Closure>();
  private readonly ids = new Map<string, number>();
  private readonly visits: Int32Array;
  private tagListCount = 1;

  constructor({ nodes, boundedRuns }: Nfa, isOrdered: boolean) {
    this.nodes = nodes;
    this.boundedRuns = boundedRuns;
    this.isOrdered = isOrdered;
    this.visits = new Int32Array(nodes.length * COUNT_CHANGES);
  }

  of(threads: readonly number[], isCountZero: boolean): Closure {
    return obtain(this.known, `${threads} ${isCountZero}`, () => this.find(threads, isCountZero));
  }

  private find(threads: readonly number[], isCountZero: boolean): Closure {
    const visit = this.known.size + 1;
    const reached: Leaf[] = [];
    for (const [thread, start] of threads.entries()) {
      const pending: Leaf[] = [{ node: start, thread, tags: this.noTags, countChange: UNTOUCHED }];
      for (let way = pending.pop(); way; way = pending.pop()) {
        const { tags, countChange } = way;
        if (this.visits[way.node * COUNT_CHANGES + countChange] === visit) continue;
        this.visits[way.node * COUNT_CHANGES + countChange] = visit;
        this.work++;
        const node = this.nodes[way.node]!;
        if (node.kind === "split") {
          for (let index = node.options.length - 1; index >= 0; index--) {
            pending.push({ node: node.options[index]!, thread, tags, countChange });
          }
        } else if (node.kind === "tag") {
          pending.push({ node: node.next, thread, tags: this.withTag(tags, node.tag), countChange });
        } else if (node.kind !== "count") {
          reached.push(way);
        } else if (node.operation !== (isCountZero ? "payTurn" : "owesNothing")) {
          const change = node.operation === "open" ? OPENED : node.operation === "payTurn" ? TURNED : countChange;
          pending.push({ node: node.next, thread, tags, countChange: change });
        }
      }
    }
    // Where order does not matter, the runs with the most turns left come first, since they were built last.
    if (!this.isOrdered) reached.sort((a, b) => b.node - a.node);
    const leaves = this.withoutShorterRuns(reached);
    const useful = [...new Set(leaves.map(({ thread }) => thread))];
    const key = String(
      leaves.map(({ node, tags, countChange }) => (tags.id * this.nodes.length + node) * COUNT_CHANGES + countChange),
    );
    return { leaves, useful, id: obtain(this.ids, key, () => this.ids.size) };
  }

  /** A run can do all that a later one with fewer turns left can. Else `*ALPHA 1*32ALPHA` would need a state for each subset. */
  private withoutShorterRuns(leaves: Leaf[]): Leaf[] {
    if (!this.boundedRuns.size) return leaves;
    const longest = new Map<string, number>();
    return leaves.filter(({ node, countChange }) => {
      const run = countChange === UNTOUCHED ? this.boundedRuns.get(node) : undefined;
      if (run && run.turnsLeft < (longest.get(run.family) ?? 0)) return false;
      if (run) longest.set(run.family, run.turnsLeft);
      return true;
    });
  }

  private withTag(before: Tags, last: number): Tags {
    return obtain(before.longer, last, () => ({ id: this.tagListCount++, last, before, longer: new Map() }));
  }
}
