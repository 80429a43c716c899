// The plugins among other plugins, and in a project that is not the working directory.

import { readFileSync } from "node:fs";
import { relative } from "node:path";
import * as esbuild from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { findConfig } from "../../generator/cli/plugin/builds.js";
import forEsbuild from "../../generator/cli/plugin/esbuild.js";
import forVite from "../../generator/cli/plugin/vite.js";
import forWebpack from "../../generator/cli/plugin/webpack.js";
import { eventually } from "../support/processes.js";
import { GRAMMAR, newWorkspace } from "../support/workspace.js";

const newApplication = () =>
  newWorkspace({
    "abnf2ts.config.json": JSON.stringify({ modules: [{ grammar: "g.abnf", out: "v.ts" }] }),
    "main.js": 'export * from "./v.ts";\nexport const word = "PLACEHOLDER";',
  });

describe("with esbuild", () => {
  const loadsAll = {
    name: "loads all",
    setup: (build) =>
      build.onLoad({ filter: /^/ }, ({ path }) => ({
        contents: readFileSync(path, "utf8").replace("PLACEHOLDER", "replaced"),
        loader: "ts",
      })),
  };

  test.each([
    ["before", () => [forEsbuild(), loadsAll]],
    ["after", () => [loadsAll, forEsbuild()]],
  ])("%s a plugin that loads every file, both do their work, in watch mode too", async (_, plugins) => {
    const { folder, read, write } = newApplication();
    const options = { absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, format: "esm", outfile: "out.js" };
    const context = await esbuild.context({ ...options, plugins: plugins() });
    onTestFinished(() => context.dispose());
    await context.watch();
    await eventually(() => expect(read("out.js")).toContain('"replaced"'));
    for (const name of ["second", "third"]) {
      write({ "g.abnf": GRAMMAR.replaceAll("value", name) });
      await eventually(() => expect(read("out.js")).toContain(name));
    }
  });

  test.each([{}, { bundle: true }, { bundle: true, format: "cjs", sourcemap: "inline" }, { format: "esm" }])(
    "the output is the same as without the plugin, given %j",
    async (more) => {
      const options = { absWorkingDir: newApplication().folder, entryPoints: ["main.js"], write: false, ...more };
      const { outputFiles } = await esbuild.build({ ...options, plugins: [forEsbuild()] });
      expect(outputFiles[0].text).toBe((await esbuild.build(options)).outputFiles[0].text);
    },
  );
});

test("Vite's plugin finds the config in Vite's root", async () => {
  const { build } = await import("vite");
  const [{ output }] = await build({
    root: newApplication().folder,
    configFile: false,
    logLevel: "silent",
    plugins: [forVite()],
    build: { write: false, lib: { entry: "main.js", formats: ["es"], fileName: "main" } },
  });
  expect(output[0].exports).toContain("parsePair");
});

test("webpack's plugin finds the config in webpack's context", async () => {
  const { default: webpack } = await import("webpack");
  const { folder, read } = newApplication();
  const compiler = webpack({ context: folder, plugins: [forWebpack()] });
  await compiler.hooks.beforeRun.promise(compiler);
  expect(read("v.ts")).toContain("function parsePair");
});

test("a config that is not in the bundler's root is looked for from the working directory", () => {
  const { path } = newApplication();
  const config = relative(".", path("abnf2ts.config.json"));
  expect(findConfig({ config }, path("a/b/c/d/e/f/g/h/i/j"))).toBe(path("abnf2ts.config.json"));
});
