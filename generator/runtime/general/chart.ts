/**
 * Earley's algorithm, over a network of automata in place of dotted rules (Woods, 1970). It follows every reading at
 * once and shares their stacks, so it takes left recursion and any ambiguity, in cubic time at worst. It looks one
 * character ahead, and follows a call at the end of a rule as a jump, so left and right recursion both take linear time.
 */
import { BudgetError } from "../budget.js";
import { afterBoundaryBefore, afterCharacter, TREATMENTS } from "../preference.js";
import { withDigit } from "../table/counts.js";
import { countCovers, passes } from "./counter.js";
import { IntList } from "./memory.js";
import { BOUNDARY, CALL, CLOSE_NUMBER, canGoOn, FINISH, firstMove, type Move, nodeAt, READ } from "./network.js";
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
  POSITION,
  RECORD_SIZE,
  SPANNING,
  TREATMENT,
  VIA,
} from "./records.js";
import type { Search } from "./search.js";

/** To `derive` keeps every way to each item. To `probe` lets any character follow the input. */
export type ChartPurpose = "decide" | "derive" | "probe";

/** A move that would read the character after the input. */
export interface OpenRead {
  readonly item: number;
  readonly index: number;
  readonly move: Move;
}

export class Chart {
  /** The last item of each match of the whole input. */
  readonly matches: number[] = [];
  /** When probing: the moves that more input would go on with, and the parts that the last character was read in. */
  readonly openReads: OpenRead[] = [];
  readonly lastParts: number[] = [];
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
  /** The lists of items that wait at even positions and at odd ones. */
  private readonly waiting = new Int32Array(2);
  /** The items at this position, as a list and as a hash table. */
  private readonly present: IntList;
  private readonly buckets: IntList;
  /** By entry and treatment, the frames that start at this position. */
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

  /** Reads as far as the search has input. A probing chart can do so again when it has more. */
  fill(): this {
    const { search, waiting } = this;
    const { stepLimit } = search;
    if (this.purpose === "probe") search.columns.items[search.length] = search.network.anyColumn;
    this.root ||= this.frameOf(this.entry, 0);
    this.lastParts.length = 0;
    for (const { item, index, move } of this.openReads.splice(0)) {
      if (canGoOn(search.network, move.node, search.columns.items[this.at]!)) this.read(item, index, move);
    }
    for (; this.nextPosition <= this.reach; this.nextPosition++) {
      const list = this.nextPosition % 2;
      if (!waiting[list]) continue;
      this.moveTo(this.nextPosition);
      for (let item = waiting[list]!; item; item = waiting[list]!) {
        if (search.steps > stepLimit) throw new BudgetError("steps", stepLimit);
        waiting[list] = search.records.items[item + LINK]!;
        if (this.admit(item)) this.expand(item);
      }
    }
    if (this.purpose === "derive") this.moveTo(this.nextPosition);
    return this;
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

  private covers(items: Int32Array, known: number, item: number): boolean {
    const [knownCount, count] = [items[known + COUNT]!, items[item + COUNT]!];
    return (
      items[known + NODE] === items[item + NODE] &&
      items[known + FRAME] === items[item + FRAME] &&
      items[known + TREATMENT] === items[item + TREATMENT] &&
      items[known + SPANNING] === items[item + SPANNING] &&
      items[known + NUMBERS] === items[item + NUMBERS] &&
      (this.purpose === "derive" ? knownCount === count : countCovers(knownCount, count))
    );
  }

  private bucketOf(items: Int32Array, item: number): number {
    const count = this.purpose === "derive" ? items[item + COUNT]! : Math.min(items[item + COUNT]!, 0);
    const key =
      items[item + NODE]! +
      Math.imul(items[item + FRAME]!, 40503) +
      Math.imul(items[item + TREATMENT]! + items[item + SPANNING]! + items[item + NUMBERS]!, 0x2c1b3c6d) +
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
    const { network, records, columns } = this.search;
    const node = records.items[item + NODE]!;
    const { kind, operand } = nodeAt(network, node);
    if (kind === FINISH) {
      if (!(records.items[item + SPANNING]! & operand)) this.finish(item);
      return;
    }
    let index = firstMove(network, node, columns.items[this.at]!);
    for (let move = network.moves[index]; move; move = network.moves[++index]) {
      if (move.kind === READ) this.read(item, index, move);
      else if (move.kind === CALL) this.call(item, index, move);
      else if (move.kind === FINISH) this.follow(item, index, move.node, this.at);
      else if (move.kind === BOUNDARY) this.passBoundary(item, index, move);
      else this.count(item, index, move);
    }
  }

  private read(from: number, index: number, move: Move): void {
    const { search, at } = this;
    if (at === search.length) {
      this.openReads.push({ item: from, index, move });
      return;
    }
    this.reach = at + 1;
    if (this.reach === search.length) this.lastParts.push(move.secondOperand);
    const item = this.follow(from, index, move.next, at + 1);
    if (!item) return;
    const { items } = search.records;
    items[item + SPANNING] = 0;
    if (this.purpose !== "derive") return;
    items[item + TREATMENT] = afterCharacter(items[from + TREATMENT]!, this.kindOfNext, move.operand === 1);
  }

  private get kindOfNext(): number {
    return this.search.network.kinds[this.search.columns.items[this.at]!]!;
  }

  private passBoundary(from: number, index: number, { next, operand }: Move): void {
    const item = this.follow(from, index, next, this.at);
    const { items } = this.search.records;
    if (item) items[item + TREATMENT] = afterBoundaryBefore(items[from + TREATMENT]!, operand, this.kindOfNext);
  }

  /** Until it is closed, a number's value is the position where it starts. */
  private count(from: number, index: number, move: Move): void {
    const { search, at } = this;
    const { records } = search;
    const numbers = search.numberLists[records.items[from + NUMBERS]!]!;
    const counter = { count: records.items[from + COUNT]!, numbers };
    const value = move.kind === CLOSE_NUMBER ? this.numberFrom(numbers[numbers.length - 1]!, move.secondOperand) : at;
    const mostTurns = this.purpose === "probe" ? Infinity : search.length;
    const item = passes(counter, move, value, mostTurns) && this.follow(from, index, move.next, at);
    if (!item) return;
    records.items[item + COUNT] = counter.count;
    if (counter.numbers !== numbers) records.items[item + NUMBERS] = search.indexOfNumbers(counter.numbers);
  }

  /** A network that has numbers gives each digit a column of its own. */
  private numberFrom(start: number, radix: number): number {
    const { search } = this;
    let value = 0;
    for (let at = start; at < this.at; at++) {
      value = withDigit(value, radix, search.network.codes[search.columns.items[at]!]!);
    }
    search.steps += this.at - start;
    return value;
  }

  private call(item: number, index: number, move: Move): void {
    const { records } = this.search;
    const frame = this.frameOf(move.operand, records.items[item + TREATMENT]!);
    const caller = this.record(item, index, move.node);
    records.items[caller + LINK] = records.items[frame + CALLERS]!;
    records.items[frame + CALLERS] = caller;
    for (let empty = records.items[frame + EMPTY_MATCHES]!; empty; empty = records.items[empty + LINK]!) {
      this.resume(caller, records.items[empty + VIA]!, this.at);
    }
  }

  private frameOf(entry: number, treatment: number): number {
    const key = entry * TREATMENTS + treatment;
    const known = this.newFrames.get(key);
    if (known) return known;
    const { records } = this.search;
    const frame = this.allocate();
    records.items[frame + FRAME] = frame;
    records.items[frame + COUNT] = 0;
    records.items[frame + NUMBERS] = 0;
    records.items[frame + SPANNING] = 0;
    records.items[frame + TREATMENT] = treatment;
    const first = this.follow(frame, 0, entry, this.at);
    const { items } = records;
    if (first) items[first + FROM] = 0;
    items[frame + NODE] = entry;
    items[frame + POSITION] = this.at;
    items[frame + FIRST_ITEM] = first;
    items[frame + CALLERS] = 0;
    items[frame + EMPTY_MATCHES] = 0;
    this.newFrames.set(key, frame);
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
    const call = nodeAt(network, items[caller + NODE]!);
    const isEmpty = origin === this.at;
    let spanning = isEmpty ? items[caller + SPANNING]! : 0;
    if (origin === items[items[caller + FRAME]! + POSITION]) {
      spanning |= items[last + SPANNING]! | nodeAt(network, items[last + NODE]!).operand;
    }
    const next = isEmpty ? call.secondOperand : call.next;
    const item = this.follow(caller, items[caller + MOVE]!, next, this.at);
    if (!item) return;
    records.items[item + SPANNING] = spanning;
    records.items[item + TREATMENT] = records.items[last + TREATMENT]!;
    records.items[item + FROM] = records.items[caller + FROM]!;
    records.items[item + VIA] = last;
  }

  /** Adds an item that is like another but for its node, unless the character at its position rules it out. */
  private follow(from: number, move: number, node: number, at: number): number {
    const { search } = this;
    search.steps++;
    if (!canGoOn(search.network, node, search.columns.items[at]!)) return 0;
    return this.enqueue(this.record(from, move, node), at);
  }

  private record(from: number, move: number, node: number): number {
    const item = this.allocate();
    const { items } = this.search.records;
    this.search.steps++;
    items[item + NODE] = node;
    items[item + FRAME] = items[from + FRAME]!;
    items[item + COUNT] = items[from + COUNT]!;
    items[item + NUMBERS] = items[from + NUMBERS]!;
    items[item + SPANNING] = items[from + SPANNING]!;
    items[item + TREATMENT] = items[from + TREATMENT]!;
    items[item + FROM] = from;
    items[item + MOVE] = move;
    items[item + VIA] = 0;
    items[item + OTHER_WAY] = 0;
    return item;
  }

  private enqueue(item: number, at: number): number {
    const { items } = this.search.records;
    items[item + POSITION] = at;
    items[item + LINK] = this.waiting[at % 2]!;
    this.waiting[at % 2] = item;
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
