import { mkdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { installCli } from "../support/cli.js";
import { erratum, feed, newProject, rfc, serve } from "./support.js";

const CONFIG = "abnf2ts.config.json";
const RFCS = {
  ...rfc(10, "key = 1*ALPHA"),
  ...rfc(11, "word = 1*DIGIT"),
  ...rfc(20, 'plain = 1*DIGIT\nvague = "(" note ")"\nnote = <whatever the sender likes>'),
};
const grammarsIn = (config) => JSON.parse(config).modules.map(({ grammar }) => grammar);

/** Runs `meanwhile` while the feed is being downloaded. */
function publisher(meanwhile, records = []) {
  return serve(async ({ url }, response) => {
    if (url === "/errata.json") await meanwhile();
    const text = { ...RFCS, ...feed(...records) }[url.replace(/^\/(?:rfc\/)?/, "")];
    response.writeHead(text ? 200 : 404).end(text);
  });
}

test("runs that overlap all keep their modules", async () => {
  const project = newProject(RFCS);
  await Promise.all([project.add(10), project.add(11), project.add(20)]);
  expect(grammarsIn(project.read(CONFIG)).sort()).toEqual(["abnf/rfc10.txt", "abnf/rfc11.txt", "abnf/rfc20.txt"]);
  expect((await project.generate({ check: true })).changed).toEqual([]);
});

test("so do processes, past the lock of one that was killed", () => {
  const project = installCli()({ ...RFCS, ...feed() });
  const lock = join(project.cwd, `${CONFIG}.lock`);
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(project.sh("abnf2ts add 10 --from . & abnf2ts add 11 --from . && wait $! && test ! -e *.lock").status).toBe(0);
  expect(grammarsIn(project.read(CONFIG)).sort()).toEqual(["abnf/rfc10.txt", "abnf/rfc11.txt"]);
});

test("what is saved during a download is kept, and nothing is downloaded twice", async () => {
  const project = newProject();
  const { from, requests } = await publisher(() =>
    project.write({
      [CONFIG]: '{ "modules": [{ "grammar": "a.abnf", "out": "a.ts" }] }',
      "abnf/rfc20-gaps.abnf": "note = 1*ALPHA\n",
    }),
  );
  expect((await project.add(20, { from })).pending).toEqual([]);
  expect(grammarsIn(project.read(CONFIG))).toEqual(["a.abnf", "abnf/rfc20.txt"]);
  expect(project.read("abnf/rfc20-gaps.abnf")).toBe("note = 1*ALPHA\n");
  expect(requests).toEqual([...new Set(requests)]);
});

test("errata --apply keeps such an edit too", async () => {
  const project = newProject(RFCS);
  await project.add(10);
  const edit = () => project.write({ [CONFIG]: `// ours\n${project.read(CONFIG)}` });
  const { from } = await publisher(edit, [erratum(5, 10, "key = 1*ALPHA", "key = 2ALPHA")]);
  await project.errata({ from, apply: true });
  expect(project.read(CONFIG)).toMatch(/^\/\/ ours\n.*rfc10-erratum-5\.abnf/s);
});

test("a config that never rests is left alone", async () => {
  const project = newProject(RFCS);
  let edits = 0;
  const onProgress = () =>
    project.write({ [CONFIG]: `{ "modules": [{ "grammar": "${edits++}.abnf", "out": "a.ts" }] }` });
  await expect(project.add(10, { onProgress })).rejects.toThrow("keeps changing");
  expect(Object.keys(project.snapshot())).toEqual([CONFIG]);
});
