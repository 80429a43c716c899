import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { afterAll } from "vitest";
import { type Files, freshFolder, writeFiles } from "./files.js";

/**
 * Builds the package into a temporary folder, and gives a maker of empty projects that have it installed.
 * Every path has a space in it.
 */
export function installCli() {
  const root = freshFolder();
  afterAll(() => rmSync(root, { recursive: true }));
  const installed = join(root, "node_modules", "abnf2ts");
  buildSync({ entryPoints: ["generator/**/*.ts"], outdir: join(installed, "dist"), format: "esm", target: "es2022" });
  for (const name of ["generator", "generated", "abnf", "node_modules"]) {
    symlinkSync(resolve(name), join(installed, name));
  }
  copyFileSync("package.json", join(installed, "package.json"));
  execFileSync(process.execPath, [join(installed, "dist/cli/prebuild.js")]);
  mkdirSync(join(root, "bin"));
  writeFileSync(join(root, "bin", "abnf2ts"), `#!/bin/sh\nexec node "${installed}/dist/cli/main.js" "$@"\n`, {
    mode: 0o755,
  });
  const env = {
    ...process.env,
    // A test that names no source must not reach the RFC Editor.
    ABNF2TS_FROM: join(root, "no RFCs"),
    XDG_CACHE_HOME: join(root, "cache"),
    PATH: [join(root, "bin"), resolve("node_modules/.bin"), process.env.PATH].join(delimiter),
  };

  return (files: Files = {}) => {
    const cwd = mkdtempSync(join(root, "project "));
    writeFiles(cwd, { "package.json": '{ "type": "module" }', ...files });
    return {
      cwd,
      write: (name: string, text: Files[string]) => writeFiles(cwd, { [name]: text }),
      read: (name: string) => readFileSync(join(cwd, name), "utf8"),
      /** Runs a line of shell. */
      sh(command: string, input = "") {
        const { status, stdout, stderr } = spawnSync("sh", ["-c", command], {
          cwd,
          env,
          input,
          encoding: "utf8",
          maxBuffer: 2 ** 26,
        });
        return { status, stdout, stderr };
      },
    };
  };
}
