import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { listFiles } from "./files.js";
import { type GenerateOptions, type GenerateReport, generate } from "./generate.js";

/** One run of a command, kept for the sake of the next. It has either a report or an error. */
export interface Run<Report = GenerateReport> {
  readonly report?: Report;
  readonly error?: unknown;
  /** The absolute paths of the files and folders that it read, or tried to. */
  readonly inputs: readonly string[];
  /** Whether any input or output has changed since. What the run itself wrote is no change. */
  isStale(): boolean;
}

export function runGenerate(options: GenerateOptions): Promise<Run> {
  return runTracked((onInput) =>
    generate({
      ...options,
      onInput(input) {
        onInput(input);
        options.onInput?.(input);
      },
    }),
  );
}

/** Does some work that tells of each file before it reads it, and gives back a failure in place of throwing it. */
export async function runTracked<Report extends Partial<Pick<GenerateReport, "outputs" | "changed">>>(
  work: (onInput: (path: string) => void) => Promise<Report>,
): Promise<Run<Report>> {
  const inputs = new Set<string>();
  const stamps = new Map<string, string>();
  const onInput = (input: string): void => {
    inputs.add(input);
    // Stamped before it is read, so that an edit during the run shows.
    for (const path of filesAt(input)) if (!stamps.has(path)) stamps.set(path, stampOf(path));
  };
  const outcome: Pick<Run<Report>, "report" | "error"> = await work(onInput).then(
    (report) => ({ report }),
    (error) => ({ error }),
  );
  const { outputs = [], changed = [] } = outcome.report ?? {};
  for (const path of [...outputs, ...changed]) stamps.set(resolve(path), stampOf(path));
  return {
    ...outcome,
    inputs: [...inputs],
    isStale: () =>
      [...stamps.keys(), ...[...inputs].flatMap(filesAt)].some((path) => stamps.get(path) !== stampOf(path)),
  };
}

/** A file, or those under a folder. Why a path cannot be read is for the command to report. */
function filesAt(path: string): string[] {
  try {
    return listFiles(path)?.map((name) => join(path, name)) ?? [path];
  } catch {
    return [path];
  }
}

/** Differs once a file is written, replaced, removed or given other permissions. */
function stampOf(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return "unreadable";
  }
}
