import { printable } from "../grammar/syntax/report.js";
import { EXIT, type ExitCode } from "./defaults.js";
import type { GenerateOptions } from "./generate.js";
import { type Run, runGenerate } from "./run.js";
import { failureAsJson, print, reportError, warn } from "./terminal.js";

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
export function watch(options: WatchOptions): Promise<Watching> {
  return watchRuns(() => runGenerate(options), options.onRun, options.onWatchError);
}

/** A command's `--watch`. The watcher keeps the process alive until it is interrupted. */
export async function showEachRun<Report>(
  runOnce: () => Promise<Run<Report>>,
  show: (report: Report) => unknown,
  json: boolean | undefined,
): Promise<ExitCode> {
  const onRun = ({ report, error }: Run<Report>): void => {
    if (report) show(report);
    else {
      reportError(error);
      if (json) print(failureAsJson(error, undefined));
    }
    warn("watching for changes");
  };
  await watchRuns(runOnce, onRun, ({ message }) => warn(`error: cannot watch: ${printable(message)}`));
  return EXIT.yes;
}

async function watchRuns<Report>(
  runOnce: () => Promise<Run<Report>>,
  onRun: (run: Run<Report>) => void,
  onWatchError: (error: Error) => void,
): Promise<Watching> {
  const { FSWatcher } = await import("chokidar");
  // It also tells of each file as it begins to watch it, and so of an edit that came before that.
  const watcher = new FSWatcher({ ignoreInitial: false }).on("error", (error) => onWatchError(error as Error));
  const following = await follow(watcher, runOnce, onRun);
  return { close: () => watcher.close().then(following.close) };
}

/** As `watch`, on a watcher that the caller owns. An event is only a reason to look: the files tell what changed. */
export async function follow<Report>(
  watcher: Watcher,
  runOnce: () => Promise<Run<Report>>,
  onRun: (run: Run<Report>) => void,
): Promise<Watching> {
  const watched = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  const runAgain = async (): Promise<Run<Report>> => {
    const run = await runOnce();
    if (isClosed) return run;
    watcher.add(run.inputs.filter((path) => !watched.has(path)));
    for (const path of run.inputs) watched.add(path);
    onRun(run);
    return run;
  };

  let latest = runAgain();
  watcher.on("all", () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      latest = latest.then((run) => (!isClosed && run.isStale() ? runAgain() : run));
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
