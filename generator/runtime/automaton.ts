import { END, rangesWhere, searchColumn } from "./alphabet.js";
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
  let run = runs.get(state);
  if (!run) {
    const ranges = rangesWhere(alphabet, 0xd7ff, (column) => cells[state + column] === state);
    const set = ranges.map((range) => range.map((code) => `\\u${code.toString(16).padStart(4, "0")}`).join("-"));
    run = new RegExp(`[${set.join("")}]*`, "y");
    runs.set(state, run);
  }
  run.lastIndex = at;
  run.test(input);
  return run.lastIndex;
}

/** Gives the offset at which the input stops matching, or -1 if it matches. Time is linear in the input. */
export function runTable(table: Table, input: string, observe?: Observer): number {
  const { alphabet, cells, stack } = table;
  const { length } = input;
  const { direct } = alphabet;
  if (stack.length) stack.length = 0;
  for (let state = table.width, at = 0; ; ) {
    const before = state;
    const pause = Math.min(length, at + 24);
    // With no call or store in this loop V8 keeps the tables in registers: 2 ns a character in place of 4.
    for (; at < pause; at++) {
      // `input.charCodeAt` gets four times slower once V8 has seen five kinds of string (flat, sliced, two-byte...).
      const code = String.prototype.charCodeAt.call(input, at);
      const next = code < 0xd800 ? cells[state + direct[code]!]! : 0;
      if (next <= 0) break;
      state = next;
    }
    if (at === pause && at < length) {
      if (state === before) at = skipRun(table, state, input, at);
      continue;
    }
    const code = at < length ? String.prototype.codePointAt.call(input, at)! : 0;
    const column = at === length ? END : code < 0xd800 ? direct[code]! : searchColumn(alphabet, code);
    table.stopped = state;
    state = act(table, cells[state + column]!, at, observe);
    if (!state || at === length) return state ? -1 : at;
    at += code > 0xffff ? 2 : 1;
  }
}

export function automatonAccepts(automaton: Automaton, input: string): boolean {
  return runTable(automaton.table ?? loadTable(automaton), input) < 0;
}
