import { FINISH, type Graph } from "./network.js";
import { addPair, events } from "./pairs.js";
import { ALSO, FIRST, FRAME, FROM, LINK, MOVE, NODE, OFFSET, store, VIA } from "./records.js";

/**
 * Marks, as triples of a way, the item that it leads to, and the mark before it on the item that it leaves. An item's
 * LINK is its latest mark. Each rule that the walk is in has a stretch of this list, so it can be in one frame twice.
 */
type Marks = number[];

/** Marks every way within a frame that leads to one of its items in `lasts`, and gives the frame's first item. */
function markWays(cells: Int32Array, marks: Marks, lasts: readonly number[]): number {
  const base = marks.length;
  for (const last of lasts) markWaysInto(cells, marks, last);
  for (let mark = base; mark < marks.length; mark += 3) {
    if (marks[mark + 2]! < base) markWaysInto(cells, marks, cells[marks[mark]! + FROM]!);
  }
  return cells[cells[lasts[0]! + FRAME]! + FIRST]!;
}

function markWaysInto(cells: Int32Array, marks: Marks, item: number): void {
  for (let way = item; way; way = cells[way + ALSO]!) {
    const from = cells[way + FROM]!;
    if (from) cells[from + LINK] = marks.push(way, item, cells[from + LINK]!) - 3;
  }
}

function unmark(cells: Int32Array, marks: Marks, base: number): void {
  while (marks.length > base) {
    const before = marks.pop()!;
    marks.pop();
    cells[cells[marks.pop()! + FROM]! + LINK] = before;
  }
}

/**
 * Adds the events of the first parse in a chart, if it has a match. Inside each rule the walk marks the ways that can still
 * finish, then takes the most preferred of them at every item, so it never has to turn back.
 */
export function walkChart({ nodes, moves }: Graph, matches: readonly number[]): boolean {
  if (!matches.length) return false;
  const { cells } = store;
  const marks: Marks = [0];
  const calls: number[] = [];
  let base = marks.length;
  let item = markWays(cells, marks, matches);
  for (;;) {
    if (nodes[cells[item + NODE]!]![0] === FINISH) {
      if (!calls.length) break;
      unmark(cells, marks, base);
      base = calls.pop()!;
      const call = calls.pop()!;
      let mark = cells[cells[call + FROM]! + LINK]!;
      while (cells[marks[mark]! + VIA] !== item || cells[marks[mark]! + MOVE] !== cells[call + MOVE]) {
        mark = marks[mark + 2]!;
      }
      item = marks[mark + 1]!;
      continue;
    }
    let best = cells[item + LINK]!;
    for (let mark = marks[best + 2]!; mark >= base; mark = marks[mark + 2]!) {
      if (cells[marks[mark]! + MOVE]! < cells[marks[best]! + MOVE]!) best = mark;
    }
    const way = marks[best]!;
    const move = moves[cells[way + MOVE]!];
    if (move) for (const tag of move.tags) addPair(events, cells[item + OFFSET]!, tag);
    if (!cells[way + VIA]) {
      item = marks[best + 1]!;
      continue;
    }
    // The callee chooses where it ends, among the ends from which this rule can finish.
    const lasts: number[] = [];
    for (let mark = best; mark >= base; mark = marks[mark + 2]!) {
      if (cells[marks[mark]! + MOVE] === cells[way + MOVE]) lasts.push(cells[marks[mark]! + VIA]!);
    }
    calls.push(way, base);
    base = marks.length;
    item = markWays(cells, marks, lasts);
  }
  return true;
}
