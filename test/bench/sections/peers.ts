// `parse`, generated with no settings or from the catalog, against the usual hand-written library for each format.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { times } from "../inputs.js";
import { figure, note, outcome, printTable } from "../report.js";
import { chooseRows } from "../rows/choose.js";
import { FORMAT_ROWS } from "../rows/formats.js";
import { savedModule } from "../rows/modules.js";
import type { Origin } from "../rows/parsers.js";
import { ROWS, type Row } from "../rows/rows.js";

const ROW_SCRIPT = fileURLToPath(new URL("../rows/race-row.ts", import.meta.url));
const MEAN_FLOOR = 2.2;
const MEAN_GOAL = 2.5;

/** In a process of its own, so that what V8 learned on one row cannot help or harm another. */
const raceApart = ({ id, name }: Row & { name: string }, url: string) =>
  JSON.parse(execFileSync(process.execPath, [...process.execArgv, ROW_SCRIPT, id, name, url], { encoding: "utf8" }));

async function measure(row: Row & { name: string }, origin: Origin = row) {
  const { url } = await savedModule(origin);
  const runs = times(row.library.processes ?? 1, () => raceApart(row, url));
  const [first, second] = [0, 1].map((set) => {
    const best = (contender: string) => Math.min(...runs.map((run) => run[set][contender]));
    const [is, parse, peer] = ["is", "parse", "peer"].map(best);
    return { ...runs[0][set], is, parse, peer, ratio: peer / parse };
  });
  return { row, first, second };
}

const geometricMean = (ratios: number[]) => ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);

function median(ratios: number[]) {
  const sorted = ratios.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

const judged = (first: number, second: number, floor?: number) => [
  first.toFixed(2),
  second.toFixed(2),
  ...(floor ? [figure(floor), outcome(first >= floor)] : ["", ""]),
];

export const peers = (names: string[]) => compare(ROWS, names, MEAN_FLOOR);

export const formats = (names: string[]) => compare(FORMAT_ROWS, names, MEAN_GOAL);

async function compare(table: Record<string, Row>, names: string[], meanFloor: number) {
  const results: Awaited<ReturnType<typeof measure>>[] = [];
  for (const row of chooseRows(names, table)) results.push(await measure(row));

  const lines = results.map(({ row, first, second }) => [
    row.title,
    ...[Math.round(first.length), first.is, first.parse].map(figure),
    row.library.name,
    figure(first.peer),
    ...judged(first.ratio, second.ratio, row.floor),
  ]);
  const counted = results.filter(({ row }) => !row.isExtra);
  if (counted.length === Object.values(table).filter(({ isExtra }) => !isExtra).length) {
    const summary = (title: string, average: (ratios: number[]) => number, floor?: number) => {
      const [first, second] = ["first", "second"].map((set) => average(counted.map((result) => result[set].ratio)));
      return [title, "", "", "", "", "", ...judged(first, second, floor)];
    };
    lines.push(
      summary(`geometric mean of the ${counted.length}`, geometricMean, meanFloor),
      ...(meanFloor < MEAN_GOAL ? [summary("the same, against its goal", geometricMean, MEAN_GOAL)] : []),
      summary("median", median),
    );
  }
  note("Each row in a process of its own. A ratio is the peer's time over that of `parse`.");
  printTable(
    ["grammar", "mean length", "`is`, ns", "`parse`, ns", "peer", "ns", "ratio", "second set", "floor", "result"],
    lines,
  );
  for (const { row, second } of results) {
    if (second.leftOut === 0) continue;
    note(`${row.title}: one side rejects ${second.leftOut} of the second set's ${second.count}, which are left out.`);
  }
}

/** The same rows without the catalog's help: each grammar as it is printed, with only its gaps filled. */
export async function printed(names: string[]) {
  const lines: string[][] = [];
  for (const row of chooseRows(names)) {
    const origin = { ...row, id: `${row.id}-as-printed`, make: () => row.make({ asPrinted: true }) };
    const { first, second } = await measure(row, origin);
    const ratios = judged(first.ratio, second.ratio, row.floor > 1 ? 1 : undefined);
    lines.push([row.title, figure(first.parse), row.library.name, figure(first.peer), ...ratios]);
  }
  note("From `add --as-printed`. A row whose floor in `peers` is above 1 has to be no slower than its peer.");
  printTable(["grammar", "`parse`, ns", "peer", "ns", "ratio", "second set", "floor", "result"], lines);
}
