// Runs the manual. A block with `title=NAME` is a file, and a `console` block is commands with all that they print.

import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { installCli } from "./support/cli.js";
import { dataPath, hasData } from "./support/data.js";
import { readOwn } from "./support/files.js";

const newProject = installCli();

/** Each page, with the public data that stands in for what it tells the reader to download. */
const PAGES = {
  "README.md": [],
  "docs/cli.md": [],
  "docs/config.md": [],
  "docs/generated-code.md": [],
  "docs/library.md": [],
  "docs/results.md": [],
  "docs/tutorial.md": ["rfc/rfc3339.txt"],
  "docs/errata.md": ["rfc/rfc3986.txt", "errata/rfc3986.json"],
};

for (const [page, downloads] of Object.entries(PAGES)) {
  test.skipIf(downloads.length && !hasData)(`the examples of ${page} run as shown`, () => {
    const project = newProject();
    for (const path of downloads) {
      symlinkSync(dataPath(path), join(project.cwd, path.endsWith(".json") ? "errata.json" : basename(path)));
    }
    const text = readOwn(page);
    let commands = 0;
    for (const [, language, title, body] of text.matchAll(/^```(\w+)(?: title=(\S+))?\n(.*?)^```$/gms)) {
      if (title) project.write(title, body);
      for (const [, command, shown] of language === "console" ? body.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm) : []) {
        const { stdout } = project.sh(`{ ${command.replace(/^npx /, "")}; } 2>&1`);
        // A line of three dots stands for lines that the page leaves out.
        const pattern = shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("\\.\\.\\.\n", "(?:.*\n)+?");
        expect.soft(stdout, command).toMatch(new RegExp(`^${pattern}$`));
        commands++;
      }
    }
    expect(commands).toBeGreaterThan(0);
  });
}
