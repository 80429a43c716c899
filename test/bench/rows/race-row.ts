// Times a row's module against its library, on each set of inputs, and prints the figures as JSON.

import { acceptedBy, isSuccess, race, warmUpLong } from "../measure.js";
import { functionsOf } from "./exports.js";
import { FORMAT_ROWS } from "./formats.js";
import { inputsOfRow, ROWS } from "./rows.js";

const WARM_UP_MS = 250;

const [id, name, moduleUrl] = process.argv.slice(2);
const row = [ROWS[name], FORMAT_ROWS[name]].find((candidate) => candidate?.id === id);
const { rule, library } = row;
const { is, parse } = functionsOf(await import(moduleUrl), rule);
const { prepare = (text) => text, parse: parseByPeer, accepts = isSuccess } = await library.load();

const contenders = { parse: (job) => parse(job.text), peer: (job) => parseByPeer(job.prepared as never) };
const recognize = (job) => is(job.text);

function jobsOf(set: 0 | 1) {
  const all = inputsOfRow(row, set).map((text) => ({ text, prepared: prepare(text) }));
  const jobs = acceptedBy(all, recognize, (job) => accepts(contenders.peer(job) as never, job.text));
  const length = jobs.reduce((sum, { text }) => sum + text.length, 0) / jobs.length;
  return { jobs, summary: { length, count: all.length, leftOut: all.length - jobs.length } };
}

const first = jobsOf(0);
if (first.summary.leftOut > 0) throw new Error(`the grammar or the peer rejects some of the first set of ${name}`);
warmUpLong(first.jobs, contenders.parse, WARM_UP_MS);
warmUpLong(first.jobs, contenders.peer, WARM_UP_MS);
const firstTimes = race(first.jobs, { is: recognize, ...contenders });

const second = jobsOf(1);
const secondTimes = race(second.jobs, contenders);

// A second race, since some libraries, such as bcp-47, run several times slower for the first seconds of some processes.
for (const [contender, ns] of Object.entries(race(first.jobs, contenders))) {
  firstTimes[contender] = Math.min(Number(firstTimes[contender]), Number(ns));
}

console.log(
  JSON.stringify([
    { ...first.summary, ...firstTimes },
    { ...second.summary, ...secondTimes },
  ]),
);
