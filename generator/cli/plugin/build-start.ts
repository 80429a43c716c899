import { beforeEachBuild, describeFailure, warningsOf } from "./builds.js";

interface Context {
  addWatchFile(path: string): void;
  warn(message: string): void;
}

/** Rollup's `buildStart`, which Vite has too. */
export function createBuildStart(config: string): (this: Context) => Promise<void> {
  const refresh = beforeEachBuild(config);
  return async function () {
    const run = await refresh();
    for (const path of run.inputs) this.addWatchFile(path);
    if (!run.report) throw describeFailure(run.error);
    for (const warning of warningsOf(run)) this.warn(warning);
  };
}
