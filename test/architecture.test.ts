import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { declarationsIn, readDeclarations } from "../generator/emit/declarations.js";

const STAGES = [
  "runtime",
  "support",
  "syntax",
  "grammar",
  "terms",
  "shape",
  "order",
  "automata",
  "prediction",
  "builders",
  "writing",
  "patterns",
  "shortcuts",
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
  const outside = ({ imports }) => imports.filter((name) => !name.startsWith("."));
  expect(files.filter(({ stage }) => stage === "runtime").flatMap(outside)).toEqual([]);
  const doesIo = ({ text, imports }) =>
    imports.some((name) => /^node:(?!crypto$|path$|util$|module$)/.test(name)) || /\b(process|console)\.\w/.test(text);
  expect(files.filter((file) => file.stage !== "cli" && doesIo(file)).map(({ path }) => path)).toEqual([READS_ASSETS]);
});

test("no declaration of the runtime shares its name with another, or with what a module could name after a rule", () => {
  const names = readDeclarations().map(({ name }) => name);
  expect(names.filter((name, index) => names.indexOf(name) < index)).toEqual([]);
  const generated =
    /^(is|parse|tryParse|format|stream|build|convert|decode|encode|common)[A-Z]|^create.*Reader$|^[a-z].*(Recognizer|Extractor|Shortcut|Matching|Piece|Formatting|Quotes|Conversion|Schema|Vocabulary)$|^(recognizer|extractor)Network$|^(nestedBuilders|converters|fieldSteps)$/;
  expect(names.filter((name) => generated.test(name))).toEqual([]);
});

test("every kind of declaration is found in the runtime, with the names that it uses", () => {
  const text =
    "export function* one() { yield two.three; }\n\n/** Two. */\nasync function two() { return { one: 1 }; }";
  const found = declarationsIn("sample.ts", text);
  expect(found.map(({ name, comment, pieces }) => [name, comment, pieces.filter((_, index) => index % 2)])).toEqual([
    ["one", "", ["one", "two"]],
    ["two", "/** Two. */\n", ["two"]],
  ]);
  expect(found[0].pieces.join("")).toBe("function* one() { yield two.three; }");
});
