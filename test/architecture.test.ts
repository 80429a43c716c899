import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { declarationsIn, readDeclarations } from "../generator/compiler/emit/declarations.js";

/** In order. Files that stand beside a part's listed folders belong to the part's own entry. */
const STAGES = [
  "runtime",
  "support",
  "grammar/syntax",
  "grammar",
  "documents/finding",
  "documents/definitions",
  "documents/citations",
  "documents/linking",
  "documents",
  "compiler/terms",
  "compiler/shape",
  "compiler/order",
  "compiler/automata",
  "compiler/prediction",
  "compiler/builders",
  "compiler/writing",
  "compiler/patterns",
  "compiler/shortcuts",
  "compiler/tables",
  "compiler/compile",
  "compiler/emit",
  "tools",
  "project",
  "cli",
];

const stageOf = (path) => STAGES.find((stage) => path.replaceAll(sep, "/").startsWith(`${stage}/`));

/** Reads the generator's own templates and runtime, which are part of the program rather than its input. */
const READS_ASSETS = join("support", "assets.ts");

const files = readdirSync("generator", { recursive: true })
  .filter((path) => path.endsWith(".ts") && path.includes(sep) && !path.startsWith("uri-package"))
  .map((path) => {
    const text = readFileSync(join("generator", path), "utf8");
    const imports = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
    const targets = imports
      .filter((name) => name.startsWith("."))
      .map((name) => join(dirname(path), name.replace(/js$/, "ts")));
    return { path, text, stage: stageOf(path), imports, targets };
  });

test("each stage imports only earlier ones", () => {
  expect(new Set(files.map(({ stage }) => stage))).toEqual(new Set(STAGES));
  const backwards = files.flatMap(({ path, stage, targets }) =>
    targets
      .filter((target) => !STAGES.slice(0, STAGES.indexOf(stage) + 1).includes(stageOf(target)))
      .map((target) => `${path} imports ${target}`),
  );
  expect(backwards).toEqual([]);
});

test("the compiler knows nothing of documents", () => {
  const imported = files.filter(({ path }) => path.startsWith("compiler")).flatMap(({ targets }) => targets);
  expect(imported.filter((target) => target.startsWith("documents"))).toEqual([]);
});

test("no files import each other in a circle, not even for types", () => {
  // Taking away files that import none of those left leaves only circles, and what imports them.
  let left = files;
  for (let before = Infinity; left.length < before; ) {
    const paths = new Set(left.map(({ path }) => path));
    before = left.length;
    left = left.filter(({ targets }) => targets.some((target) => paths.has(target)));
  }
  expect(left.map(({ path }) => path)).toEqual([]);
});

test("the runtime imports nothing else, and only the command line does I/O", () => {
  const outside = ({ imports }) => imports.filter((name) => !name.startsWith("."));
  expect(files.filter(({ stage }) => stage === "runtime").flatMap(outside)).toEqual([]);
  const doesIo = ({ text, imports }) =>
    imports.some((name) => /^node:(?!crypto$|path$|util$|module$)/.test(name)) ||
    /\b(process|console|ts\.sys)\.\w|\bcreateCompilerHost\b/.test(text);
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

test("every file and folder that the page on the architecture names is there", () => {
  const paths = readdirSync("generator", { recursive: true }).map((path) => `/generator/${path.replaceAll(sep, "/")}`);
  const page = readFileSync("docs/architecture.md", "utf8");
  const named = Array.from(
    page.matchAll(/`(?!abnf\/|generated\/|generator\/`)([\w/-]+(?:\.ts|\/))`/g),
    ([, name]) => name,
  );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((name) => !paths.some((path) => path.endsWith(`/${name.replace(/\/$/, "")}`)))).toEqual([]);
});
