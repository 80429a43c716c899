// What `package` makes of hand-written code.

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { formatDiagnostic } from "../../generator/grammar/syntax/report.js";
import { succeed } from "../support/processes.js";
import { newWorkspace, packageOf } from "../support/workspace.js";

const CONFIG = packageOf(
  "v",
  { include: [{ from: "mine.ts", to: "p/src/mine.ts" }] },
  { exports: { ".": "p/src/v.ts", "./mine": "p/src/mine.ts" } },
);

test.each([
  ["a syntax error", "export const a = (1;", "mine.ts:1:20: error: ')' expected"],
  [
    "a type imported as a value",
    'import { Pair } from "./v.js";\nexport type A = Pair;',
    "mine.ts:1:10: error: 'Pair' is a type",
  ],
  ["an import of nothing", 'export { isNone } from "./v.js";', "mine.ts:1:10: error: Module"],
  ["an argument that would be any", "export const a = (b) => b;", "mine.ts:1:19: error: Parameter 'b'"],
  ["an import from outside", 'export { far } from "../../far.js";', "imports far.ts, which would be missing"],
])("%s fails the run, and nothing is written", async (_, code, message) => {
  const { generate, path } = newWorkspace({
    "mine.ts": code,
    "far.ts": "export const far = 1;",
  });
  const { diagnostics } = await generate(CONFIG).catch((error) => error);
  expect(formatDiagnostic(diagnostics[0])).toContain(message);
  expect(existsSync(path("p"))).toBe(false);
});

test("types are inferred, a hand-written file under src/ is built too, and both forms run", async () => {
  const { generate, read, path, folder } = newWorkspace({
    "mine.ts": `
      import { parsePair } from "./v.js";
      import { double } from "./double.ts";
      export const twice = (text: string) => double(parsePair(text));`,
    "p/src/double.ts":
      'import type { Pair } from "./v.js";\nexport const double = ({ value }: Pair) => 2 * Number(value);',
  });
  const inputs = [];
  await generate(CONFIG, { onInput: (input) => inputs.push(input) });
  expect(inputs).toContain(path("p/src/double.ts"));
  for (const form of ["lib", "cjs"]) expect(read(`p/${form}/mine.d.ts`)).toContain("twice: (text: string) => number;");
  const script = '["lib", "cjs"].map((form) => require("./p/" + form + "/mine.js").twice("a=21")).join()';
  expect(await succeed(folder, "node", "-p", script)).toBe("42,42\n");

  const renamed = { ...CONFIG, modules: [{ grammar: "g.abnf", out: "p/src/w.ts" }] };
  await expect(generate(renamed)).rejects.toThrow("Cannot find module './v.js'");
});

test.each([
  ["import.meta", "export const here = () => import.meta.url;"],
  ["await outside a function", "export const one = await Promise.resolve(1);"],
])("code with %s gives a package of ES modules alone, and says so", async (feature, code) => {
  const { generate, read, list } = newWorkspace({ "mine.ts": code });
  expect((await generate(CONFIG)).diagnostics).toMatchObject([{ message: expect.stringContaining(feature) }]);
  expect(list("p")).toEqual(["lib", "package.json", "src"]);
  expect(read("p/package.json")).not.toContain("cjs");
});

test("a .cjs module loads where ES modules cannot be required", async () => {
  const { generate, read, folder } = newWorkspace({ "package.json": '{ "type": "module" }' });
  await generate({ modules: [{ grammar: "g.abnf", out: "v.cjs" }] });
  const script = 'require("./v.cjs").parsePair("a=1").value';
  expect(await succeed(folder, "node", "--no-experimental-require-module", "-p", script)).toBe("1\n");
  expect(read("v.d.cts")).toContain("export declare function parsePair(");
});
