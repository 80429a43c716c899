import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { inject } from "vitest";
import { type Files, writeFiles } from "./files.js";

/** Gives a maker of empty projects that have the package installed. */
export function installCli() {
  const root = inject("installation");
  const env = {
    ...process.env,
    // A test that names no source must not reach the RFC Editor.
    ABNF2TS_FROM: join(root, "no RFCs"),
    // No command reaches a real host, and reading certificates would be a quarter of a short run.
    NODE_EXTRA_CA_CERTS: undefined,
    XDG_CACHE_HOME: mkdtempSync(join(root, "cache ")),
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
