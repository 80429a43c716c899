/**
 * Reads off a chart the parse that comes first in the grammar's order. On entering a rule, the walk flags every way in its frame that
 * leads to an end from which the caller can finish. It then takes the most preferred flagged way out of each item,
 * and so never has to turn back.
 */
import { IntList } from "./memory.js";
import { FINISH, nodeAt } from "./network.js";
import { FIRST_ITEM, FRAME, FROM, LINK, MOVE, NODE, OTHER_WAY, POSITION, VIA } from "./records.js";
import type { Search } from "./search.js";

// An item's LINK is its latest flag. Each rule that the walk is in has a span of the flags, so that the walk can
// be in one frame twice.
const FLAGGED_WAY = 0;
const FLAG_TARGET = 1;
const EARLIER_FLAG = 2;
const FLAG_SIZE = 3;

/** Flags every way within a frame that leads to one of its items in `lasts`, and gives the frame's first item. */
function flagWays(records: Int32Array, flags: IntList, lasts: readonly number[]): number {
  const base = flags.length;
  for (const last of lasts) flagWaysInto(records, flags, last);
  for (let flag = base; flag < flags.length; flag += FLAG_SIZE) {
    const isFirstOnItem = flags.items[flag + EARLIER_FLAG]! < base;
    if (isFirstOnItem) flagWaysInto(records, flags, records[flags.items[flag + FLAGGED_WAY]! + FROM]!);
  }
  return records[records[lasts[0]! + FRAME]! + FIRST_ITEM]!;
}

function flagWaysInto(records: Int32Array, flags: IntList, item: number): void {
  for (let way = item; way; way = records[way + OTHER_WAY]!) {
    const from = records[way + FROM]!;
    if (!from) continue;
    const flag = flags.extend(FLAG_SIZE);
    flags.items[flag + FLAGGED_WAY] = way;
    flags.items[flag + FLAG_TARGET] = item;
    flags.items[flag + EARLIER_FLAG] = records[from + LINK]!;
    records[from + LINK] = flag;
  }
}

function unflagWays(records: Int32Array, flags: IntList, base: number): void {
  while (flags.length > base) {
    flags.length -= FLAG_SIZE;
    const { items, length: flag } = flags;
    records[records[items[flag + FLAGGED_WAY]! + FROM]! + LINK] = items[flag + EARLIER_FLAG]!;
  }
}

/** Leaves the marks in the search. `matches` has the last item of each. */
export function walkChart(search: Search, matches: readonly number[]): void {
  const { moves } = search.network;
  const records = search.records.items;
  const flags = new IntList(search.memory);
  const wayOf = (flag: number): number => flags.items[flag + FLAGGED_WAY]!;
  const moveOf = (flag: number): number => records[wayOf(flag) + MOVE]!;
  const earlier = (flag: number): number => flags.items[flag + EARLIER_FLAG]!;
  const calls: { readonly way: number; readonly base: number }[] = [];
  search.marks.length = 0;
  flags.length = FLAG_SIZE;
  let base = flags.length;
  let item = flagWays(records, flags, matches);
  for (;;) {
    if (nodeAt(search.network, records[item + NODE]!).kind === FINISH) {
      const call = calls.pop();
      if (!call) return;
      unflagWays(records, flags, base);
      base = call.base;
      let flag = records[records[call.way + FROM]! + LINK]!;
      while (records[wayOf(flag) + VIA] !== item || moveOf(flag) !== records[call.way + MOVE]) flag = earlier(flag);
      item = flags.items[flag + FLAG_TARGET]!;
      continue;
    }
    let best = records[item + LINK]!;
    for (let flag = earlier(best); flag >= base; flag = earlier(flag)) if (moveOf(flag) < moveOf(best)) best = flag;
    search.addMarks(moves[moveOf(best)]!.tags, records[item + POSITION]!);
    if (!records[wayOf(best) + VIA]) {
      item = flags.items[best + FLAG_TARGET]!;
      continue;
    }
    // The callee chooses where it ends, among the ends from which this rule can finish.
    const lasts: number[] = [];
    for (let flag = best; flag >= base; flag = earlier(flag)) {
      if (moveOf(flag) === moveOf(best)) lasts.push(records[wayOf(flag) + VIA]!);
    }
    calls.push({ way: wayOf(best), base });
    base = flags.length;
    item = flagWays(records, flags, lasts);
  }
}
