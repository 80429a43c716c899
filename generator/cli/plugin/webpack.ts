import { resolve } from "node:path";
import { createWebpackPlugin } from "unplugin";
import type { Run } from "../run.js";
import {
  beforeEachBuild,
  describeFailure,
  findConfig,
  PLUGIN_NAME,
  type PluginOptions,
  sortInputs,
  warningsOf,
} from "./builds.js";

/** Generates what the config lists before each build. */
const plugin = createWebpackPlugin<PluginOptions | undefined, false>((options) => ({
  name: PLUGIN_NAME,
  // Not unplugin's `buildStart`: webpack runs that while it is already reading modules.
  webpack(compiler) {
    const refresh = beforeEachBuild(findConfig(options, compiler.context));
    let run: Run;

    const generate = async (): Promise<void> => {
      run = await refresh();
      // webpack has looked at the disk by now, and would take the old files from its caches.
      for (const path of run.report?.changed ?? []) {
        compiler.inputFileSystem?.purge?.(resolve(path));
        compiler.fileTimestamps?.delete(resolve(path));
      }
    };
    compiler.hooks.beforeRun.tapPromise(PLUGIN_NAME, generate);
    compiler.hooks.watchRun.tapPromise(PLUGIN_NAME, generate);

    compiler.hooks.thisCompilation.tap(PLUGIN_NAME, (compilation) => {
      const { WebpackError } = compiler.webpack;
      const { files, folders, missing } = sortInputs(run);
      compilation.fileDependencies.addAll(files);
      compilation.contextDependencies.addAll(folders);
      compilation.missingDependencies.addAll(missing);
      for (const warning of warningsOf(run)) compilation.warnings.push(new WebpackError(warning));
      if (!run.report) compilation.errors.push(new WebpackError(describeFailure(run.error).message));
    });
  },
}));

// The second name is what `require` gives, since webpack's config is often CommonJS.
export { plugin as default, plugin as "module.exports" };
