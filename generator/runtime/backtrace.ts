import { runTable } from "./automaton.js";
import { unpack } from "./packing.js";
import { addPair, clearPairs, createPairs, events, type Pairs } from "./pairs.js";
import { type Automaton, loadTable, PUSH, RESUME } from "./table.js";

const taken: Pairs = /* @__PURE__ */ createPairs();

function noteAction(action: number, at: number): void {
  addPair(taken, action, at);
}

/** Each action as its kind, then its histories. */
function loadHistories(automaton: Automaton): number[][][] {
  const histories = unpack(automaton.histories ?? "");
  return unpack(automaton.actions ?? "").map(([kind, ...ids]) => [[kind!], ...ids.map((id) => histories[id]!)]);
}

/**
 * Fills `events` with the first parse, if the input matches. The automaton follows every parse at once, in groups
 * that share a past, and acts only where the groups change. One group is left at the end, and reading the actions
 * backwards recovers its past.
 */
export function automatonDerives(automaton: Automaton, input: string): boolean {
  const table = automaton.table ?? loadTable(automaton);
  const matched = runTable(table, input, noteAction) < 0;
  if (matched) {
    table.histories ??= loadHistories(automaton);
    const { histories, stack } = table;
    const { items } = taken;
    for (let index = taken.length - 2, group = 0; index >= 0; index -= 2) {
      const action = histories[items[index]!]!;
      const kind = action[0]![0];
      const history = action[1 + (kind === PUSH ? stack.pop()! : group)]!;
      group = history[0]!;
      if (kind === RESUME) stack.push(history[1]!);
      else for (let tag = history.length - 1; tag > 0; tag--) addPair(events, history[tag]!, items[index + 1]!);
    }
  }
  clearPairs(taken);
  return matched;
}
