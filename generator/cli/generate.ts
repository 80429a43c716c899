import { rmSync } from "node:fs";
import { type EngineSummary, summarize } from "../compiler/compile/summary.js";
import type { Diagnostic } from "../grammar/syntax/diagnostic.js";
import { planOutputs } from "../project/plan.js";
import { onDisk } from "./files.js";
import { findLeftovers } from "./leftovers.js";
import { findStale, writeOutputs } from "./output.js";
import { openWorkspace, type Unsaved, type WorkspaceOptions } from "./workspace.js";

export interface GenerateOptions extends WorkspaceOptions {
  /** Writes nothing, and only reports what is stale. */
  readonly check?: boolean | undefined;
}

export interface GenerateReport {
  /** Paths from the working directory. `changed` holds those that were written or removed, or with `check` would be. */
  readonly outputs: readonly string[];
  readonly changed: readonly string[];
  /** Warnings and notes. Errors are thrown. */
  readonly diagnostics: readonly Diagnostic[];
  readonly engines: readonly (EngineSummary & { readonly module: string })[];
}

/** Brings generated files up to date, and leaves alone those that are. */
export function generate(options: GenerateOptions = {}): Promise<GenerateReport> {
  return generateAfter({ files: [] }, options);
}

/** Changes to a project that are to be saved only if it then generates. */
export interface Changes extends Unsaved {
  /** Is handed the step that writes everything, to run it when that is safe or else to throw. */
  readonly guard?: (write: () => void) => Promise<void>;
}

export async function generateAfter(changes: Changes, options: GenerateOptions): Promise<GenerateReport> {
  const { config, workspace, locate } = await openWorkspace(options, changes);
  const plan = await planOutputs(config, workspace);
  const outputs = plan.outputs.map(({ path, text }) => ({ path: locate(path), text }));
  const paths = outputs.map(({ path }) => path);
  const stale = findStale(outputs);
  const { removable, warnings } = config.package
    ? findLeftovers(config.package.directory, { locate, command: workspace.command, outputs: paths })
    : { removable: [], warnings: [] };
  if (!options.check) {
    const write = (): void => writeOutputs(stale, changes.files);
    if (changes.guard) await changes.guard(write);
    else write();
    for (const path of removable) onDisk("remove", path, () => rmSync(path, { force: true }));
  }
  const programs = [...plan.programs];
  return {
    outputs: paths,
    changed: [...[...changes.files, ...stale].map(({ path }) => path), ...removable],
    diagnostics: [...plan.diagnostics, ...warnings],
    engines: programs.flatMap(([path, program]) => summarize(program).map((summary) => ({ module: path, ...summary }))),
  };
}
