import { END } from "./alphabet.js";
import { BudgetError, budget } from "./budget.js";
import { CALL, FINISH, firstMove, type Graph, MORE, type Move, SCAN } from "./network.js";
import {
  ALSO,
  allocate,
  CALLERS,
  COUNT,
  EMPTIES,
  EXTRA,
  FIRST,
  FRAME,
  FROM,
  LINK,
  MOVE,
  NODE,
  OFFSET,
  recycle,
  store,
  VIA,
} from "./records.js";

/** Lists of items that wait, by offset. A scan pauses at each multiple of 64, so a ring of 128 is enough. */
const waiting: Int32Array = /* @__PURE__ */ new Int32Array(128);

/** A hash table of the items at the current offset. */
let buckets: Int32Array = /* @__PURE__ */ new Int32Array(1024);

/** The items at the current offset. */
const present: number[] = [];

/** Counts the offsets of all runs, so that what an earlier one left in `Graph.frames` is never taken as current. */
let clock = 0;

function bucketOf(cells: Int32Array, item: number): number {
  const key =
    cells[item + NODE]! +
    Math.imul(cells[item + FRAME]!, 40503) +
    Math.imul(cells[item + EXTRA]!, 0x2c1b3c6d) +
    Math.imul(cells[item + COUNT]!, 0x297a2d39);
  return Math.imul(key, 0x9e3779b1) >>> (Math.clz32(buckets.length) + 1);
}

function rehash(): void {
  const { cells } = store;
  const items = present.slice(0, buckets.length);
  buckets = new Int32Array(buckets.length * 4);
  for (const item of items) {
    cells[item + LINK] = buckets[bucketOf(cells, item)]!;
    buckets[bucketOf(cells, item)] = item;
  }
}

/**
 * Earley's algorithm over a network of automata. It looks one character ahead, reads regular parts with a DFA, and
 * follows a call at the end of a rule as a jump, so left and right recursion both take linear time.
 */
export class Chart {
  /** The last item of each match of the whole input. */
  readonly matches: number[] = [];
  /** When probing: the scans that have come to the end of the input. */
  readonly frontier: { item: number; state: number }[] = [];
  /** The length of the longest prefix that could still begin a match. */
  reach = 0;
  /** The frame of the start rule. */
  root = 0;
  private readonly graph: Graph;
  private readonly length: number;
  private readonly keepsWays: boolean;
  private readonly probes: boolean;
  private readonly stepLimit: number;
  private steps = 0;
  private at = 0;

  /**
   * Reads the input that is in the store. To `derive` keeps every way to each item, and to `probe` lets any character
   * follow the input.
   */
  constructor(graph: Graph, entry: number, length: number, purpose: "decide" | "derive" | "probe") {
    this.graph = graph;
    this.length = length;
    this.keepsWays = purpose === "derive";
    this.probes = purpose === "probe";
    this.stepLimit = budget.steps + budget.stepsPerCharacter * length;
    store.free = 0;
    if (this.probes) store.cells[length] = graph.table.width;
    try {
      this.fill(entry);
    } catch (error) {
      waiting.fill(0);
      buckets.fill(0);
      throw error;
    } finally {
      if (buckets.length > 1024) [buckets, present.length] = [new Int32Array(1024), 0];
    }
  }

  private fill(entry: number): void {
    clock++;
    this.root = this.frameOf(entry);
    for (let at = 0; at <= this.reach; at++) {
      const slot = at & 127;
      let size = 0;
      this.at = at;
      for (let item = waiting[slot]!; item; item = waiting[slot]!) {
        if (this.steps > this.stepLimit) throw new BudgetError("steps", this.stepLimit);
        waiting[slot] = store.cells[item + LINK]!;
        if (!this.admit(item)) continue;
        present[size++] = item;
        if (size === buckets.length) rehash();
        this.expand(item);
      }
      const { cells } = store;
      while (size) {
        const item = present[--size]!;
        buckets[bucketOf(cells, item)] = 0;
        if (this.keepsWays || at === this.length) cells[item + LINK] = 0;
        else recycle(item);
      }
      clock++;
    }
  }

  /** Whether the item is new at this offset. If not, it is one more way to the item that is there. */
  private admit(item: number): boolean {
    const { cells } = store;
    const bucket = bucketOf(cells, item);
    for (let other = buckets[bucket]!; other; other = cells[other + LINK]!) {
      if (cells[other + NODE] !== cells[item + NODE] || cells[other + FRAME] !== cells[item + FRAME]) continue;
      if (cells[other + COUNT] !== cells[item + COUNT] || cells[other + EXTRA] !== cells[item + EXTRA]) continue;
      if (this.keepsWays) {
        cells[item + ALSO] = cells[other + ALSO]!;
        cells[other + ALSO] = item;
      } else recycle(item);
      return false;
    }
    cells[item + LINK] = buckets[bucket]!;
    buckets[bucket] = item;
    return true;
  }

  private expand(item: number): void {
    const { graph, at } = this;
    const { cells } = store;
    const node = cells[item + NODE]!;
    const count = cells[item + COUNT]!;
    const extra = cells[item + EXTRA]!;
    const operands = graph.nodes[node]!;
    if (extra < 0) {
      this.scan(item, 0, node, operands[2]!, -extra);
      if (graph.table.cells[END - extra]) this.follow(item, 1, operands[2]!, count, 0);
    } else if (operands[0] === FINISH) {
      if (!(extra & operands[3]!)) this.finish(item);
    } else {
      let index = firstMove(graph, node, cells[at]!);
      for (let move = graph.moves[index]; move; move = graph.moves[++index]) {
        const { kind, next, operand } = move;
        if (kind === SCAN) this.scan(item, index, move.node, next, operand * graph.table.width);
        else if (kind === CALL) this.call(item, index, move);
        else if (kind === FINISH) this.follow(item, index, move.node, 0, extra);
        else if (kind === MORE ? count < operand : count >= operand) {
          this.follow(item, index, next, kind === MORE ? count + 1 : 0, extra);
        }
      }
    }
  }

  /** Reads on until the rule could continue. Pausing there, and at times besides, lets overlapping scans merge. */
  private scan(item: number, move: number, node: number, next: number, state: number): void {
    const { length, graph } = this;
    const { cells } = store;
    const rows = graph.table.cells;
    const count = cells[item + COUNT]!;
    let { at } = this;
    if (at === length) {
      if (this.probes) this.frontier.push({ item, state });
      return;
    }
    const pause = at | 63;
    for (let further = rows[state + cells[at]!]!; further; ) {
      state = further;
      at += cells[at + 1]! < 0 ? 2 : 1;
      further = at < length ? rows[state + cells[at]!]! : Number(this.probes);
      const canLeave = rows[state + END] !== 0 && graph.firstMoves[next * graph.width + cells[at]!] !== 0;
      if (further && (canLeave || at > pause || at === length)) {
        this.enqueue(this.record(item, move, node, count, -state), at);
        break;
      }
      if (canLeave) this.enqueue(this.record(item, move, next, count, 0), at);
    }
    if (at > this.reach) this.reach = at;
  }

  private call(item: number, index: number, move: Move): void {
    const frame = this.frameOf(move.operand);
    const caller = this.record(item, index, move.node, store.cells[item + COUNT]!, store.cells[item + EXTRA]!);
    store.cells[caller + LINK] = store.cells[frame + CALLERS]!;
    store.cells[frame + CALLERS] = caller;
    for (let empty = store.cells[frame + EMPTIES]!; empty; empty = store.cells[empty + LINK]!) {
      this.resume(caller, store.cells[empty + VIA]!, this.at);
    }
  }

  private frameOf(entry: number): number {
    const { frames } = this.graph;
    if (frames[entry * 2 + 1] === clock) return frames[entry * 2]! | 0;
    const frame = allocate();
    store.cells[frame + NODE] = entry;
    store.cells[frame + OFFSET] = this.at;
    // A record inherits the frame of the one that it comes from.
    store.cells[frame + FRAME] = frame;
    const first = this.follow(frame, 0, entry, 0, 0);
    const { cells } = store;
    if (first) cells[first + FROM] = 0;
    cells[frame + FIRST] = first;
    cells[frame + CALLERS] = cells[frame + EMPTIES] = 0;
    frames[entry * 2] = frame;
    frames[entry * 2 + 1] = clock;
    return frame;
  }

  private finish(last: number): void {
    const frame = store.cells[last + FRAME]!;
    const origin = store.cells[frame + OFFSET]!;
    if (frame === this.root && this.at === this.length) this.matches.push(last);
    if (origin === this.at) {
      const empty = allocate();
      store.cells[empty + VIA] = last;
      store.cells[empty + LINK] = store.cells[frame + EMPTIES]!;
      store.cells[frame + EMPTIES] = empty;
    }
    for (let caller = store.cells[frame + CALLERS]!; caller; caller = store.cells[caller + LINK]!) {
      this.resume(caller, last, origin);
    }
  }

  /** Returns to a caller from a rule that began at `origin`, and tracks which rules span the caller's whole match. */
  private resume(caller: number, last: number, origin: number): void {
    const { cells } = store;
    const index = cells[caller + MOVE]!;
    const move = this.graph.moves[index]!;
    const empty = origin === this.at;
    let spanning = empty ? cells[caller + EXTRA]! : 0;
    if (origin === cells[cells[caller + FRAME]! + OFFSET]) {
      spanning |= cells[last + EXTRA]! | this.graph.nodes[cells[last + NODE]!]![3]!;
    }
    const item = this.follow(caller, index, empty ? move.nextIfEmpty : move.next, cells[caller + COUNT]!, spanning);
    if (!item) return;
    store.cells[item + FROM] = store.cells[caller + FROM]!;
    store.cells[item + VIA] = last;
  }

  /** Adds an item, unless the next character rules it out. */
  private follow(from: number, move: number, node: number, count: number, extra: number): number {
    this.steps++;
    if (!this.graph.firstMoves[node * this.graph.width + store.cells[this.at]!]) return 0;
    return this.enqueue(this.record(from, move, node, count, extra), this.at);
  }

  private record(from: number, move: number, node: number, count: number, extra: number): number {
    const item = allocate();
    const { cells } = store;
    this.steps++;
    cells[item + NODE] = node;
    cells[item + FRAME] = cells[from + FRAME]!;
    cells[item + COUNT] = count;
    cells[item + EXTRA] = extra;
    cells[item + FROM] = from;
    cells[item + MOVE] = move;
    cells[item + VIA] = cells[item + ALSO] = 0;
    return item;
  }

  private enqueue(item: number, at: number): number {
    store.cells[item + OFFSET] = at;
    store.cells[item + LINK] = waiting[at & 127]!;
    waiting[at & 127] = item;
    return item;
  }
}
