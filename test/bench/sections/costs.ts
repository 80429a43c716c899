// What each row's module costs before it parses at speed: the time to generate it, its size, and its first use.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeFiles } from "../../support/files.js";
import { times } from "../inputs.js";
import { figure, note, outcome, printTable } from "../report.js";
import { chooseRows } from "../rows/choose.js";
import { exportName } from "../rows/exports.js";
import { savedModule } from "../rows/modules.js";
import { inputsOf, type RowName } from "../rows/rows.js";
import { gzippedSizes, RELEASED_SIZES } from "../rows/sizes.js";
import { startOnce } from "../start.js";

const PROCESSES = 7;
const MAX_GENERATION_MS = 10_000;
const MAX_SIZE_RATIO = 1.25;

/** Milliseconds for the import and the first parse: of what a header holds, and of the three largest grammars. */
const START_LIMITS: Partial<Record<RowName, number>> = {
  disposition: 5,
  forwarded: 5,
  link: 5,
  range: 5,
  "cache-control": 5,
  "set-cookie": 5,
  "media-type": 5,
  cookie: 5,
  dictionary: 5,
  language: 5,
  "date-time": 5,
  sip: 15,
  mail: 15,
  icalendar: 15,
};

const atMost = (value: number, limit?: number) => (limit ? [figure(limit), outcome(value <= limit)] : ["", ""]);

/** The first file that Node imports also starts its loader, which a program has done by the time that it imports ours. */
function emptyModule() {
  writeFiles(process.env.BENCH_FOLDER, { "empty.mjs": "" });
  return pathToFileURL(join(process.env.BENCH_FOLDER, "empty.mjs")).href;
}

async function startCells(name: RowName, rule: string, url: string) {
  const [input] = inputsOf(name);
  const call = `module.${exportName(await import(url), "parse", rule)}(input)`;
  const starts = times(PROCESSES, () => startOnce({ specifier: url, call, input, after: emptyModule() }));
  const best = starts.reduce((one, other) => (other.both < one.both ? other : one));
  return [...[input.length, best.import, best.call, best.both].map(figure), ...atMost(best.both, START_LIMITS[name])];
}

function sizeCells(name: RowName, source: string) {
  const sizes = gzippedSizes(source);
  const ratios = sizes.map((size, form) => size / RELEASED_SIZES[name][form]);
  const cells = sizes.flatMap((size, form) => [figure(size), ratios[form].toFixed(2)]);
  return [...cells, ...atMost(Math.max(...ratios), MAX_SIZE_RATIO)];
}

export async function costs(names: string[]) {
  const [starts, sizes, generations]: string[][][] = [[], [], []];
  for (const row of chooseRows(names).filter(({ isExtra }) => !isExtra)) {
    const { source, url, ms } = await savedModule(row);
    starts.push([row.title, ...(await startCells(row.name, row.rule, url))]);
    sizes.push([row.title, ...sizeCells(row.name, source)]);
    generations.push([row.title, figure(ms), ...atMost(ms, MAX_GENERATION_MS)]);
  }
  note(`Importing and the first parse, in the best of ${PROCESSES} new processes.`);
  printTable(["grammar", "length", "import, ms", "first parse, ms", "both, ms", "at most", "result"], starts);
  note("Each whole module, in bytes when gzipped, and as a multiple of its size in the last release.");
  printTable(["grammar", "as written", "multiple", "minified", "multiple", "at most", "result"], sizes);
  note("One run of `add` from an empty folder, in a process that has the generator loaded.");
  printTable(["grammar", "ms", "at most", "result"], generations);
}
