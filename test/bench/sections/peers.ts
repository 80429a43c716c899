// `parse`, generated with no settings, against the usual hand-written library for each format.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { PEERS } from "../peers.js";
import { PUBLISHED } from "../published.js";
import { figure, note, outcome, printTable, skip } from "../report.js";

const ROW_SCRIPT = fileURLToPath(new URL("peer-row.ts", import.meta.url));
const WANTED_MEAN = 2;

function measure(row: string) {
  const output = execFileSync(process.execPath, [...process.execArgv, ROW_SCRIPT, row], { encoding: "utf8" });
  const timings = JSON.parse(output);
  return { row, ...timings, ratio: timings.peer / timings.parse };
}

const judged = (ratio: number, least: number) => [ratio.toFixed(2), figure(least), outcome(ratio >= least)];

export function peers(chosen: string[]) {
  const all = Object.keys(PEERS);
  const unknown = chosen.find((row) => !all.includes(row));
  if (unknown !== undefined) {
    console.error(`There is no row "${unknown}". The rows are: ${all.join(", ")}.`);
    process.exitCode = 2;
    return;
  }
  const rows = chosen.length > 0 ? chosen : all;
  const results = rows.filter((row) => PUBLISHED[row].available).map(measure);
  const lines = results.map(({ row, length, is, parse, peer, ratio }) => [
    PUBLISHED[row].title,
    ...[Math.round(length), is, parse].map(figure),
    PEERS[row].name,
    figure(peer),
    ...judged(ratio, PEERS[row].floor),
  ]);
  if (all.every((row) => results.some((result) => result.row === row))) {
    const mean = results.reduce((product, { ratio }) => product * ratio, 1) ** (1 / results.length);
    lines.push(["geometric mean", "", "", "", "", "", ...judged(mean, WANTED_MEAN)]);
  }
  note("Each row in a process of its own. The ratio is the peer's time over that of `parse`.");
  printTable(["grammar", "mean length", "`is`, ns", "`parse`, ns", "peer", "ns", "ratio", "floor", "result"], lines);
  for (const row of rows) if (!PUBLISHED[row].available) skip(PUBLISHED[row].title);
}
