import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { figure, note, outcome, printComparisons, printTable } from "../report.js";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const OURS = "./generated/lib/uri/index.js";
const PROCESSES = 9;

const FIRST_CALLS = {
  isUriReference: [OURS, "module.isUriReference(url)"],
  parseUriReference: [OURS, "module.parseUriReference(url)"],
  "fast-uri": ["fast-uri", "module.default.parse(url)"],
  "uri-js": ["uri-js", "module.default.parse(url)"],
  "@hyperjump/uri": ["@hyperjump/uri", "module.parseUriReference(url)"],
};

/** Milliseconds to import a module and to call it once, in a new process with no loader. */
function startOnce([specifier, call]: string[]): { import: number; call: number; both: number } {
  const script = `
    const url = "https://user@example.com:8080/a/b?c=d#e";
    performance.now();
    const start = performance.now();
    const module = await import(${JSON.stringify(specifier)});
    const imported = performance.now();
    if (!${call}) throw new Error("the URL was rejected");
    const end = performance.now();
    console.log(JSON.stringify({ import: imported - start, call: end - imported, both: end - start }));`;
  const options = { cwd: ROOT, encoding: "utf8" } as const;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], options));
}

export function startup() {
  const names = Object.keys(FIRST_CALLS);
  const rounds = Array.from({ length: PROCESSES }, () => Object.values(FIRST_CALLS).map(startOnce));
  const best = (part: "import" | "call" | "both") =>
    Object.fromEntries(names.map((name, index) => [name, Math.min(...rounds.map((round) => round[index][part]))]));
  const [ours, peers] = [names.slice(0, 2), names.slice(2)];
  const inMs = { unit: "ms", per: 1 };

  const imports = best("import");
  printComparisons(
    "Importing, in a new process.",
    { ...imports, "abnf2ts/uri": imports.isUriReference },
    peers.map((peer) => ["abnf2ts/uri", peer, peer === "fast-uri" ? 1 : null]),
    inMs,
  );
  const pairs = ours.flatMap((name) => peers.map((peer): [string, string, null] => [name, peer, null]));
  printComparisons("The first call, against the peers' first parse.", best("call"), pairs, inMs);
  printComparisons("Importing and the first call together.", best("both"), pairs, inMs);
}

export function bundles() {
  const entries = [
    ["only `isUri`", `export { isUri } from "${OURS}"`, 2048],
    ["only `parseUri`", `export { parseUri } from "${OURS}"`, 6144],
    ["all of `abnf2ts/uri`", `export * from "${OURS}"`, 12_288],
    ["fast-uri", 'export { default } from "fast-uri"'],
    ["uri-js", 'export { default } from "uri-js"'],
    ["@hyperjump/uri", 'export * from "@hyperjump/uri"'],
  ] as const;
  note("Bundled by esbuild, in bytes.");
  printTable(
    ["bundle", "minified", "and gzipped", "target", "result"],
    entries.map(([title, contents, most]) => {
      const stdin = { contents, resolveDir: ROOT };
      const [output] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
      const { length } = gzipSync(output.contents, { level: 9 });
      const verdict = most ? [`at most ${figure(most)}`, outcome(length <= most)] : ["", ""];
      return [title, figure(output.contents.length), figure(length), ...verdict];
    }),
  );
}
