import type { Timing } from "./measure.js";

/** Ours against a peer: at least so many times as fast, at most so many times as slow, or just for the record. */
export type Target = number | { within: number } | null;

export const figure = (value: Timing) =>
  typeof value === "string"
    ? value
    : value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export const outcome = (met: boolean) => (met ? "met" : "MISSED");

export const note = (text: string) => console.log(`\n${text}`);

export const skip = (what: string) => note(`SKIPPED: ${what} needs the data in ABNF2TS_DATA.`);

export function printTable(header: string[], rows: string[][]) {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => row[column].length), 3));
  const line = (row: string[]) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  note([header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n"));
}

/** A row for each comparison. Timings are divided by `per`, to give them in `unit`. */
export function printComparisons(
  title: string,
  timings: Record<string, Timing>,
  comparisons: [ours: string, peer: string, target: Target][],
  { unit, per } = { unit: "ns a call", per: 1 },
) {
  const scaled = (name: string) => figure(typeof timings[name] === "number" ? timings[name] / per : timings[name]);
  note(title);
  printTable(
    ["ours", unit, "against", unit, "ratio", "target", "result"],
    comparisons.map(([ours, peer, target]) => [
      ours,
      scaled(ours),
      peer,
      scaled(peer),
      ...judge(timings[ours], timings[peer], target),
    ]),
  );
}

export const perCharacter = (texts: readonly string[]) => ({
  unit: "ns a character",
  per: texts.reduce((sum, text) => sum + text.length, 0) / texts.length,
});

export const describeInputs = (what: string, texts: readonly string[]) =>
  `${what}: ${figure(texts.length)} of mean length ${figure(Math.round(perCharacter(texts).per))}.`;

function judge(ours: Timing, peer: Timing, target: Target): [ratio: string, target: string, result: string] {
  const least = typeof target === "number" ? target : target && 1 / target.within;
  const wanted = typeof target === "number" ? `${target}x` : target ? `within ${target.within}x` : "";
  if (typeof ours === "string") return ["", wanted, outcome(false)];
  if (typeof peer === "string") return ["", wanted, "peer fails"];
  const ratio = peer / ours;
  const shown = ratio >= 1 ? `${figure(ratio)}x` : `${figure(1 / ratio)}x slower`;
  return [shown, wanted, least === null ? "" : outcome(ratio >= least)];
}
