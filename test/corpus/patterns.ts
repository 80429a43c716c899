// Makes a pattern for each start rule of some RFCs of the corpus, and compares it with `is` on samples and near misses.
// Then it times the longest patterns on hostile input. On a busy machine, set BENCH_CLOCK=cpu.
//
//   ABNF2TS_DATA=… npx tsx test/corpus/patterns.ts [--sample N] [--seed N] [--seconds N] [--engines PROGRAM] [--verbose] [NUMBER…]
//
// With the program built from engines.cc, the other two flavors are run too.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { openPublisher } from "../../generator/cli/rfcs/publisher.js";
import { columns } from "../../generator/cli/terminal.js";
import { compile } from "../../generator/compiler/compile/compile.js";
import { toRegex } from "../../generator/compiler/compile/pattern.js";
import { createParsers } from "../../generator/compiler/emit/in-memory.js";
import { DiagnosticError } from "../../generator/grammar/syntax/diagnostic.js";
import { resolveRfc } from "../../generator/project/rfcs/resolve.js";
import { Shelf } from "../../generator/project/rfcs/shelf.js";
import { append, obtain } from "../../generator/support/maps.js";
import { sample, sampleInvalid } from "../../generator/tools/sample/sample.js";
import { now } from "../bench/measure.js";
import { corpusPath } from "../support/corpus.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string", default: "100" },
    seed: { type: "string", default: "0" },
    seconds: { type: "string", default: "Infinity" },
    engines: { type: "string" },
    verbose: { type: "boolean" },
  },
});

const FLAVORS = flags.engines ? (["js", "pcre", "re2"] as const) : (["js"] as const);
const SAMPLES = 40;
const HOSTILE_LENGTH = 10_000;

const publisher = openPublisher(corpusPath());
const feed = (await publisher.feed()) ?? new Map();
const sources = new Map();

/** The result, or the code of the error that a user would get. */
function attempt<T>(work: () => T): T | string {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    if (flags.verbose) console.log(`    ${error.message}`);
    return error.message.includes("has a count") ? "count" : error.diagnostics[0].code;
  }
}

async function resolve(rfc: number) {
  const shelf = new Shelf(
    (number, name) => obtain(sources, number, () => publisher.rfc(number, name)),
    publisher.successors,
  );
  const { source } = await shelf.require(rfc, corpusPath());
  return resolveRfc({ input: { grammar: source }, rules: [], takesDefaults: true, shelf, feed });
}

function verdicts(flavor: string, source: string, texts: string[]): string {
  if (flavor === "js") {
    const [withU, withV] = ["u", "v"].map((flag) => new RegExp(source, flag));
    return texts.map((text) => (withU.test(text) === withV.test(text) ? Number(withU.test(text)) : "E")).join("");
  }
  const input = [source, ...texts].map((text) => `${Buffer.byteLength(text)}\n${text}`).join("");
  const { stdout, stderr } = spawnSync(flags.engines, [flavor], { input, encoding: "utf8" });
  return stdout || stderr;
}

const outcomes = new Map<string, string[]>();
const patterns: { name: string; source: string; valid: readonly string[] }[] = [];
let [rfcs, compared, slowest] = [0, 0, { name: "", ms: 0 }];

const all = (positionals.length ? positionals : readFileSync(corpusPath("index.txt"), "utf8").match(/\d+/g)).map(
  Number,
);
const [shuffled] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), {
  seed: Number(flags.seed),
  numRuns: 1,
});
for (const rfc of shuffled) {
  if (rfcs === Number(flags.sample) || process.uptime() > Number(flags.seconds)) break;
  const { grammar, ready = [] } = await resolve(rfc).catch(() => ({}) as never);
  if (ready.length) rfcs++;
  for (const rule of ready) {
    const name = `${rfc} ${rule.name}`;
    const prepare = () => {
      const [{ is }] = createParsers(compile(grammar, { recognizers: [rule] }));
      const textsOf = (samples) => (typeof samples === "string" ? [] : samples.texts);
      const valid = [{}, { count: SAMPLES, seed: 1 }].flatMap((options) =>
        textsOf(attempt(() => sample(grammar, rule, options))),
      );
      const invalid = textsOf(attempt(() => sampleInvalid(grammar, rule, is, { count: SAMPLES })));
      return { is, valid, texts: [...new Set<string>(["", ...valid, ...invalid])] };
    };
    let prepared: ReturnType<typeof prepare>;
    for (const flavor of FLAVORS) {
      // PCRE's pattern is JavaScript's in another spelling, so it would be refused as well.
      if (flavor === "pcre" && !prepared) continue;
      const start = now();
      const regex = attempt(() => toRegex(grammar, rule, { flavor }));
      const ms = now() - start;
      if (ms > slowest.ms) slowest = { name, ms };
      if (flags.verbose)
        console.log(name, flavor, typeof regex === "string" ? regex : regex.source.length, `${Math.round(ms)} ms`);
      if (typeof regex === "string") {
        append(outcomes, `${flavor} refused: ${regex}`, name);
        continue;
      }
      prepared ??= prepare();
      // Half a surrogate pair has no UTF-8.
      const texts = prepared.texts.filter((text) => flavor === "js" || !/\p{Cs}/u.test(text));
      const [given, right] = [
        verdicts(flavor, regex.source, texts),
        texts.map((text) => Number(prepared.is(text))).join(""),
      ];
      const agrees = given === right;
      if (!agrees)
        console.log(name, flavor, given, JSON.stringify(texts.find((_, index) => given[index] !== right[index])));
      compared += texts.length;
      append(outcomes, `${flavor} ${agrees ? "agrees" : "DISAGREES"}`, name);
      if (!agrees) process.exitCode = 1;
      if (flavor === "js") patterns.push({ name, source: regex.source, valid: prepared.valid });
    }
  }
}
console.log(`${rfcs} RFCs, ${compared} verdicts compared. Slowest: ${slowest.name}, in ${Math.round(slowest.ms)} ms.`);
console.log(
  columns(
    [...outcomes].sort().map(([outcome, names]) => [outcome, String(names.length), names.slice(0, 5).join(", ")]),
  ),
);

function bestTime(pattern: RegExp, text: string, rounds: number): number {
  const times = Array.from({ length: rounds }, () => {
    const start = now();
    pattern.test(text);
    return now() - start;
  });
  return Math.min(...times);
}

/** Samples with a short stretch repeated up to some length, and then a character that makes the engine try every other path. */
function hostileInputs(valid: readonly string[]): ((length: number) => string)[] {
  const choices = fc.tuple(fc.constantFrom(...valid.filter(Boolean)), fc.nat(), fc.integer({ min: 1, max: 4 }));
  return fc.sample(fc.noBias(choices), { seed: 1, numRuns: 400 }).map(([text, place, width]) => {
    const at = place % text.length;
    const stretch = text.slice(at, at + width);
    return (length) => `${text.slice(0, at)}${stretch.repeat(length / stretch.length)}${text.slice(at)}\u{10ffff}\0`;
  });
}

patterns.sort((a, b) => b.source.length - a.source.length);
console.log(
  `\nMedian length: ${patterns[patterns.length >> 1].source.length}. The worst of 400 hostile inputs, in ms:`,
);
const rows = patterns.slice(0, 20).map(({ name, source, valid }) => {
  const pattern = new RegExp(source, "u");
  const tried = hostileInputs(valid).map((make) => ({ make, ms: bestTime(pattern, make(HOSTILE_LENGTH / 10), 3) }));
  const { make } = tried.reduce((worst, one) => (one.ms > worst.ms ? one : worst));
  const [short, long] = [1, 10].map((times) => bestTime(pattern, make(HOSTILE_LENGTH * times), 9));
  return [name, String(source.length), short.toFixed(3), long.toFixed(3), (long / short).toFixed(1)];
});
console.log(columns([["rule", "length", "10 KB", "100 KB", "ratio"], ...rows]));
