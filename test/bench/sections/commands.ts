// The command line as users run it: built, in a new process each time.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { dataPath, hasData } from "../../support/data.js";
import { jsonDocument, urls } from "../inputs.js";
import { figure, outcome, printTable, skip } from "../report.js";
import { SUBJECTS } from "../subjects.js";

type Job = [title: string, args: string[], limitMs?: number];

const RUNS = 2;

function bestMs(args: string[], input: string): number {
  const once = () => {
    const start = performance.now();
    const { status } = spawnSync(process.execPath, args, { input, stdio: ["pipe", "ignore", "ignore"] });
    if (status !== (args.includes("diff") ? 1 : 0)) throw new Error(`${args.join(" ")} exited with ${status}`);
    return performance.now() - start;
  };
  return Math.min(...Array.from({ length: RUNS }, once));
}

function publishedJobs(folder: string): Job[] {
  const odata = dataPath(SUBJECTS.odata.file);
  const json = join(folder, "input.json");
  writeFileSync(json, jsonDocument(10_000_000, 2));
  return [
    ["`extract`, RFC 3261 (650 KB)", ["extract", dataPath("rfc/rfc3261.txt")], 2000],
    ["`extract`, RFC 9110 as XML", ["extract", dataPath("rfc/rfc9110.xml")], 2000],
    ["`errata`, RFC 3986", ["errata", dataPath("rfc/rfc3986.txt"), dataPath("errata/rfc3986.json")], 2000],
    ["`match`, 10 MB of JSON", ["match", dataPath(SUBJECTS.json.file), "--rule", "JSON-text", "--file", json]],
    ["`generate`, OData", ["generate", odata, "--rule", "odataUri", "--out", join(folder, "odata.ts")], 10_000],
    ["`check`, OData", ["check", odata], 10_000],
    ["`sample --invalid`, OData", ["sample", odata, "--rule", "odataUri", "--invalid"], 10_000],
    ["`doc`, OData", ["doc", odata, "--out", join(folder, "odata.html")], 10_000],
  ];
}

export function commands() {
  execFileSync("npm", ["run", "build"], { encoding: "utf8" });
  const folder = mkdtempSync(join(tmpdir(), "abnf2ts-"));
  const lines = urls();
  const uri = ["abnf/rfc3986.abnf", "--rule", "URI-reference"];
  const jobs: Job[] = [
    ["`--help`", ["--help"]],
    ["`generate`, `URI-reference` as .ts", ["generate", ...uri, "--out", join(folder, "uri.ts")], 1000],
    ["`generate`, `URI-reference` as .js", ["generate", ...uri, "--out", join(folder, "uri.js")]],
    ["`generate --check`, the whole package", ["generate", "--check"]],
    ["`diff`, RFC 3986 with a patch", ["diff", uri[0], "--patch", "abnf/patches/rfc6874-zone-id.abnf"]],
    [`\`match\`, ${figure(lines.length)} lines of URLs`, ["match", ...uri]],
    ...(hasData ? publishedJobs(folder) : []),
  ];
  try {
    const rows = jobs.map(([title, args, limit]) => {
      const ms = bestMs(["dist/cli/main.js", ...args], title.includes("lines") ? lines.join("\n") : "");
      return [title, figure(ms), limit ? `under ${figure(limit)}` : "", limit ? outcome(ms < limit) : ""];
    });
    printTable(
      ["command", "ms", "target", "result"],
      [["Node alone", figure(bestMs(["--eval", ""], "")), "", ""], ...rows],
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
  if (!hasData) skip("Each command on a published grammar");
}
