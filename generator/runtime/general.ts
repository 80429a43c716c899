import { END, searchColumn } from "./alphabet.js";
import { backtrack } from "./backtrack.js";
import { Chart } from "./chart.js";
import { walkChart } from "./derivation.js";
import { describeColumns, type Mismatch } from "./error.js";
import { type Graph, loadGraph, type Network } from "./network.js";
import { clearPairs, events, reversePairs } from "./pairs.js";
import { releaseStore, reserve, store } from "./records.js";

/** Starts the store with the column of each character. The second half of a surrogate pair has -1. */
export function loadInput(network: Network, input: string): Graph {
  const graph = network.graph ?? loadGraph(network);
  const { alphabet } = graph.table;
  const { length } = input;
  const cells = reserve(length + 2);
  for (let at = 0; at < length; at++) {
    let code = String.prototype.charCodeAt.call(input, at);
    if (code >= 0xd800) code = input.codePointAt(at)!;
    cells[at] = code < 0xd800 ? alphabet.direct[code]! : searchColumn(alphabet, code);
    if (code > 0xffff) cells[++at] = -1;
  }
  cells[length] = END;
  store.top = length + 2;
  return graph;
}

export function networkAccepts(network: Network, entry: number, input: string): boolean {
  try {
    const graph = loadInput(network, input);
    return backtrack(graph, entry, input.length) ?? new Chart(graph, entry, input.length, "decide").matches.length > 0;
  } finally {
    releaseStore();
  }
}

/** Fills `events` with the first parse, if the input matches. */
export function networkDerives(network: Network, entry: number, input: string): boolean {
  let matched: boolean | undefined;
  try {
    const graph = loadInput(network, input);
    matched = backtrack(graph, entry, input.length);
    if (matched === undefined) {
      clearPairs(events);
      matched = walkChart(graph, new Chart(graph, entry, input.length, "derive").matches);
    }
    return matched;
  } finally {
    releaseStore();
    if (matched) reversePairs(events);
    else clearPairs(events);
  }
}

export function networkMismatch(network: Network, entry: number, input: string): Mismatch {
  try {
    const offset = new Chart(loadInput(network, input), entry, input.length, "decide").reach;
    const { matches, frontier } = new Chart(loadInput(network, input.slice(0, offset)), entry, offset, "probe");
    const { alphabet, cells } = network.table!;
    const states = [...new Set(frontier.map(({ state }) => state))];
    const allowed = (column: number) =>
      column === END ? matches.length : states.some((state) => cells[state + column]);
    return { offset, expected: describeColumns(alphabet, allowed) };
  } finally {
    releaseStore();
  }
}
