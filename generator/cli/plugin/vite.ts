import { createVitePlugin } from "unplugin";
import type { ErrorPayload, ViteDevServer } from "vite";
import { runGenerate } from "../run.js";
import { follow, type Watching } from "../watch.js";
import { createBuildStart } from "./build-start.js";
import { describeFailure, findConfig, PLUGIN_NAME, type PluginOptions, warningsOf } from "./builds.js";

/** Generates what the config lists before each build, and under the dev server whenever an input changes. */
export default createVitePlugin<PluginOptions | undefined, false>((options) => {
  let config: string;
  let buildStart: ReturnType<typeof createBuildStart>;
  let isFollowing = false;
  return {
    name: PLUGIN_NAME,
    enforce: "pre",
    vite: {
      configResolved({ root }) {
        config = findConfig(options, root);
        buildStart = createBuildStart(config);
      },
      async configureServer(server) {
        // A server that watches nothing, such as that of `vitest run`, must fail as a build does.
        isFollowing = server.config.server.watch !== null;
        if (isFollowing) await followUnder(server, config);
      },
      async buildStart() {
        if (!isFollowing) await buildStart.call(this);
      },
    },
  };
});

/** The server outlives a broken edit: the error stands in the terminal and over the page until it is mended. */
function followUnder({ watcher, ws, config: { logger } }: ViteDevServer, config: string): Promise<Watching> {
  let overlay: ErrorPayload | undefined;
  ws.on("connection", (socket) => overlay && socket.send(JSON.stringify(overlay)));
  const generate = () => runGenerate({ config });
  return follow(watcher, generate, (run) => {
    if (run.report) {
      for (const warning of warningsOf(run)) logger.warn(warning);
      if (overlay) ws.send({ type: "full-reload" });
      overlay = undefined;
    } else {
      const { message } = describeFailure(run.error);
      logger.error(message);
      overlay = { type: "error", err: { message, stack: "", plugin: PLUGIN_NAME } };
      if (ws.clients.size > 0) ws.send(overlay);
    }
  });
}
