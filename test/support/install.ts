// Builds the package into a temporary folder, once for all test files. Every path has a space in it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { Plugin } from "vitest/config";
import type { TestProject } from "vitest/node";
import { freshFolder, readOwn } from "./files.js";
import { OPTIMIZE_LATER } from "./v8.js";

declare module "vitest" {
  interface ProvidedContext {
    /** The folder that has the package in `node_modules/`, and its command in `bin/`. */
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

export default function install(project: TestProject) {
  const root = freshFolder();
  const installed = join(root, "node_modules", "abnf2ts");
  mkdirSync(installed, { recursive: true });
  for (const name of ["generator", "generated", "abnf", "node_modules"]) {
    symlinkSync(resolve(name), join(installed, name));
  }
  copyFileSync("package.json", join(installed, "package.json"));
  mkdirSync(join(root, "bin"));
  writeFileSync(
    join(root, "bin", "abnf2ts"),
    `#!/bin/sh\nexec node ${OPTIMIZE_LATER.join(" ")} "${installed}/dist/command/main.js" "$@"\n`,
    {
      mode: 0o755,
    },
  );
  const { dependencies } = JSON.parse(readOwn("package.json"));
  const build = () => {
    buildSync({
      entryPoints: ["generator/**/*.ts"],
      outdir: join(installed, "dist"),
      format: "esm",
      target: "es2022",
      sourcemap: true,
    });
    execFileSync(process.execPath, [join(installed, "dist/cli/prebuild.js")]);
    // Tests start the command some hundreds of times, and much of a short run goes on finding its modules one by one.
    // The chunks lie as deep as the files that they replace, so paths from them hold.
    buildSync({
      entryPoints: [join(installed, "dist/cli/main.js")],
      outdir: join(installed, "dist/command"),
      format: "esm",
      platform: "node",
      bundle: true,
      splitting: true,
      external: Object.keys(dependencies).filter((name) => name !== "zod"),
    });
  };
  build();
  project.onTestsRerun(build);
  project.provide("installation", root);
  return () => rmSync(root, { recursive: true });
}
