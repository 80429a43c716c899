// Builds the package into a temporary folder, once for all test files. Every path has a space in it.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { TestProject } from "vitest/node";
import { freshFolder } from "./files.js";

declare module "vitest" {
  interface ProvidedContext {
    /** The folder that has the package in `node_modules/`, and its command in `bin/`. */
    installation: string;
  }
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
    buildSync({ entryPoints: ["generator/**/*.ts"], outdir: join(installed, "dist"), format: "esm", target: "es2022" });
    execFileSync(process.execPath, [join(installed, "dist/cli/prebuild.js")]);
  };
  build();
  project.onTestsRerun(build);
  project.provide("installation", root);
  return () => rmSync(root, { recursive: true });
}
