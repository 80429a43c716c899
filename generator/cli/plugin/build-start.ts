import { beforeEachBuild, describeFailure, type PluginOptions, warningsOf } from "./builds.js";

interface Context {
  addWatchFile(path: string): void;
  warn(message: string): void;
}

/** Rollup's `buildStart`, which Vite has too. */
export function createBuildStart(options: PluginOptions | undefined): (this: Context) => Promise<void> {
  const refresh = beforeEachBuild(options);
  return async function () {
    const run = await refresh();
    for (const path of run.inputs) this.addWatchFile(path);
    if (!run.report) throw describeFailure(run.error);
    for (const warning of warningsOf(run)) this.warn(warning);
  };
}
