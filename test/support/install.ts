// Builds the package into a temporary folder, once for all test files. Every path has a space in it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { Plugin } from "vitest/config";
import type { TestProject } from "vitest/node";
import { freshFolder } from "./files.js";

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
    configureVitest: (context) => void (project = context.project),
    resolveId(specifier, importer) {
      if (!importer || !specifier.startsWith(".")) return undefined;
      const path = relative("generator", resolve(dirname(importer), specifier));
      const root = project?.getProvidedContext().installation;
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
  writeFileSync(join(root, "bin", "abnf2ts"), `#!/bin/sh\nexec node "${installed}/dist/cli/main.js" "$@"\n`, {
    mode: 0o755,
  });
  const build = () => {
    buildSync({ entryPoints: ["generator/**/*.ts"], outdir: join(installed, "dist"), format: "esm", target: "es2022", sourcemap: true });
    execFileSync(process.execPath, [join(installed, "dist/cli/prebuild.js")]);
  };
  build();
  project.onTestsRerun(build);
  project.provide("installation", root);
  return () => rmSync(root, { recursive: true });
}
