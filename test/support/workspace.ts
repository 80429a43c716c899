import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { generate } from "../../generator/cli/generate.js";
import { type Files, freshFolder, writeFiles } from "./files.js";

export const GRAMMAR = 'pair = key "=" value\nkey = 1*ALPHA\nvalue = 1*DIGIT\n';

/** A config whose package, in `p/`, exports one module. */
export const packageOf = (name: string, more = {}, morePackage = {}) => ({
  modules: [{ grammar: "g.abnf", out: `p/src/${name}.ts` }],
  package: {
    directory: "p",
    manifest: { name: "p", version: "1.0.0" },
    exports: { ".": `p/src/${name}.ts` },
    ...morePackage,
  },
  ...more,
});

/** A folder that holds `g.abnf` and lasts for one test. Its `generate` runs in this process. */
export function newWorkspace(files: Files = {}) {
  const folder = freshFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const write = (more: Files) => writeFiles(folder, more);
  write({ "g.abnf": GRAMMAR, ...files });
  return {
    folder,
    path,
    write,
    read: (name: string) => readFileSync(path(name), "utf8"),
    list: (name: string) => readdirSync(path(name)).sort(),
    generate(config: object, options = {}) {
      write({ "abnf2ts.config.json": JSON.stringify(config) });
      return generate({ config: path("abnf2ts.config.json"), ...options });
    },
  };
}
