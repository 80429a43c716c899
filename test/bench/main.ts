// `npm run bench [-- SECTION...]` prints Markdown. Each section gets a process of its own, so that what V8 learned
// in one cannot speed up or slow down another. The words after `formats`, `peers`, `printed`, `costs` or `scaling`
// choose their rows: `-- peers costs csv toml`.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { hasData } from "../support/data.js";
import { freshFolder } from "../support/files.js";

const ROW_SECTIONS = {
  formats: (rows: string[]) => import("./sections/peers.js").then((module) => module.formats(rows)),
  printed: (rows: string[]) => import("./sections/peers.js").then((module) => module.printed(rows)),
  peers: (rows: string[]) => import("./sections/peers.js").then((module) => module.peers(rows)),
  costs: (rows: string[]) => import("./sections/costs.js").then((module) => module.costs(rows)),
  scaling: (rows: string[]) => import("./sections/scaling.js").then((module) => module.scaling(rows)),
};

const SECTIONS = {
  ...ROW_SECTIONS,
  urls: () => import("./sections/urls.js").then((module) => module.realUrls()),
  mixed: () => import("./sections/urls.js").then((module) => module.mixedStrings()),
  shapes: () => import("./sections/urls.js").then((module) => module.otherShapes()),
  long: () => import("./sections/urls.js").then((module) => module.longUrls()),
  allocation: () => import("./sections/urls.js").then((module) => module.allocation()),
  failing: () => import("./sections/urls.js").then((module) => module.failingUrls()),
  functions: () => import("./sections/functions.js").then((module) => module.uriFunctions()),
  query: () => import("./sections/functions.js").then((module) => module.queryParameters()),
  find: () => import("./sections/find.js").then((module) => module.find()),
  json: () => import("./sections/grammars.js").then((module) => module.json()),
  "addr-spec": () => import("./sections/grammars.js").then((module) => module.addrSpec()),
  toml: () => import("./sections/grammars.js").then((module) => module.toml()),
  jsonpath: () => import("./sections/grammars.js").then((module) => module.jsonPath()),
  odata: () => import("./sections/grammars.js").then((module) => module.odata()),
  conversions: () => import("./sections/conversions.js").then((module) => module.conversions()),
  values: () => import("./sections/recipes.js").then((module) => module.recipeValues()),
  patterns: () => import("./sections/patterns.js").then((module) => module.patterns()),
  streams: () => import("./sections/recipes.js").then((module) => module.recipeStreams()),
  growth: () => import("./sections/growth.js").then((module) => module.growth()),
  ambiguous: () => import("./sections/growth.js").then((module) => module.ambiguousGrowth()),
  many: () => import("./sections/many.js").then((module) => module.manyGrammars()),
  startup: () => import("./sections/footprint.js").then((module) => module.startup()),
  commands: () => import("./sections/commands.js").then((module) => module.commands()),
  bundles: () => import("./sections/footprint.js").then((module) => module.bundles()),
};

const IN_PROCESS = "--in-process";

/** The first two let `allocatedBytes` count exactly; the last makes room for the parse of a 10 MB input. */
const NODE_FLAGS = ["--expose-gc", "--no-concurrent-array-buffer-sweeping", "--max-old-space-size=4096"];

function runApart(names: string[], rows: string[]) {
  console.log(`Node ${process.version} on ${process.platform} ${process.arch}, ${cpus().length} cores.`);
  console.log("A time is the best of several interleaved rounds. A ratio above 1x means that ours is faster.");
  if (!hasData) console.log("ABNF2TS_DATA is not set: URLs are seeded samples, and other grammars are SKIPPED.");
  process.env.BENCH_FOLDER = freshFolder();
  let output = "";
  for (const name of names) {
    console.log(`\n## ${name}`);
    const args = [...process.execArgv, ...NODE_FLAGS, fileURLToPath(import.meta.url), IN_PROCESS, name, ...rows];
    const { stdout, status, signal } = spawnSync(process.execPath, args, { encoding: "utf8", stdio: [0, "pipe", 2] });
    process.stdout.write(stdout);
    output += stdout;
    if (status !== 0) {
      console.log(`\nFAILED: this section ended with ${signal ?? `exit code ${status}`}.`);
      process.exitCode = 1;
    }
  }
  rmSync(process.env.BENCH_FOLDER, { recursive: true });
  const count = (result: string) => output.match(new RegExp(`\\| ${result} +\\|$`, "gm"))?.length ?? 0;
  console.log(`\n${count("met")} targets met, ${count("MISSED")} missed, in ${Math.round(process.uptime())} s.`);
}

const words = process.argv.slice(2);
const lastRowSection = words.findLastIndex((word) => Object.hasOwn(ROW_SECTIONS, word));
const rows = lastRowSection >= 0 ? words.splice(lastRowSection + 1) : [];
const unknown = words.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown === IN_PROCESS) {
  await SECTIONS[words[1]](rows);
} else if (unknown !== undefined) {
  console.error(`There is no section "${unknown}". The sections are: ${Object.keys(SECTIONS).join(", ")}.`);
  process.exitCode = 2;
} else {
  runApart(words.length > 0 ? words : Object.keys(SECTIONS), rows);
}
