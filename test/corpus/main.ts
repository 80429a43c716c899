// Runs `add` on each RFC of the corpus's index, from an empty folder, and prints the share that generate whole
// and the slowest. On a busy machine, set BENCH_CLOCK=cpu.
//
//   ABNF2TS_DATA=… npm run corpus -- [--quick] [--sample N] [--seed N] [--verbose] [--from FOLDER] [NUMBER…]
//
// --quick stops once the names are resolved, and neither compiles nor writes. --verbose lists every gap, import and example that does not match.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { type AddReport, add } from "../../generator/cli/rfcs/add.js";
import { openPublisher } from "../../generator/cli/rfcs/publisher.js";
import { columns } from "../../generator/cli/terminal.js";
import { type Diagnostic, DiagnosticError } from "../../generator/grammar/syntax/diagnostic.js";
import { locate } from "../../generator/grammar/syntax/report.js";
import { settingsFor } from "../../generator/project/catalog/catalog.js";
import { explainMismatches } from "../../generator/project/rfcs/examples.js";
import { resolveRfc } from "../../generator/project/rfcs/resolve.js";
import { Shelf } from "../../generator/project/rfcs/shelf.js";
import { append, obtain } from "../../generator/support/maps.js";
import { findExamples } from "../../generator/tools/examples/examples.js";
import { now } from "../bench/measure.js";
import { corpusPath, hasCorpus } from "../support/corpus.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean" },
    verbose: { type: "boolean" },
    sample: { type: "string" },
    seed: { type: "string", default: "0" },
    from: { type: "string" },
  },
});
if (!flags.from && !hasCorpus) throw new Error("set ABNF2TS_DATA, or name a folder with --from");
const from = flags.from ?? corpusPath();

interface Outcome {
  /** What keeps the RFC from generating whole. */
  readonly problems: readonly Diagnostic[];
  readonly imports: readonly string[];
  /** Whether some start rules generate all the same. */
  readonly isPartial: boolean;
  readonly examples: AddReport["examples"];
}

async function addInFull(rfc: number): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), "abnf2ts-add-"));
  try {
    const { gaps, imports, generated, examples } = await add({
      rfc,
      from,
      config: join(folder, "abnf2ts.config.json"),
    });
    return {
      problems: gaps.map(({ problem }) => problem),
      imports: imports.map(({ rfc, names }) => `${names.join(", ")} from ${rfc}`),
      isPartial: generated.length > 0,
      examples,
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const publisher = openPublisher(from);
const feed = (await publisher.feed()) ?? new Map();
const sources = new Map();

async function resolveOnly(rfc: number): Promise<Outcome> {
  const shelf = new Shelf(
    (number, name) => obtain(sources, number, () => publisher.rfc(number, name)),
    publisher.successors,
  );
  const { source } = await shelf.require(rfc, from);
  const { rules } = settingsFor(`RFC${rfc}`);
  const { grammar, gaps, loans, ready, readings } = await resolveRfc({
    input: { grammar: source },
    rules: rules ?? [],
    takesDefaults: !rules,
    asPrinted: false,
    shelf,
    feed,
  });
  const imports = loans.flatMap(({ name, user, origin }) =>
    origin
      ? `${name} in ${user.id} from ${origin.lenders.map(({ id }) => id).join(" or ")} (${[origin.evidence, origin.doubt ?? []].flat().join(": ")})`
      : [],
  );
  imports.push(...readings.flatMap(({ rfc, remark }) => (remark ? `in ${rfc}, ${remark.message}` : [])));
  const found = await findExamples(grammar, ready);
  const examples = { found: found.length, mismatches: explainMismatches(grammar, found, feed) };
  return { problems: gaps.map(({ problem }) => problem), imports, isPartial: ready.length > 0, examples };
}

function failure(error): Outcome {
  const problems = error instanceof DiagnosticError ? error.diagnostics : [{ code: "crash", message: error.stack }];
  return { problems: problems as Diagnostic[], imports: [], isPartial: false, examples: { found: 0, mismatches: [] } };
}

function chooseRfcs(): number[] {
  const all = (positionals.length > 0 ? positionals : readFileSync(join(from, "index.txt"), "utf8").match(/\d+/g)).map(
    Number,
  );
  const size = Math.min(Number(flags.sample ?? all.length), all.length);
  return fc.sample(fc.subarray(all, { minLength: size, maxLength: size }), { seed: Number(flags.seed), numRuns: 1 })[0];
}

/** No RFC should take longer. */
const LIMIT_SECONDS = 10;

const results = { whole: [], partial: [], none: [], withoutAbnf: [] };
const causes = new Map<string, number[]>();
const withExamples: AddReport["examples"][] = [];
const timings: { rfc: number; seconds: number }[] = [];
for (const rfc of chooseRfcs()) {
  const start = now();
  const { problems, imports, isPartial, examples } = await (flags.quick ? resolveOnly : addInFull)(rfc).catch(failure);
  const seconds = (now() - start) / 1000;
  timings.push({ rfc, seconds });
  const hasNoAbnf = problems.some(({ code }) => code === "no-rules");
  const result = hasNoAbnf ? "withoutAbnf" : problems.length === 0 ? "whole" : isPartial ? "partial" : "none";
  results[result].push(rfc);
  if (!hasNoAbnf) for (const code of new Set(problems.map(({ code }) => code))) append(causes, code, rfc);
  if (examples.found > 0) withExamples.push(examples);
  if (!flags.verbose) continue;
  console.log(`${rfc} ${result} ${seconds.toFixed(1)} s, ${examples.found} examples`);
  for (const line of imports) console.log(`${rfc}   takes ${line}`);
  for (const { code, message, span } of [...problems, ...examples.mismatches]) {
    console.log(`${rfc}   ${code} ${span ? `${span.source.name}:${locate(span).line}` : "-"} ${message}`);
  }
}

const { whole, partial, none, withoutAbnf } = results;
const total = whole.length + partial.length + none.length;
const share = ((100 * whole.length) / total).toFixed(1);
console.log(`${whole.length} of ${total} RFCs with ABNF ${flags.quick ? "resolve" : "generate"} whole (${share}%)`);
console.log(`${partial.length} give some of their start rules, and ${none.length} give none`);
console.log(`${withoutAbnf.length} have no ABNF: ${withoutAbnf.join(" ")}`);
const allMatching = withExamples.filter(({ mismatches }) => mismatches.length === 0);
console.log(`${withExamples.length} have examples, and in ${allMatching.length} all of those match`);
timings.sort((a, b) => b.seconds - a.seconds);
const tooSlow = timings.filter(({ seconds }) => seconds > LIMIT_SECONDS);
const slowest = timings.slice(0, Math.max(tooSlow.length, 5));
console.log(`median time in this process: ${timings[timings.length >> 1].seconds.toFixed(2)} s`);
console.log(`slowest: ${slowest.map(({ rfc, seconds }) => `RFC ${rfc} in ${seconds.toFixed(1)} s`).join(", ")}`);
console.log(`${tooSlow.length} take over ${LIMIT_SECONDS} s\n`);
const rows = [...causes]
  .sort((a, b) => b[1].length - a[1].length)
  .map(([code, rfcs]) => [code, String(rfcs.length), rfcs.slice(0, 12).join(" ")]);
console.log(columns([["cause", "RFCs", "such as"], ...rows]));
