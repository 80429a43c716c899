import type { GenerateOptions } from "./generate.js";
import { type Run, runGenerate } from "./run.js";

/** In milliseconds. One save is often several events, and the first may find the file empty. */
const QUIET_TIME = 75;

export interface WatchOptions extends GenerateOptions {
  /** Told of each run, whether it failed or not. */
  readonly onRun: (run: Run) => void;
  /** Told when the system cannot watch a file. */
  readonly onWatchError: (error: Error) => void;
}

export interface Watching {
  /** Resolves once no run is under way and none will follow. */
  close(): Promise<void>;
}

/** What is needed of chokidar's watcher. Vite's is one too. */
interface Watcher {
  add(paths: string[]): unknown;
  on(event: "all", listener: () => void): unknown;
}

/** Generates now, and again whenever an input changes. Resolves after the first run. */
export async function watch(options: WatchOptions): Promise<Watching> {
  const { FSWatcher } = await import("chokidar");
  // It also tells of each file as it begins to watch it, and so of an edit that came before that.
  const watcher = new FSWatcher({ ignoreInitial: false }).on("error", (error) => options.onWatchError(error as Error));
  const following = await follow(watcher, options, options.onRun);
  return { close: () => watcher.close().then(following.close) };
}

/** As `watch`, on a watcher that the caller owns. An event is only a reason to look: the files tell what changed. */
export async function follow(watcher: Watcher, options: GenerateOptions, onRun: (run: Run) => void): Promise<Watching> {
  const watched = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  const regenerate = async (): Promise<Run> => {
    const run = await runGenerate(options);
    if (isClosed) return run;
    watcher.add(run.inputs.filter((path) => !watched.has(path)));
    for (const path of run.inputs) watched.add(path);
    onRun(run);
    return run;
  };

  let latest = regenerate();
  watcher.on("all", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      latest = latest.then((run) => (!isClosed && run.isStale() ? regenerate() : run));
    }, QUIET_TIME);
  });
  await latest;
  return {
    async close() {
      isClosed = true;
      clearTimeout(timer);
      await latest;
    },
  };
}
