import { createEsbuildPlugin } from "unplugin";
import type { Run } from "../run.js";
import { beforeEachBuild, describeFailure, PLUGIN_NAME, type PluginOptions, sortInputs, warningsOf } from "./builds.js";

/** Generates what the config lists before each build. */
export default createEsbuildPlugin<PluginOptions | undefined, false>((options) => ({
  name: PLUGIN_NAME,
  esbuild: {
    setup(build) {
      const refresh = beforeEachBuild(options);
      let run: Run | undefined;
      let toWatch: { watchFiles: string[]; watchDirs: string[] } | undefined;

      build.onStart(async () => {
        run = await refresh();
        const { files, folders, missing } = sortInputs(run);
        toWatch = { watchFiles: [...files, ...missing], watchDirs: folders };
        if (run.report) return { warnings: warningsOf(run).map((text) => ({ text })) };
        return { errors: [{ text: describeFailure(run.error).message }] };
      });

      // esbuild takes files to watch only from a hook on a module. The first to be loaded will do.
      build.onLoad({ filter: /^/ }, () => {
        const result = toWatch;
        toWatch = undefined;
        return result;
      });

      // An edit made before esbuild began to watch the grammar looks like no change to it. New output does.
      build.onEnd(async () => {
        if (run?.isStale()) await refresh();
      });
    },
  },
}));
