// A generated module in a project whose tools have their default settings.

import { join } from "node:path";
import js from "@eslint/js";
import { ESLint } from "eslint";
import { format } from "prettier";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";
import { checkout } from "../support/files.js";
import { run } from "../support/processes.js";
import { COMPILERS, typeErrors } from "../support/typecheck.js";
import { newWorkspace } from "../support/workspace.js";

const NAMES = ["a.ts", "b.ts", "c.mjs", "c.d.mts", "d.cjs", "d.d.cts", "e.ts"];

/** Modules for each engine, each kind of input and each kind of function. */
async function generateAll() {
  const workspace = newWorkspace({
    "general.abnf": 's = s "+" s / "(" s ")" / size ":" <size times OCTET>\nsize = 1*DIGIT',
    "table.abnf": 'list = "(" *( list / word ) ")"\nword = "<" 1*( ALPHA / %xC2-DF %x80-BF ) ">"',
    "convert.ts": "export const word = (text: string): number => text.length;",
  });
  const all = ["format", "prefix", "stream"];
  await workspace.generate({
    modules: [
      { grammar: "g.abnf", out: "a.ts", octets: true, positions: true, with: ["prefix", "stream"] },
      { grammar: "general.abnf", out: "b.ts", with: ["prefix", "stream"] },
      { grammar: "g.abnf", out: "c.mjs", with: all },
      { grammar: "g.abnf", out: "d.cjs" },
      { grammar: "table.abnf", out: "e.ts", with: all, encoding: "utf-8", convert: "convert.ts" },
      { grammar: "g.abnf", out: "f.ts", with: ["prefix"] },
    ],
  });
  return workspace;
}

test("a module compiles in TypeScript 6 and 7 with ES2020 as target and lib, and needs more types only for bytes", async () => {
  const { read } = await generateAll();
  const filesOf = (...names: string[]) => Object.fromEntries(names.map((name) => [name, read(name)]));
  for (const compiler of Object.values(COMPILERS)) {
    expect(typeErrors(filesOf("f.ts"), { target: "es2020", lib: ["es2020"] }, compiler)).toEqual([]);
    expect(typeErrors(filesOf("a.ts", "b.ts", "e.ts", "convert.ts"), { target: "es2020" }, compiler)).toEqual([]);
  }
});

test("ESLint, Biome and Prettier find nothing to report or to rewrite", async () => {
  const { read, folder } = await generateAll();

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
    output: expect.stringMatching(/^Checked 7 files in \w+\. No fixes applied\.\n$/),
  });

  for (const name of NAMES) expect(await format(read(name), { filepath: name })).toBe(read(name));
});
