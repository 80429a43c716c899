// Builds the package into a temporary folder, once for all test files. Every path has a space in it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { Plugin } from "vitest/config";
import type { TestProject } from "vitest/node";
import { freshFolder } from "./files.js";
import { nurseryOf, OPTIMIZE_LESS } from "./v8.js";

declare module "vitest" {
  interface ProvidedContext {
    /** The folder that has the package in `node_modules/`, and in `bin/` its command and a `node` that is tuned for short runs. */
    installation: string;
  }
}

/**
 * Leads the tests' imports of `generator/` to the build, which Node then loads by itself. The test runner's own loader would
 * put a getter in the way of every call between two files, and compile the templates anew in each worker.
 */
export function importTheBuild(): Plugin {
  let project: TestProject;
  return {
    name: "import the build",
    enforce: "pre",
    configureVitest(context) {
      project = context.project;
    },
    resolveId(specifier, importer) {
      if (!importer || !specifier.startsWith(".")) return undefined;
      const path = relative("generator", resolve(dirname(importer), specifier));
      const root = project?.getProvidedContext().installation;
      // The build replaces this module by its result.
      if (path === join("compiler", "emit", "declarations.js")) return undefined;
      return root && !path.startsWith("..") ? join(root, "node_modules/abnf2ts/dist", path) : undefined;
    },
  };
}

/** As one CommonJS file, whose bytecode can be kept. It lies as deep as the files that it replaces, so paths from them hold. */
function bundleCommand(dist: string): void {
  buildSync({
    entryPoints: [join(dist, "cli/main.js")],
    outfile: join(dist, "command/command.cjs"),
    format: "cjs",
    platform: "node",
    bundle: true,
    mainFields: ["module", "main"],
    // Few runs need these.
    external: ["undici", "chokidar", "proper-lockfile", "markdown-it", "parse5"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "ownUrl" },
    banner: { js: '"use strict"; const ownUrl = require("node:url").pathToFileURL(__filename);' },
  });
  copyFileSync("test/support/code-cache.cjs", join(dist, "command/code-cache.cjs"));
}

export default function install(project: TestProject) {
  const root = freshFolder();
  const installed = join(root, "node_modules", "abnf2ts");
  mkdirSync(installed, { recursive: true });
  for (const name of ["generator", "generated", "abnf", "node_modules"]) {
    symlinkSync(resolve(name), join(installed, name));
  }
  copyFileSync("package.json", join(installed, "package.json"));
  mkdirSync(join(root, "bin"));
  const node = `"${process.execPath}" ${[...OPTIMIZE_LESS, ...nurseryOf(32)].join(" ")}`;
  const commands = { node, abnf2ts: `${node} "${installed}/dist/command/code-cache.cjs"` };
  for (const [name, command] of Object.entries(commands)) {
    writeFileSync(join(root, "bin", name), `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
  }
  const build = () => {
    rmSync(join(installed, "dist"), { recursive: true, force: true });
    buildSync({
      entryPoints: ["generator/**/*.ts"],
      outdir: join(installed, "dist"),
      format: "esm",
      target: "es2022",
      sourcemap: true,
    });
    execFileSync(process.execPath, [join(installed, "dist/cli/prebuild.js")]);
    bundleCommand(join(installed, "dist"));
    // The run that fills the cache goes through the compiler and TypeScript.
    writeFileSync(join(root, "first.abnf"), 'first = word *( "," word )\nword = 1*ALPHA\n');
    execFileSync(join(root, "bin", "abnf2ts"), ["generate", "first.abnf", "--out", "first.mjs"], { cwd: root });
  };
  build();
  project.onTestsRerun(build);
  project.provide("installation", root);
  return () => rmSync(root, { recursive: true });
}
