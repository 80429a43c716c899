// Input and grammars that could end the process, each tried in one of its own with a small heap.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { afterAll, describe, expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { checkout, freshFolder } from "../support/files.js";
import { generateSource, grammarOf, thrown } from "../support/generated.js";
import { succeed } from "../support/processes.js";

const folder = freshFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** Gives the value of a function's body, which sees the module's exports as `module`. */
async function evaluate(path, body, ...flags) {
  const script = `import * as module from "${pathToFileURL(path)}"; console.log(JSON.stringify((() => { ${body} })()));`;
  const small = ["--max-old-space-size=512", "--expose-gc", ...flags];
  return JSON.parse(await succeed(folder, process.execPath, ...small, "--input-type=module", "--eval", script));
}

test("no verdict depends on the stack of regular expressions", async () => {
  const body = `const long = "A".repeat(6e6);
    return [module.tryParseUri("https://example.com/?" + long).query.length, module.isUri("https://" + long + "/")];`;
  expect(await evaluate(join(checkout, "generated/lib/uri/index.js"), body, "--no-regexp-optimization")).toEqual([
    6e6,
    true,
  ]);
});

describe.each([
  [undefined, "depth"],
  ["general", "bytes"],
])("on engine %s", (engine, exceeded) => {
  test("nesting without end meets the budget, and the module keeps no large buffer", async () => {
    const path = join(folder, `${engine}.mjs`);
    const source = generateSource(await grammarOf('list = "[" *list "]"'), { rules: ["list"], engine });
    writeFileSync(path, transformSync(source, { loader: "ts" }).code);
    const body = `module.budget.bytes = 2 ** 25;
      const exceeded = [module.isList, module.tryParseList].map((run) => {
        try { return run("[".repeat(${engine ? "5e6" : "120e6"})); } catch (error) { return error.exceeded; }
      });
      gc(); gc();
      const { heapUsed, arrayBuffers } = process.memoryUsage();
      return { exceeded, keptMegabytes: (heapUsed + arrayBuffers) / 1e6, works: module.isList("[[]]") };`;
    const outcome = await evaluate(path, body);
    expect(outcome).toMatchObject({ exceeded: [exceeded, exceeded], works: true });
    expect(outcome.keptMegabytes).toBeLessThan(12);
  });
});

test("a grammar that tells too many characters apart is refused before any automaton is built", async () => {
  const pair = (_, index) => `s =/ %d${0x1000 + 2 * index}.${0x1001 + 2 * index}`;
  const grammar = await grammarOf(`s = "a"\n${Array.from({ length: 8000 }, pair).join("\n")}`);
  expect(thrown(() => compile(grammar)).message).toMatch(/tells 1600\d kinds of character apart; the limit is 1000/);
});
