/**
 * Cuts a chart down to the parses that treat the input best.
 *
 * Every parse reads each position by exactly one way, and that way's item knows the treatment. So the positions are
 * taken in turn, and at each the ways that cost more than the least are dropped, with all that then has no part in any
 * parse. Counting the ways into each item and the uses of it makes that linear in the size of the chart.
 */
import { costOfEmptyItem, costOfTokens } from "../preference.js";
import { IntList } from "./memory.js";
import { READ } from "./network.js";
import { FROM, MOVE, OTHER_WAY, POSITION, RECORD_SIZE, TREATMENT, VIA } from "./records.js";
import type { Search } from "./search.js";

// For each record there are some notes. An item has the first three, and a way the others.
const WAYS_LEFT = 0;
const USES_LEFT = 1;
/** A use is the index of one of the two links below, and they chain the uses of one item. */
const FIRST_USE = 2;
const NEXT_USE_OF_FROM = 3;
const NEXT_USE_OF_VIA = 4;
const TARGET = 5;
const NEXT_AT_POSITION = 6;
const NOTES_SIZE = 7;

const notesOf = (record: number): number => (record / RECORD_SIZE) * NOTES_SIZE;

/** Takes the last item of each match, and gives those that are left. A way that is dropped loses its FROM. */
export function pruneChart(search: Search, matches: readonly number[]): number[] {
  // The end of the input is read too, by a way from each match to one last item.
  const ends = matches.map(() => search.records.extend(RECORD_SIZE));
  const { items } = search.records;
  ends.forEach((end, index) => {
    items.fill(0, end, end + RECORD_SIZE);
    items[end + FROM] = matches[index]!;
    items[end + OTHER_WAY] = ends[index + 1] ?? 0;
  });
  const pruning = new Pruning(search, ends[0]!);
  const { kinds, moves } = search.network;
  const treatmentOf = (way: number): number => items[items[way + FROM]! + TREATMENT]!;
  for (let at = 0; at <= search.length; at++) {
    const kind = kinds[search.columns.items[at]!]!;
    pruning.keepCheapest(at, (way) => costOfTokens(treatmentOf(way), kind, moves[items[way + MOVE]!]?.operand === 1));
  }
  for (let at = search.length; at >= 0; at--) pruning.keepCheapest(at, (way) => costOfEmptyItem(treatmentOf(way)));
  return ends.map((end) => items[end + FROM]!).filter((match) => match !== 0);
}

class Pruning {
  private readonly records: Int32Array;
  private readonly notes: Int32Array;
  /** By position, the first of the ways that read it. */
  private readonly readers: Int32Array;
  private readonly pending: IntList;

  constructor({ records: { items: records, length }, memory, network, length: positions }: Search, last: number) {
    const notes = new IntList(memory).reserve(notesOf(length));
    this.records = records;
    this.notes = notes;
    this.readers = new IntList(memory).reserve(positions + 1);
    this.pending = new IntList(memory);
    this.pending.push(last);
    while (this.pending.length) {
      const item = this.pending.items[--this.pending.length]!;
      for (let way = item; way; way = records[way + OTHER_WAY]!) {
        const from = records[way + FROM]!;
        notes[notesOf(item) + WAYS_LEFT]!++;
        notes[notesOf(way) + TARGET] = item;
        this.addUse(from, notesOf(way) + NEXT_USE_OF_FROM);
        this.addUse(records[way + VIA]!, notesOf(way) + NEXT_USE_OF_VIA);
        if (item !== last && network.moves[records[way + MOVE]!]?.kind !== READ) continue;
        notes[notesOf(way) + NEXT_AT_POSITION] = this.readers[records[from + POSITION]!]!;
        this.readers[records[from + POSITION]!] = way;
      }
    }
  }

  keepCheapest(at: number, costOf: (way: number) => number): void {
    const { records, notes, pending } = this;
    const first = this.readers[at]!;
    if (!notes[notesOf(first) + NEXT_AT_POSITION]) return;
    const ways: number[] = [];
    for (let way = first; way; way = notes[notesOf(way) + NEXT_AT_POSITION]!) if (records[way + FROM]) ways.push(way);
    const least = ways.reduce((cost, way) => Math.min(cost, costOf(way)), Infinity);
    for (const way of ways) if (costOf(way) > least) pending.push(way);
    while (pending.length) this.drop(pending.items[--pending.length]!);
  }

  private addUse(item: number, use: number): void {
    if (!item) return;
    const { notes } = this;
    notes[use] = notes[notesOf(item) + FIRST_USE]!;
    notes[notesOf(item) + FIRST_USE] = use;
    if (notes[notesOf(item) + USES_LEFT]!++ === 0) this.pending.push(item);
  }

  private drop(way: number): void {
    const { records, notes } = this;
    const from = records[way + FROM]!;
    if (!from) return;
    records[way + FROM] = 0;
    this.dropUse(from);
    this.dropUse(records[way + VIA]!);
    const target = notesOf(notes[notesOf(way) + TARGET]!);
    if (--notes[target + WAYS_LEFT]! > 0) return;
    for (let use = notes[target + FIRST_USE]!; use; use = notes[use]!) {
      this.pending.push(Math.floor(use / NOTES_SIZE) * RECORD_SIZE);
    }
  }

  private dropUse(item: number): void {
    if (!item || --this.notes[notesOf(item) + USES_LEFT]! > 0) return;
    for (let way = item; way; way = this.records[way + OTHER_WAY]!) this.pending.push(way);
  }
}
