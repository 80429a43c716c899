// Runs a generated module in a process of its own, so that what V8 learned on one row cannot help or harm another.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { freshFolder, writeFiles } from "../../support/files.js";

/** Saves a module as JavaScript, and gives its URL to `use`. */
export function withModule<T>(source: string, use: (url: string) => T): T {
  const folder = freshFolder();
  try {
    writeFiles(folder, { "parser.mjs": transformSync(source, { loader: "ts", target: "es2022" }).code });
    return use(pathToFileURL(join(folder, "parser.mjs")).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs a script of this folder, and gives the JSON that it prints. */
export function runScript(script: string, ...args: string[]) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, path, ...args], { encoding: "utf8" }));
}
