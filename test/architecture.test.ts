import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const STAGES = [
  "runtime",
  "support",
  "syntax",
  "grammar",
  "terms",
  "shape",
  "automata",
  "tables",
  "compile",
  "emit",
  "analysis",
  "page",
  "project",
  "cli",
];

/** Reads the generator's own templates and runtime, which are part of the program rather than its input. */
const READS_ASSETS = join("emit", "assets.ts");

const files = readdirSync("generator", { recursive: true })
  .filter((path) => path.endsWith(".ts") && path.includes(sep) && !path.startsWith("uri-package"))
  .map((path) => {
    const text = readFileSync(join("generator", path), "utf8");
    return {
      path,
      text,
      stage: path.split(sep)[0],
      imports: ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName),
    };
  });

test("each stage imports only earlier ones", () => {
  expect(new Set(files.map(({ stage }) => stage))).toEqual(new Set(STAGES));
  const backwards = files.flatMap(({ path, stage, imports }) =>
    imports
      .filter((name) => name.startsWith("."))
      .map((name) => relative(".", join(dirname(path), name)))
      .filter((target) => !STAGES.slice(0, STAGES.indexOf(stage) + 1).includes(target.split(sep)[0]))
      .map((target) => `${path} imports ${target}`),
  );
  expect(backwards).toEqual([]);
});

test("the runtime imports nothing else, and only the command line does I/O", () => {
  const outside = ({ imports }) => imports.filter((name) => !name.startsWith("./"));
  expect(files.filter(({ stage }) => stage === "runtime").flatMap(outside)).toEqual([]);
  const doesIo = ({ text, imports }) =>
    imports.some((name) => /^node:(?!crypto$|path$|util$|module$)/.test(name)) || /\b(process|console)\.\w/.test(text);
  expect(files.filter((file) => file.stage !== "cli" && doesIo(file)).map(({ path }) => path)).toEqual([READS_ASSETS]);
});

test("no two declarations of the runtime share a name, since they ship in one file", () => {
  const names = files
    .filter(({ stage }) => stage === "runtime")
    .flatMap(({ text }) =>
      [...text.matchAll(/^(?:export )?(?:const|let|function|class|interface|type) (\w+)/gm)].map(([, name]) => name),
    );
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
});
