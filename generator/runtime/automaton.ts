import { END, rangesWhere, searchColumn } from "./alphabet.js";
import { charCodeAt } from "./strings.js";
import { type Automaton, loadTable, POP, PUSH, type Table } from "./table.js";

/** Told of each action that a run takes, and where. */
type Observer = (action: number, at: number) => void;

/** Takes a cell's actions, and gives the state that they lead to. */
function act({ cells, steps, actions, stack }: Table, cell: number, at: number, observe: Observer | undefined): number {
  while (cell < 0) {
    const target = steps[-cell]!;
    const action = steps[1 - cell]!;
    const kind = actions[action]![0]!;
    observe?.(action, at);
    if (kind === PUSH) {
      stack.push(target);
      cell = cells[target + END]!;
    } else cell = kind >= POP ? cells[stack.pop()! + kind - POP]! : target;
  }
  return cell;
}

/** Passes the characters on which a state loops. A native character class does that in a third of the table's time. */
function skipRun({ alphabet, cells, runs }: Table, state: number, input: string, at: number): number {
  if (!runs.has(state)) {
    const ranges = rangesWhere(alphabet, 0xd7ff, (column) => cells[state + column] === state);
    const set = ranges.map((range) => range.map((code) => `\\u${code.toString(16).padStart(4, "0")}`).join("-"));
    runs.set(state, set.length ? new RegExp(`[${set.join("")}]*`, "y") : undefined);
  }
  const run = runs.get(state);
  if (!run) return at;
  run.lastIndex = at;
  run.test(input);
  return run.lastIndex;
}

/** Gives the offset at which the input stops matching, or -1 if it matches. Time is linear in the input. */
export function runTable(table: Table, input: string, observe?: Observer): number {
  const { alphabet, cells, stack } = table;
  const { direct } = alphabet;
  const { length } = input;
  let state = table.width;
  let at = 0;
  if (stack.length) stack.length = 0;
  while (at < length) {
    const before = state;
    const pause = Math.min(length, at + 48);
    let code = 0;
    let next = 0;
    // This loop calls nothing and stores nothing, so V8 keeps the tables in registers: 2 ns a character in place of 4.
    for (; at < pause; at++) {
      code = charCodeAt.call(input, at);
      if (code >= 0xd800) break;
      next = cells[state + direct[code]!]!;
      if (next <= 0) break;
      state = next;
    }
    if (at === pause) {
      if (state === before && at < length) at = skipRun(table, state, input, at);
      continue;
    }
    if (code >= 0xd800) {
      code = input.codePointAt(at)!;
      next = cells[state + searchColumn(alphabet, code)]!;
    }
    table.stopped = state;
    if (next === 0) return at;
    state = act(table, next, at, observe);
    at += code > 0xffff ? 2 : 1;
  }
  table.stopped = state;
  return act(table, cells[state + END]!, at, observe) ? -1 : at;
}

export function automatonAccepts(automaton: Automaton, input: string): boolean {
  return runTable(automaton.table ?? loadTable(automaton), input) < 0;
}
