import { execFileSync } from "node:child_process";

const known = execFileSync(process.execPath, ["--v8-options"], { encoding: "utf8" });

/** V8's flags come and go, and Node refuses one that it lacks. */
const ifKnown = (...flags: string[]) => flags.filter((flag) => known.includes(`  ${flag.replace(/=.*/, " ")}`));

/** Most code in a test runs only briefly. Optimizing all of it, and inlining so much, took a third of the time of a run. */
export const OPTIMIZE_LESS = ifKnown("--interrupt-budget=1000000", "--max-inlined-bytecode-size-cumulative=200");

/** Most of what the compiler allocates is soon garbage, and a small nursery would copy it before it is. */
export const nurseryOf = (megabytes: number) =>
  ifKnown(`--min-semi-space-size=${megabytes}`, `--max-semi-space-size=${megabytes}`);
