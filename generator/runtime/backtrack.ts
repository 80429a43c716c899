import { END } from "./alphabet.js";
import { budget } from "./budget.js";
import { CALL, FINISH, firstMove, type Graph, MORE, SCAN } from "./network.js";
import { addPair, events } from "./pairs.js";
import { reserve, store } from "./records.js";

/** Past this many integers the chart takes over, since it can forget what is behind it. */
const DEEPEST = 67_108_864;

/** The choices lately come back to, as a move, an offset, a count and the serial number of a call. A new one may push out an old. */
const tried: Int32Array = /* @__PURE__ */ new Int32Array(4096);

let lastSerial = 0;

/** Whether the search has been here before. If so that came to nothing, and this would too. */
function wasTried(move: number, at: number, count: number, serial: number): boolean {
  const slot = ((at + Math.imul(move + count, 73) + Math.imul(serial, 389)) & 1023) * 4;
  if (tried[slot] === move && tried[slot + 1] === at && tried[slot + 2] === count && tried[slot + 3] === serial) {
    return true;
  }
  tried[slot] = move;
  tried[slot + 1] = at;
  tried[slot + 2] = count;
  tried[slot + 3] = serial;
  return false;
}

/**
 * Writes a choice to come back to, or a call to return from. They share one stack, in the store. The `link` of a
 * choice is the choice before it, and that of a call is its serial number.
 */
function save(top: number, move: number, at: number, count: number, call: number, link: number): number {
  const cells = top + 6 > store.cells.length ? reserve(top + 6) : store.cells;
  cells[top] = move;
  cells[top + 1] = at;
  cells[top + 2] = count;
  cells[top + 3] = call;
  cells[top + 4] = link;
  cells[top + 5] = events.length;
  return top;
}

/**
 * Tries the parses one by one in order of preference, so the first that it finds is the first parse, and adds that
 * one's events. On everyday input that is far less work than finding them all, and on some it is exponential. So it
 * gets a fixed number of steps for each character that it has reached, and gives undefined once they are spent.
 */
export function backtrack(graph: Graph, entry: number, length: number): boolean | undefined {
  const { moves } = graph;
  const { cells: rows, width } = graph.table;
  const deepest = Math.min(DEEPEST, budget.bytes / 8);
  if (lastSerial > 2 ** 29) lastSerial = tried.fill(0)[0]!;
  const rootSerial = ++lastSerial;
  // The store may move as it grows, but the columns stay good.
  const columns = store.cells;
  let { top } = store;
  let index = firstMove(graph, entry, columns[0]!);
  let at = 0;
  let count = 0;
  let call = 0;
  let choice = 0;
  let reach = 0;
  for (let steps = 0; steps < budget.backtracking * (reach + 32) && top < deepest; steps++) {
    const move = moves[index];
    if (!move) {
      if (!choice) return false;
      const { cells } = store;
      top = choice;
      index = cells[top]!;
      at = cells[top + 1]!;
      count = cells[top + 2]!;
      call = cells[top + 3]!;
      choice = cells[top + 4]!;
      events.length = cells[top + 5]!;
      if (wasTried(index, at, count, call ? cells[call + 4]! : rootSerial)) index = 0;
      continue;
    }
    if (moves[index + 1]) {
      choice = save(top, index + 1, at, count, call, choice);
      top += 6;
    }
    const { kind, operand, tags } = move;
    for (let tag = 0; tag < tags.length; tag++) addPair(events, at, tags[tag]!);
    let { next } = move;
    if (kind === SCAN) {
      // The longest match goes on, and each shorter one is a choice.
      const start = at;
      let end = at;
      index = 0;
      for (let state = operand * width; end < length; ) {
        state = rows[state + columns[end]!]!;
        if (!state) break;
        end += columns[end + 1]! < 0 ? 2 : 1;
        const onward = rows[state + END] ? firstMove(graph, next, columns[end]!) : 0;
        if (!onward) continue;
        if (index) {
          choice = save(top, index, at, count, call, choice);
          top += 6;
        }
        index = onward;
        at = end;
      }
      if (end > reach) reach = end;
      else steps += (end - start) >> 3;
      continue;
    }
    if (kind === CALL) {
      call = save(top, index, at, count, call, ++lastSerial);
      top += 6;
      count = 0;
      next = operand;
    } else if (kind === FINISH) {
      if (!call && at === length) return true;
      const { cells } = store;
      const caller = call ? moves[cells[call]!]! : move;
      next = cells[call + 1] === at ? caller.nextIfEmpty : caller.next;
      count = cells[call + 2]!;
      call = cells[call + 3]!;
    } else if (kind === MORE ? count >= operand : count < operand) next = 0;
    else count = kind === MORE ? count + 1 : 0;
    index = firstMove(graph, next, columns[at]!);
  }
  return undefined;
}
