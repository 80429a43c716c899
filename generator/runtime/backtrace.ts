import { runTable } from "./automaton.js";
import { addPair, clearPairs, createPairs, events, type Pairs } from "./pairs.js";
import { type Automaton, loadTable, PUSH, RESUME } from "./table.js";

const taken: Pairs = /* @__PURE__ */ createPairs();

function noteAction(action: number, at: number): void {
  addPair(taken, action, at);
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
    const { actions, stack } = table;
    const { items } = taken;
    for (let index = taken.length - 2, group = 0; index >= 0; index -= 2) {
      const action = actions[items[index]!]!;
      let history = 1;
      for (let before = action[0] === PUSH ? stack.pop()! : group; before; before--) history += 1 + action[history]!;
      group = action[history + 1]!;
      for (let tag = history + action[history]!; tag > history + 1; tag--) {
        if (action[0] === RESUME) stack.push(action[tag]!);
        else addPair(events, action[tag]!, items[index + 1]!);
      }
    }
  }
  clearPairs(taken);
  return matched;
}
