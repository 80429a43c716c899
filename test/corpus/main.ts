// Runs `add` on each RFC of the corpus's index, from an empty folder, and prints the share that generate whole
// and the slowest. On a busy machine, set BENCH_CLOCK=cpu.
//
//   ABNF2TS_DATA=… npm run corpus -- [--quick] [--sample N] [--seed N] [--verbose] [--from FOLDER] [--results FILE] [NUMBER…]
//
// --quick stops once the names are resolved, and neither compiles nor writes. --verbose lists every gap, import and example that does not match.
// --results keeps a line for each RFC, and an RFC that has one there is not run again.

import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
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
    results: { type: "string" },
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
  /** When it began to compile the module, if it did. */
  readonly compilingFrom?: number;
}

/** What the summary needs of one RFC. */
interface Result {
  readonly rfc: number;
  readonly verdict: "whole" | "partial" | "none" | "withoutAbnf";
  readonly causes: readonly string[];
  readonly examples: number;
  readonly mismatches: number;
  readonly seconds: Record<"add" | "generate", number>;
}

async function addInFull(rfc: number): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), "abnf2ts-add-"));
  let compilingFrom: number | undefined;
  try {
    const { gaps, imports, generated, examples } = await add({
      rfc,
      from,
      config: join(folder, "abnf2ts.config.json"),
      onProgress(doing) {
        if (doing.startsWith("Compiling")) compilingFrom ??= now();
      },
    });
    return {
      problems: gaps.map(({ problem }) => problem),
      imports: imports.map(({ rfc, names }) => `${names.join(", ")} from ${rfc}`),
      isPartial: generated.length > 0,
      examples,
      compilingFrom,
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

async function run(rfc: number): Promise<Result> {
  const start = now();
  const outcome = await (flags.quick ? resolveOnly : addInFull)(rfc).catch(failure);
  const end = now();
  const { problems, imports, isPartial, examples, compilingFrom = end } = outcome;
  const seconds = { add: (end - start) / 1000, generate: (end - compilingFrom) / 1000 };
  const hasNoAbnf = problems.some(({ code }) => code === "no-rules");
  const verdict = hasNoAbnf ? "withoutAbnf" : problems.length === 0 ? "whole" : isPartial ? "partial" : "none";
  if (flags.verbose) {
    console.log(`${rfc} ${verdict} ${seconds.add.toFixed(1)} s, ${examples.found} examples`);
    for (const line of imports) console.log(`${rfc}   takes ${line}`);
    for (const { code, message, span } of [...problems, ...examples.mismatches]) {
      console.log(`${rfc}   ${code} ${span ? `${span.source.name}:${locate(span).line}` : "-"} ${message}`);
    }
  }
  const causes = hasNoAbnf ? [] : [...new Set(problems.map(({ code }) => code))];
  const result: Result = {
    rfc,
    verdict,
    causes,
    examples: examples.found,
    mismatches: examples.mismatches.length,
    seconds,
  };
  if (flags.results) appendFileSync(flags.results, `${JSON.stringify(result)}\n`);
  return result;
}

function readResults(path: string | undefined): Result[] {
  const lines = path && existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** No RFC should take longer. */
const LIMIT_SECONDS = 10;

function printTimes(results: readonly Result[], step: keyof Result["seconds"]): void {
  const timings = results.map(({ rfc, seconds }) => ({ rfc, seconds: seconds[step] }));
  timings.sort((a, b) => b.seconds - a.seconds);
  const tooSlow = timings.filter(({ seconds }) => seconds > LIMIT_SECONDS);
  const slowest = timings.slice(0, Math.max(tooSlow.length, 5));
  const median = timings[timings.length >> 1].seconds.toFixed(2);
  console.log(`${step}: the median in this process is ${median} s, and ${tooSlow.length} take over ${LIMIT_SECONDS} s`);
  console.log(`  slowest: ${slowest.map(({ rfc, seconds }) => `RFC ${rfc} in ${seconds.toFixed(1)} s`).join(", ")}`);
}

const kept = readResults(flags.results);
const results: Result[] = [];
for (const rfc of chooseRfcs()) results.push(kept.find((result) => result.rfc === rfc) ?? (await run(rfc)));

const [whole, partial, none, withoutAbnf] = ["whole", "partial", "none", "withoutAbnf"].map((wanted) =>
  results.filter(({ verdict }) => verdict === wanted).map(({ rfc }) => rfc),
);
const total = whole.length + partial.length + none.length;
const share = ((100 * whole.length) / total).toFixed(1);
console.log(`${whole.length} of ${total} RFCs with ABNF ${flags.quick ? "resolve" : "generate"} whole (${share}%)`);
console.log(`${partial.length} give some of their start rules, and ${none.length} give none`);
console.log(`${withoutAbnf.length} have no ABNF: ${withoutAbnf.join(" ")}`);
const withExamples = results.filter(({ examples }) => examples > 0);
const allMatching = withExamples.filter(({ mismatches }) => mismatches === 0);
console.log(`${withExamples.length} have examples, and in ${allMatching.length} all of those match`);
printTimes(results, "add");
if (!flags.quick) printTimes(results, "generate");

const rfcsByCause = new Map<string, number[]>();
for (const { rfc, causes } of results) for (const code of causes) append(rfcsByCause, code, rfc);
const rows = [...rfcsByCause]
  .sort((a, b) => b[1].length - a[1].length)
  .map(([code, rfcs]) => [code, String(rfcs.length), rfcs.slice(0, 12).join(" ")]);
console.log(`\n${columns([["cause", "RFCs", "such as"], ...rows])}`);
