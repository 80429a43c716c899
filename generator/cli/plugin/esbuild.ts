import { devNull } from "node:os";
import { createEsbuildPlugin } from "unplugin";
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

// esbuild takes files to watch only from the answer to a hook on a module, and one plugin's answer shuts out the
// others. So each build gets an empty module of ours to answer for. Its path is the null device, which is an empty
// module too for an earlier plugin that reads every file itself.
const OWN_MODULE = new RegExp(`^${devNull.replace(/[\\.]/g, "\\$&")}$`);

/** Generates what the config lists before each build. */
export default createEsbuildPlugin<PluginOptions | undefined, false>((options) => ({
  name: PLUGIN_NAME,
  esbuild: {
    setup(build) {
      const { initialOptions } = build;
      const refresh = beforeEachBuild(findConfig(options, initialOptions.absWorkingDir));
      let run: Run | undefined;

      build.onStart(async () => {
        run = await refresh();
        if (run.report) return { warnings: warningsOf(run).map((text) => ({ text })) };
        return { errors: [{ text: describeFailure(run.error).message }] };
      });

      const toWatch = () => {
        const { files, folders, missing } = sortInputs(run!);
        return { watchFiles: [...files, ...missing], watchDirs: folders };
      };
      initialOptions.inject = [...new Set([...(initialOptions.inject ?? []), devNull])];
      // Both hooks tell what to watch, in case an earlier plugin answers one of them.
      build.onResolve({ filter: OWN_MODULE }, () => ({ path: devNull, namespace: PLUGIN_NAME, ...toWatch() }));
      build.onLoad({ filter: OWN_MODULE }, () => ({ contents: "", ...toWatch() }));

      // An edit made before esbuild began to watch the grammar looks like no change to it. New output does.
      build.onEnd(async () => {
        if (run?.isStale()) await refresh();
      });
    },
  },
}));
