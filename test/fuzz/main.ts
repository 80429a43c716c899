// npm run fuzz -- [TARGET...] [--seconds N] [--from CASE]     runs cases, and exits with 1 if any finds a fault
// npm run fuzz -- TARGET --case CASE                          prints one case's input, and checks it

import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { parseArgs } from "node:util";
import { loadTarget, TARGETS } from "./target.js";
import type { Report } from "./worker.js";

/** In milliseconds. No input here is large, so a case that takes longer has found something. */
const PATIENCE = 30_000;
const HEAP_MB = 1024;

interface Tally {
  cases: number;
  accepted: number;
  /** By its first line and place, the first case that showed each fault. */
  faults: Map<string, { number: number; fault: string }>;
}

/** Runs cases in a process of their own, until time is up or one of them hangs or ends it. Gives the last one's number. */
function runCases(name: string, first: number, until: number, tally: Tally): Promise<number> {
  const execArgv = [...process.execArgv, `--max-old-space-size=${HEAP_MB}`];
  const worker = fork(new URL("worker.ts", import.meta.url), [name, `${first}`], { execArgv });
  let number = first;
  let ending: "time is up" | "hang" | "crash" = "crash";
  const stop = (why: typeof ending) => {
    ending = why;
    worker.kill("SIGKILL");
  };
  const note = (fault: string) => {
    const kind = `${fault.split("\n")[0].slice(0, 60)} ${/^ +at .*/m.exec(fault)}`;
    if (!tally.faults.has(kind)) tally.faults.set(kind, { number, fault });
  };
  const watchdog = setTimeout(() => stop("hang"), PATIENCE);
  worker.on("message", (report: Report) => {
    watchdog.refresh();
    if ("began" in report) number = report.began;
    else {
      tally.cases++;
      if ("fault" in report) note(report.fault);
      else if (report.isAccepted) tally.accepted++;
      if (Date.now() > until) stop("time is up");
    }
  });
  return new Promise((resolve) =>
    worker.on("exit", () => {
      clearTimeout(watchdog);
      if (ending !== "time is up") note(`${ending} in case ${number}`);
      resolve(number);
    }),
  );
}

async function fuzz(name: string, first: number, seconds: number) {
  const tally: Tally = { cases: 0, accepted: 0, faults: new Map() };
  const until = Date.now() + seconds * 1000;
  for (let next = first; Date.now() < until; ) next = (await runCases(name, next, until, tally)) + 1;
  console.log(`${name}: ${tally.cases} cases from ${first}, ${tally.accepted} accepted, ${tally.faults.size} faults`);
  for (const { number, fault } of tally.faults.values()) {
    const lines = fault.split("\n").map((line) => `  ${line.slice(0, 200)}`);
    console.log([`npm run fuzz -- ${name} --case ${number}`, ...lines.slice(0, 12)].join("\n"));
    process.exitCode = 1;
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "30" }, from: { type: "string" }, case: { type: "string" } },
});
for (const name of positionals.length > 0 ? positionals : TARGETS) {
  if (!TARGETS.includes(name)) throw new Error(`There is no target "${name}". Choose from ${TARGETS.join(", ")}.`);
  if (values.case) {
    const { make, check } = await loadTarget(name);
    const input = make(Number(values.case));
    console.log(JSON.stringify(input));
    console.log((await check(input)) ? "accepted" : "refused");
  } else await fuzz(name, Number(values.from ?? randomInt(2 ** 40)), Number(values.seconds));
}
