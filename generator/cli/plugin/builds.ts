import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Diagnostic, DiagnosticError } from "../../syntax/diagnostic.js";
import { formatDiagnostic, locate } from "../../syntax/report.js";
import { type Run, runGenerate } from "../run.js";

export const PLUGIN_NAME = "abnf2ts";

/** What to generate stands only in the config, so that `generate --check` sees what the bundler does. */
export interface PluginOptions {
  /** The path of the config, from the working directory. The default is `abnf2ts.config.json`. */
  readonly config?: string | undefined;
}

/** Gives a function to call before each build. Most rebuilds are for other files, and those cost no run. */
export function beforeEachBuild({ config }: PluginOptions = {}): () => Promise<Run> {
  let last: Run | undefined;
  return async () => {
    if (!last?.report || last.isStale()) last = await runGenerate({ config });
    return last;
  };
}

/** A run's errors as the command line prints them, and the place of the first in Rollup's form. */
export function describeFailure(error: unknown): Error & { id?: string; loc?: Place } {
  if (!(error instanceof DiagnosticError)) return error as Error;
  const message = error.diagnostics.map(formatDiagnostic).join("\n");
  const loc = placeOf(error.diagnostics[0]!);
  // Bundlers print the stack, which says nothing of a grammar.
  return Object.assign(new Error(message), { stack: message }, loc && { id: loc.file, loc });
}

export function warningsOf({ report }: Run): Diagnostic[] {
  return report?.diagnostics.filter(({ severity }) => severity === "warning") ?? [];
}

/** Lines count from 1, and columns from 0. */
interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

function placeOf({ span }: Diagnostic): Place | undefined {
  if (!span) return undefined;
  const { line, column } = locate(span);
  return { file: resolve(span.source.name), line, column: column - 1 };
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
