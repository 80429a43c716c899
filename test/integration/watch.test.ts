import { readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { beforeEachBuild } from "../../generator/cli/plugin/builds.js";
import type { Run } from "../../generator/cli/run.js";
import { watch } from "../../generator/cli/watch.js";
import { freshFolder, writeFiles } from "../support/files.js";
import { eventually } from "../support/processes.js";

const configOf = (grammar: string, more = {}) => JSON.stringify({ modules: [{ grammar, out: "out/a.ts" }], ...more });
const GOOD = { "config.json": configOf("abnf/a.abnf"), "abnf/a.abnf": 'one = "1"' };

function project(files: Record<string, string>) {
  const folder = freshFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  const path = (name: string) => join(folder, name);
  return { path, write: (more) => writeFiles(folder, more), read: (name) => readFileSync(path(name), "utf8") };
}

async function watched(files: Record<string, string>, more = (_write) => ({})) {
  const made = project(files);
  const runs: Run[] = [];
  const watching = await watch({
    config: made.path("config.json"),
    onRun: (run) => runs.push(run),
    onWatchError: (error) => expect.fail(error.message),
    ...more(made.write),
  });
  onTestFinished(watching.close);
  return {
    ...made,
    runs,
    yields: (text: string, name = "out/a.ts") => eventually(() => expect(made.read(name)).toContain(text)),
    fails: (text: string) => eventually(() => expect(String(runs.at(-1)!.error)).toContain(text)),
  };
}

test("keeps the output through a broken edit", async () => {
  const { write, read, yields, fails } = await watched(GOOD);
  write({ "abnf/a.abnf": "one = none" });
  await fails('"none" is not defined');
  expect(read("out/a.ts")).toContain("isOne");
  write({ "abnf/a.abnf": 'two = "2"' });
  await yields("isTwo");
});

test("follows a file that a document includes, from before it exists", async () => {
  const { write, yields, fails } = await watched({
    "config.json": configOf("abnf/draft.md"),
    "abnf/draft.md": "~~~ abnf\n{::include rules.abnf}\n~~~\n",
  });
  await fails("cannot include rules.abnf");
  write({ "abnf/rules.abnf": 'one = "1"' });
  await yields("isOne");
  write({ "abnf/rules.abnf": 'two = "2"' });
  await yields("isTwo");
});

test("follows a config that is missing, broken, and then names another grammar", async () => {
  const { write, yields, fails } = await watched({});
  await fails("there is no");
  write({ "config.json": "{" });
  await fails("not valid JSON");
  write({ "config.json": configOf("new/deep/b.abnf") });
  await fails("cannot read");
  write({ "new/deep/b.abnf": 'two = "2"' });
  await yields("isTwo");
  write({ "new/deep/b.abnf": 'six = "6"' });
  await yields("isSix");
});

test("follows saves that rename a new file into place", async () => {
  const { path, write, yields } = await watched(GOOD);
  for (const name of ["Two", "Six", "Ten"]) {
    write({ "abnf/draft": `${name} = "x"` });
    renameSync(path("abnf/draft"), path("abnf/a.abnf"));
    await yields(`is${name}`);
  }
});

test.each(["abnf/a.abnf", "abnf"])("follows a grammar when %s is deleted and made again", async (name) => {
  const { path, write, yields, fails } = await watched(GOOD);
  write({ "abnf/a.abnf": 'ten = "10"' });
  await yields("isTen");
  rmSync(path(name), { recursive: true });
  await fails("cannot read");
  write({ "abnf/a.abnf": 'two = "2"' });
  await yields("isTwo");
  write({ "abnf/a.abnf": 'six = "6"' });
  await yields("isSix");
});

test("notices an edit that is made during the first run", async () => {
  const files = {
    ...GOOD,
    "config.json": configOf("abnf/a.abnf", { include: [{ from: "b.md", to: "out/b.md" }] }),
    "b.md": "",
  };
  let edits = 0;
  const { yields } = await watched(files, (write) => ({
    onInput: (path) => path.endsWith("b.md") && edits++ === 0 && write({ "abnf/a.abnf": 'two = "22"' }),
  }));
  await yields("isTwo");
});

test("follows an included folder, and is not set off by its own output there", async () => {
  const { write, yields, runs } = await watched({
    ...GOOD,
    "config.json": configOf("abnf/a.abnf", { include: [{ from: "out", to: "out/copy" }] }),
    "out/first.md": "first",
  });
  write({ "out/second.md": "second" });
  await yields("second", "out/copy/second.md");
  await setTimeout(500);
  expect(runs).toHaveLength(2);
});

test("a bundler's rebuild generates only if an input or an output has changed", async () => {
  const { path, write, read } = project(GOOD);
  const refresh = beforeEachBuild(path("config.json"));
  const first = await refresh();
  expect(await refresh()).toBe(first);
  rmSync(path("out/a.ts"));
  await refresh();
  expect(read("out/a.ts")).toContain("isOne");
  write({ "abnf/a.abnf": 'two = "22"' });
  await refresh();
  expect(read("out/a.ts")).toContain("isTwo");
});
