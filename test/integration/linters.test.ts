// A generated module in a project whose tools have their default settings.

import { join } from "node:path";
import js from "@eslint/js";
import { ESLint } from "eslint";
import { format } from "prettier";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";
import { checkout } from "../support/files.js";
import { run } from "../support/processes.js";
import { newWorkspace } from "../support/workspace.js";

const NAMES = ["a.ts", "b.ts", "c.mjs", "c.d.mts", "d.cjs", "d.d.cts"];

test("ESLint, Biome and Prettier find nothing to report or to rewrite", async () => {
  const { generate, read, folder } = newWorkspace({ "h.abnf": 's = s "+" s / "(" s ")" / 1*DIGIT' });
  await generate({
    modules: [
      { grammar: "g.abnf", out: "a.ts", octets: true, positions: true },
      { grammar: "h.abnf", out: "b.ts" },
      { grammar: "g.abnf", out: "c.mjs" },
      { grammar: "g.abnf", out: "d.cjs" },
    ],
  });

  // With no rule at all, a plain `eslint-disable` is itself reported.
  for (const config of [
    [js.configs.recommended, ...typescript.configs.strict],
    [typescript.configs.eslintRecommended, typescript.configs.base],
  ]) {
    const results = await new ESLint({ cwd: folder, overrideConfigFile: true, overrideConfig: config }).lintFiles(
      NAMES,
    );
    expect(results.map(({ messages }) => messages)).toEqual(NAMES.map(() => []));
  }

  expect(
    await run(folder, join(checkout, "node_modules/.bin/biome"), "check", "--error-on-warnings", ...NAMES),
  ).toMatchObject({
    code: 0,
    output: expect.stringMatching(/^Checked 6 files in \w+\. No fixes applied\.\n$/),
  });

  for (const name of NAMES) expect(await format(read(name), { filepath: name })).toBe(read(name));
});
