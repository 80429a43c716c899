// Each row's module is generated once in a run, and saved as JavaScript for the sections and processes that time it.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { writeFiles } from "../../support/files.js";
import type { Made, Origin } from "./parsers.js";

/** A module and its converters import only each other. They stay apart, since V8 folds less in a bundle. */
const toScript = (source: string, other: string) =>
  transformSync(source, { loader: "ts", target: "es2022" }).code.replace(/(?<= from ")\.[^"]+/g, `./${other}`);

export async function savedModule({ make, id }: Origin): Promise<Omit<Made, "input"> & { url: string }> {
  // `main.ts` makes this folder, and removes it.
  const folder = process.env.BENCH_FOLDER;
  const [script, record] = [`${id}.mjs`, `${id}.json`];
  if (!existsSync(join(folder, record))) {
    const { source, converters = "", ms } = await make();
    writeFiles(folder, {
      [script]: toScript(source, `${id}-convert.mjs`),
      [`${id}-convert.mjs`]: toScript(converters, script),
      [record]: JSON.stringify({ source, ms }),
    });
  }
  return { ...JSON.parse(readFileSync(join(folder, record), "utf8")), url: pathToFileURL(join(folder, script)).href };
}
