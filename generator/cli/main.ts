#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT } from "./defaults.js";
import { createProgram } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has had enough.
    if (error.code === "EPIPE") process.exit();
    if (stream !== process.stderr) process.stderr.write(`error: cannot write the output: ${error.message}\n`);
    process.exit(EXIT.trouble);
  });
}

createProgram().parseAsync().catch(reportFailure);

async function reportFailure(error: unknown): Promise<void> {
  const hasShownHelp = error instanceof CommanderError && error.exitCode === 0;
  if (hasShownHelp) return;
  process.exitCode = EXIT.trouble;
  const { failureAsJson, print, reportError } = await import("./terminal.js");
  // Commander has told of its own errors, and may have stopped before it came to --json.
  if (!(error instanceof CommanderError)) reportError(error);
  if (process.argv.includes("--json")) print(failureAsJson(error, process.argv[2]));
}
