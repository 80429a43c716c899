import { createRollupPlugin } from "unplugin";
import { createBuildStart } from "./build-start.js";
import { findConfig, PLUGIN_NAME, type PluginOptions } from "./builds.js";

/** Generates what the config lists before each build. */
export default createRollupPlugin<PluginOptions | undefined, false>((options) => ({
  name: PLUGIN_NAME,
  // Other plugins, such as TypeScript's, read the sources in this hook too.
  rollup: { buildStart: { order: "pre", sequential: true, handler: createBuildStart(findConfig(options)) } },
}));
