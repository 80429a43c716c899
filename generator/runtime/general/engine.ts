import { END } from "../alphabet.js";
import { budget } from "../budget.js";
import type { Cursor } from "../cursor.js";
import { describeColumns, type Mismatch } from "../error.js";
import { backtrack } from "./backtrack.js";
import { Chart, type OpenScan } from "./chart.js";
import { canRead, loadNetwork, type Network, type PackedNetwork } from "./network.js";
import { Search } from "./search.js";
import { walkChart } from "./walk.js";

/** Saves short inputs an allocation. It is taken while in use, and not given back by a call that throws. */
let spareSearch: Search | undefined;

export function openSearch(packed: PackedNetwork, text: string, start: number, end: number): Search {
  const search = spareSearch ?? new Search();
  spareSearch = undefined;
  search.restart(packed.loaded ?? loadNetwork(packed), start);
  search.load(text, start, end);
  return search;
}

function closeSearch(search: Search): void {
  if (!search.isTooLargeToKeep) spareSearch = search;
}

// Each of the two methods is linear on some input where the other is not, so each gets a second, longer turn.
const FIRST_CHART_PACE = 8;
const SECOND_BACKTRACKING_PACE = 64;
const FOLDED_CALLS = 3;

function matchesWhole(search: Search, entry: number, purpose: "decide" | "derive"): boolean {
  const { backtracking: pace } = budget;
  return (
    backtrack(search, entry, pace, Infinity) ??
    chartMatches(search, entry, purpose, pace * FIRST_CHART_PACE) ??
    backtrack(search, entry, pace * SECOND_BACKTRACKING_PACE, FOLDED_CALLS) ??
    chartMatches(search, entry, purpose, Infinity)!
  );
}

function chartMatches(search: Search, entry: number, purpose: "decide" | "derive", pace: number): boolean | undefined {
  const chart = new Chart(search, entry, purpose);
  if (!chart.fill(pace)) return undefined;
  if (chart.matches.length && purpose === "derive") walkChart(chart);
  return chart.matches.length > 0;
}

export function generalAccepts(packed: PackedNetwork, entry: number, input: string): boolean {
  const search = openSearch(packed, input, 0, input.length);
  const matched = matchesWhole(search, entry, "decide");
  closeSearch(search);
  return matched;
}

/** The first parse, if the input matches from `start` to `end`. */
export function generalDerives(
  packed: PackedNetwork,
  entry: number,
  input: string,
  start = 0,
  end = input.length,
): Cursor | undefined {
  const search = openSearch(packed, input, start, end);
  const cursor = matchesWhole(search, entry, "derive") ? search.toCursor(input) : undefined;
  closeSearch(search);
  return cursor;
}

export function generalMismatch(packed: PackedNetwork, entry: number, input: string): Mismatch {
  const search = openSearch(packed, input, 0, input.length);
  const chart = new Chart(search, entry, "decide");
  chart.fill(Infinity);
  const mismatch = mismatchAtReach(search, entry, chart.reach);
  closeSearch(search);
  return mismatch;
}

/** Cuts the input off where it stopped matching, and asks what could come there. */
export function mismatchAtReach(search: Search, entry: number, reach: number): Mismatch {
  const { rows, packed } = search.network;
  search.length = search.characterStart(reach);
  const chart = new Chart(search, entry, "probe");
  chart.fill(Infinity);
  const states = [...new Set(chart.openScans.map(({ state }) => state))];
  const allowed = (column: number): boolean =>
    column === END ? chart.longestMatch === search.length : states.some((state) => rows.cells[state + column]);
  return {
    offset: search.indexes.items[search.length]!,
    part: partBeingRead(search.network, chart.openScans),
    expected: describeColumns(rows.alphabet, packed.encoding, allowed),
  };
}

/** It is certain where every reading has the last character in the same rule, and that rule can go on. */
function partBeingRead(network: Network, openScans: readonly OpenScan[]): string | undefined {
  const scans = openScans.filter(({ hasRead }) => hasRead);
  const [part = 0, ...others] = new Set(scans.map(({ node }) => network.nodes[node]!.secondOperand));
  if (others.length || !scans.some((scan) => canRead(network, scan.state))) return undefined;
  return network.packed.partNames?.split(" ")[part - 1];
}
