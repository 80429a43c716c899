/**
 * Earley's algorithm, over a network of automata in place of dotted rules (Woods, 1970). It follows every reading at
 * once, so its worst case is cubic where backtracking's is exponential. It looks one character ahead, reads regular
 * parts with a DFA, and follows a call at the end of a rule as a jump, so left and right recursion both take linear time.
 */
import { END } from "../alphabet.js";
import { BudgetError } from "../budget.js";
import { HEAD_START } from "./backtrack.js";
import { passes } from "./conditions.js";
import { IntList } from "./memory.js";
import { CALL, canGoOn, FINISH, firstMove, type Move, SCAN } from "./network.js";
import {
  CALLERS,
  COUNT,
  EMPTY_MATCHES,
  FIRST_ITEM,
  FRAME,
  FROM,
  LINK,
  MOVE,
  NODE,
  NUMBERS,
  OTHER_WAY,
  PAUSED_STATE,
  POSITION,
  RECORD_SIZE,
  SPANNING,
  VIA,
} from "./records.js";
import type { Search } from "./search.js";

/** To `derive` keeps every way to each item. To `probe` lets any character follow the input. */
export type ChartPurpose = "decide" | "derive" | "probe";

/** A scan that has come to the end of the input. */
export interface OpenScan {
  readonly item: number;
  readonly node: number;
  readonly state: number;
  /** Whether it has read the last character. */
  readonly hasRead: boolean;
}

/** A scan pauses at each multiple of this, so no item waits further ahead. */
const LONGEST_SCAN = 64;
const WAITING_LISTS = LONGEST_SCAN * 2;

// A paused scan has two moves, which are in no list. It prefers to read on.
const READ_ON = 0;
const LEAVE_SCAN = 1;

export class Chart {
  /** The last item of each match of the whole input. */
  readonly matches: number[] = [];
  /** When probing: the scans that more input would go on with. */
  openScans: OpenScan[] = [];
  /** The length of the longest prefix that could still begin a match, and of the longest that is one, or -1. */
  reach = 0;
  longestMatch = -1;
  /** The frame of the start rule. */
  root = 0;
  readonly search: Search;
  private readonly entry: number;
  private readonly purpose: ChartPurpose;
  /** The position being worked on, and the first that has not been. */
  private at = 0;
  private nextPosition = 0;
  /** By position, in a ring, the list of items that wait there. */
  private readonly waiting = new Int32Array(WAITING_LISTS);
  /** The items at this position, as a list and as a hash table. */
  private readonly present: IntList;
  private readonly buckets: IntList;
  /** By entry, the frames that start at this position. */
  private readonly newFrames = new Map<number, number>();
  private freeRecords = 0;

  constructor(search: Search, entry: number, purpose: ChartPurpose) {
    this.search = search;
    this.entry = entry;
    this.purpose = purpose;
    this.present = new IntList(search.memory);
    this.buckets = new IntList(search.memory);
    search.records.length = RECORD_SIZE;
    search.steps = 0;
  }

  /**
   * Reads as far as the search has input. A probing chart can do so again when it has more. Gives false, and is of no
   * more use, if that takes more steps for each position than `pace`.
   */
  fill(pace: number): boolean {
    const { search, waiting } = this;
    const { stepLimit } = search;
    if (this.purpose === "probe") search.columns.items[search.length] = search.network.anyColumn;
    this.root ||= this.frameOf(this.entry);
    for (const { item, node, state } of this.openScans.splice(0)) this.scan(item, READ_ON, node, state);
    for (; this.nextPosition <= this.reach; this.nextPosition++) {
      const at = this.nextPosition;
      const list = at % WAITING_LISTS;
      if (!waiting[list]) continue;
      this.moveTo(at);
      for (let item = waiting[list]!; item; item = waiting[list]!) {
        if (search.steps > pace * (at + HEAD_START)) return false;
        if (search.steps > stepLimit) throw new BudgetError("steps", stepLimit);
        waiting[list] = search.records.items[item + LINK]!;
        if (this.admit(item)) this.expand(item);
      }
    }
    if (this.purpose === "derive") this.moveTo(this.nextPosition);
    return true;
  }

  /** Leaves the items of one position behind. Only a chart that derives needs them again. */
  private moveTo(at: number): void {
    if (at === this.at) return;
    const { present, buckets } = this;
    const { items } = this.search.records;
    while (present.length) {
      const item = present.items[--present.length]!;
      buckets.items[this.bucketOf(items, item)] = 0;
      if (this.purpose === "derive") items[item + LINK] = 0;
      else this.recycle(item);
    }
    if (this.newFrames.size) this.newFrames.clear();
    this.at = at;
  }

  /** Whether the item is new at this position. If not, it is one more way to the item that is there. */
  private admit(item: number): boolean {
    const { present, buckets } = this;
    const { items } = this.search.records;
    const bucket = this.bucketOf(items, item);
    for (let other = buckets.items[bucket]!; other; other = items[other + LINK]!) {
      if (!this.covers(items, other, item)) continue;
      if (this.purpose === "derive") {
        items[item + OTHER_WAY] = items[other + OTHER_WAY]!;
        items[other + OTHER_WAY] = item;
      } else {
        this.recycle(item);
      }
      return false;
    }
    items[item + LINK] = buckets.items[bucket]!;
    buckets.items[bucket] = item;
    present.push(item);
    if (present.length === buckets.items.length) this.rehash();
    return true;
  }

  /** For a verdict, an item that has taken fewer optional turns can do all that one with more can. */
  private covers(items: Int32Array, known: number, item: number): boolean {
    const [knownCount, count] = [items[known + COUNT]!, items[item + COUNT]!];
    return (
      items[known + NODE] === items[item + NODE] &&
      items[known + FRAME] === items[item + FRAME] &&
      items[known + PAUSED_STATE] === items[item + PAUSED_STATE] &&
      items[known + SPANNING] === items[item + SPANNING] &&
      items[known + NUMBERS] === items[item + NUMBERS] &&
      (knownCount === count || (this.purpose !== "derive" && knownCount >= 0 && knownCount < count))
    );
  }

  private bucketOf(items: Int32Array, item: number): number {
    const count = this.purpose === "derive" ? items[item + COUNT]! : Math.min(items[item + COUNT]!, 0);
    const key =
      items[item + NODE]! +
      Math.imul(items[item + FRAME]!, 40503) +
      Math.imul(items[item + PAUSED_STATE]! + items[item + SPANNING]! + items[item + NUMBERS]!, 0x2c1b3c6d) +
      Math.imul(count, 0x297a2d39);
    return Math.imul(key, 0x9e3779b1) >>> (Math.clz32(this.buckets.items.length) + 1);
  }

  private rehash(): void {
    const { items } = this.search.records;
    const buckets = this.buckets.reserve(this.buckets.items.length * 4).fill(0);
    for (const item of this.present.items.subarray(0, this.present.length)) {
      items[item + LINK] = buckets[this.bucketOf(items, item)]!;
      buckets[this.bucketOf(items, item)] = item;
    }
  }

  private expand(item: number): void {
    const { search, at } = this;
    const { network } = search;
    const { items } = search.records;
    const node = items[item + NODE]!;
    const count = items[item + COUNT]!;
    const numbers = items[item + NUMBERS]!;
    const spanning = items[item + SPANNING]!;
    const pausedState = items[item + PAUSED_STATE]!;
    const { kind, next, operand } = network.nodes[node]!;
    if (pausedState) {
      this.scan(item, READ_ON, node, pausedState);
      if (network.rows.cells[pausedState + END]) this.follow(item, LEAVE_SCAN, next, count, numbers, 0);
      return;
    }
    if (kind === FINISH) {
      if (!(spanning & operand)) this.finish(item);
      return;
    }
    let index = firstMove(network, node, search.columns.items[at]!);
    for (let move = network.moves[index]; move; move = network.moves[++index]) {
      if (move.kind === SCAN) this.scan(item, index, move.node, move.operand * network.rows.width);
      else if (move.kind === CALL) this.call(item, index, move);
      else if (move.kind === FINISH) this.follow(item, index, move.node, 0, 0, spanning);
      else if (passes(search, move, at, count, numbers)) {
        this.follow(item, index, move.next, search.count, search.numbers, spanning);
      }
    }
  }

  /** Reads on until the rule could continue. Pausing there, and at times besides, lets overlapping scans merge. */
  private scan(item: number, move: number, node: number, fromState: number): void {
    const { network, length, records } = this.search;
    const { cells } = network.rows;
    const { next } = network.nodes[node]!;
    const columns = this.search.columns.items;
    const count = records.items[item + COUNT]!;
    const numbers = records.items[item + NUMBERS]!;
    const probes = this.purpose === "probe";
    let { at } = this;
    if (at === length) {
      if (probes) this.openScans.push({ item, node, state: fromState, hasRead: move === READ_ON });
      return;
    }
    const pause = at | (LONGEST_SCAN - 1);
    for (let state = cells[fromState + columns[at]!]!; state; ) {
      at++;
      const further = at < length ? cells[state + columns[at]!]! : 0;
      const canLeave = cells[state + END] !== 0 && canGoOn(network, next, columns[at]!);
      if (further ? canLeave || at > pause : probes && at === length) {
        const paused = this.record(item, move, node, count, numbers, 0);
        records.items[paused + PAUSED_STATE] = state;
        this.enqueue(paused, at);
        break;
      }
      if (canLeave) this.enqueue(this.record(item, move, next, count, numbers, 0), at);
      state = further;
    }
    if (at > this.reach) this.reach = at;
  }

  private call(item: number, index: number, move: Move): void {
    const { records } = this.search;
    const frame = this.frameOf(move.operand);
    const { items: before } = records;
    const caller = this.record(
      item,
      index,
      move.node,
      before[item + COUNT]!,
      before[item + NUMBERS]!,
      before[item + SPANNING]!,
    );
    records.items[caller + LINK] = records.items[frame + CALLERS]!;
    records.items[frame + CALLERS] = caller;
    for (let empty = records.items[frame + EMPTY_MATCHES]!; empty; empty = records.items[empty + LINK]!) {
      this.resume(caller, records.items[empty + VIA]!, this.at);
    }
  }

  private frameOf(entry: number): number {
    const known = this.newFrames.get(entry);
    if (known) return known;
    const { records } = this.search;
    const frame = this.allocate();
    records.items[frame + FRAME] = frame;
    const first = this.follow(frame, 0, entry, 0, 0, 0);
    const { items } = records;
    if (first) items[first + FROM] = 0;
    items[frame + NODE] = entry;
    items[frame + POSITION] = this.at;
    items[frame + FIRST_ITEM] = first;
    items[frame + CALLERS] = 0;
    items[frame + EMPTY_MATCHES] = 0;
    this.newFrames.set(entry, frame);
    return frame;
  }

  private finish(last: number): void {
    const { search, at } = this;
    const { records } = search;
    const frame = records.items[last + FRAME]!;
    const origin = records.items[frame + POSITION]!;
    if (frame === this.root && search.characterStart(at) === at) {
      this.longestMatch = at;
      if (at === search.length && this.purpose !== "probe") this.matches.push(last);
    }
    if (origin === at) {
      const empty = this.allocate();
      records.items[empty + VIA] = last;
      records.items[empty + LINK] = records.items[frame + EMPTY_MATCHES]!;
      records.items[frame + EMPTY_MATCHES] = empty;
    }
    for (let caller = records.items[frame + CALLERS]!; caller; caller = records.items[caller + LINK]!) {
      this.resume(caller, last, origin);
    }
  }

  /** Returns to a caller from a rule that began at `origin`, and tracks which rules span the caller's whole match. */
  private resume(caller: number, last: number, origin: number): void {
    const { network, records } = this.search;
    const { items } = records;
    const call = network.nodes[items[caller + NODE]!]!;
    const isEmpty = origin === this.at;
    let spanning = isEmpty ? items[caller + SPANNING]! : 0;
    if (origin === items[items[caller + FRAME]! + POSITION]) {
      spanning |= items[last + SPANNING]! | network.nodes[items[last + NODE]!]!.operand;
    }
    const next = isEmpty ? call.secondOperand : call.next;
    const item = this.follow(
      caller,
      items[caller + MOVE]!,
      next,
      items[caller + COUNT]!,
      items[caller + NUMBERS]!,
      spanning,
    );
    if (!item) return;
    records.items[item + FROM] = records.items[caller + FROM]!;
    records.items[item + VIA] = last;
  }

  /** Adds an item at this position, unless the next character rules it out. */
  private follow(from: number, move: number, node: number, count: number, numbers: number, spanning: number): number {
    const { search, at } = this;
    search.steps++;
    if (!canGoOn(search.network, node, search.columns.items[at]!)) return 0;
    return this.enqueue(this.record(from, move, node, count, numbers, spanning), at);
  }

  private record(from: number, move: number, node: number, count: number, numbers: number, spanning: number): number {
    const item = this.allocate();
    const { items } = this.search.records;
    this.search.steps++;
    items[item + NODE] = node;
    items[item + FRAME] = items[from + FRAME]!;
    items[item + COUNT] = count;
    items[item + NUMBERS] = numbers;
    items[item + SPANNING] = spanning;
    items[item + PAUSED_STATE] = 0;
    items[item + FROM] = from;
    items[item + MOVE] = move;
    items[item + VIA] = 0;
    items[item + OTHER_WAY] = 0;
    return item;
  }

  private enqueue(item: number, at: number): number {
    const { items } = this.search.records;
    items[item + POSITION] = at;
    items[item + LINK] = this.waiting[at % WAITING_LISTS]!;
    this.waiting[at % WAITING_LISTS] = item;
    return item;
  }

  private allocate(): number {
    const { records } = this.search;
    const record = this.freeRecords;
    if (!record) return records.extend(RECORD_SIZE);
    this.freeRecords = records.items[record + LINK]!;
    return record;
  }

  private recycle(record: number): void {
    this.search.records.items[record + LINK] = this.freeRecords;
    this.freeRecords = record;
  }
}
