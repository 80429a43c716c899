// Runs the manual. A block with `title=NAME` is a file, and a `console` block is commands with all that they print.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { installCli } from "./support/cli.js";
import { corpusPath, hasCorpus } from "./support/corpus.js";
import { readOwn } from "./support/files.js";

const newProject = installCli();

/** Each page, with the files of the corpus that stand in for what it tells the reader to have. */
const PAGES = {
  "docs/cases.md": undefined,
  "docs/cli.md": undefined,
  "docs/config.md": undefined,
  "docs/format.md": undefined,
  "docs/generated-code.md": undefined,
  "docs/grammars.md": undefined,
  "docs/internals.md": undefined,
  "docs/library.md": undefined,
  "docs/migration.md": undefined,
  "docs/patterns.md": undefined,
  "docs/results.md": undefined,
  "docs/streams.md": undefined,
  "docs/values.md": undefined,
  "README.md": [],
  "docs/add.md": [],
  "docs/catalog.md": [],
  "docs/formats.md": [],
  "docs/tutorial.md": [],
  "docs/errata.md": ["rfc3986.txt", "errata.json", "rfcs-2008/rfc5322.txt"],
};

for (const [page, copies] of Object.entries(PAGES)) {
  // A page with no list needs no RFC. For the others, the corpus stands in for the RFC Editor.
  test.skipIf(copies && !hasCorpus)(`the examples of ${page} run as shown`, () => {
    const project = newProject();
    for (const path of copies ?? []) project.write(path, readFileSync(corpusPath(basename(path))));
    const setUp = copies ? `export ABNF2TS_FROM='${corpusPath()}';` : "";
    const text = readOwn(page);
    let commands = 0;
    for (const [, language, title, body] of text.matchAll(/^```(\w+)(?: title=(\S+))?\n(.*?)^```$/gms)) {
      if (title) project.write(title, body);
      for (const [, command, shown] of language === "console" ? body.matchAll(/^\$ (.*)\n((?:[^$].*\n)*)/gm) : []) {
        const { stdout } = project.sh(`${setUp} { ${command.replace(/^npx /, "")}; } 2>&1`);
        // A line of three dots stands for lines that the page leaves out.
        const pattern = shown.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("\\.\\.\\.\n", "(?:.*\n)+?");
        expect.soft(stdout, command).toMatch(new RegExp(`^${pattern}$`));
        commands++;
      }
    }
    expect(commands).toBeGreaterThan(0);
  });
}
