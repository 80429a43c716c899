import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { formatDiagnostic } from "../../grammar/syntax/report.js";
import { CONFIG_NAME } from "../defaults.js";
import { type Run, runGenerate } from "../run.js";

export const PLUGIN_NAME = "abnf2ts";

/** What to generate stands only in the config, so that `generate --check` sees what the bundler does. */
export interface PluginOptions {
  /** The path of the config, from the bundler's root or else the working directory. The default is `abnf2ts.config.json`. */
  readonly config?: string | undefined;
}

/** A bundler's root is often the project's folder, but may be one inside it, such as `src`. */
export function findConfig({ config = CONFIG_NAME }: PluginOptions = {}, root = "."): string {
  const inRoot = resolve(root, config);
  return !existsSync(inRoot) && existsSync(config) ? resolve(config) : inRoot;
}

/** Gives a function to call before each build. Most rebuilds are for other files, and those cost no run. */
export function beforeEachBuild(config: string): () => Promise<Run> {
  let last: Run | undefined;
  return async () => {
    if (!last?.report) last = await runGenerate({ config });
    // Again after an edit during the run: the bundler may not be watching that file yet.
    while (last.isStale()) last = await runGenerate({ config });
    return last;
  };
}

/** A run's errors as the command line prints them. Bundlers print a stack too, so there is none. */
export function describeFailure(error: unknown): Error {
  if (!(error instanceof DiagnosticError)) return error as Error;
  return Object.assign(new Error(error.diagnostics.map(formatDiagnostic).join("\n")), { stack: "" });
}

export function warningsOf({ report }: Run): string[] {
  return report?.diagnostics.filter(({ severity }) => severity === "warning").map(formatDiagnostic) ?? [];
}

/** esbuild and webpack want to be told which is which. */
export function sortInputs({ inputs }: Run): Record<"files" | "folders" | "missing", string[]> {
  const sorted = { files: [] as string[], folders: [] as string[], missing: [] as string[] };
  for (const path of inputs) {
    if (!existsSync(path)) sorted.missing.push(path);
    else sorted[statSync(path).isDirectory() ? "folders" : "files"].push(path);
  }
  return sorted;
}
