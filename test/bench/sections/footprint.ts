import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { checkout } from "../../support/files.js";
import { figure, note, outcome, printComparisons, printTable } from "../report.js";
import { startOnce } from "../start.js";

const OURS = "./generated/lib/uri/index.js";
const PROCESSES = 9;

const FIRST_CALLS = {
  isUriReference: [OURS, "module.isUriReference(input)"],
  parseUriReference: [OURS, "module.parseUriReference(input)"],
  "fast-uri": ["fast-uri", "module.default.parse(input)"],
  "uri-js": ["uri-js", "module.default.parse(input)"],
  "@hyperjump/uri": ["@hyperjump/uri", "module.parseUriReference(input)"],
};

const startOnUrl = ([specifier, call]: string[]) =>
  startOnce({ specifier, call, input: "https://user@example.com:8080/a/b?c=d#e" });

export function startup() {
  const names = Object.keys(FIRST_CALLS);
  const rounds = Array.from({ length: PROCESSES }, () => Object.values(FIRST_CALLS).map(startOnUrl));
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
      const stdin = { contents, resolveDir: checkout };
      const [output] = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false }).outputFiles;
      const { length } = gzipSync(output.contents, { level: 9 });
      const verdict = most ? [`at most ${figure(most)}`, outcome(length <= most)] : ["", ""];
      return [title, figure(output.contents.length), figure(length), ...verdict];
    }),
  );
}
