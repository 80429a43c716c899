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

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.yes : EXIT.trouble;
  else {
    process.exitCode = EXIT.trouble;
    const { reportError } = await import("./terminal.js");
    reportError(error);
  }
}
