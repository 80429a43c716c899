// Builds a page of docs/recipes from its own files, for the tests and the benchmark alike.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";
import { generate } from "../../generator/cli/generate.js";
import { findAmendments } from "../../generator/project/rfcs/amendments.js";
import { splitFeed } from "../../generator/tools/errata/feed.js";
import { corpusPath } from "./corpus.js";
import { readOwn, writeFiles } from "./files.js";
import { runBundle } from "./generated.js";

const pageOf = (name: string) => readOwn(`docs/recipes/${name}.md`);

export const recipeFiles = (name: string) =>
  Object.fromEntries(
    Array.from(pageOf(name).matchAll(/^```\w+ title=(\S+)\n(.*?)^```$/gms), ([, title, body]) => [title, body]),
  );

let feed: ReturnType<typeof splitFeed>;

/** The patches that `add` writes for a module's own RFC, as names and texts. */
async function errataOf({ grammar, imports = [], sections }) {
  const read = (path) => ({ name: path, text: readFileSync(corpusPath(basename(path)), "utf8") });
  feed ??= splitFeed(read("errata.json"));
  const { amendments } = await findAmendments({ grammar: read(grammar), imports: imports.map(read), sections }, feed);
  return amendments.map(({ patch: { source } }) => [source.name, source.text]);
}

/** Writes the page's files, and the RFCs and errata that its config names into a folder, and generates its modules. */
export async function buildRecipe(name: string, folder: string) {
  const files = recipeFiles(name);
  const config = files["abnf2ts.config.json"];
  const rfcs = config.match(/abnf\/rfc\d+\.txt/g).map((path) => [path, readFileSync(corpusPath(basename(path)))]);
  const errata = await errataOf(JSON.parse(config).modules[0]);
  writeFiles(folder, { ...files, ...Object.fromEntries([...rfcs, ...errata]), "package.json": '{ "type": "module" }' });
  const report = await generate({ config: join(folder, "abnf2ts.config.json") });

  const optionsFor = (file: string) => ({ entryPoints: [join(folder, file)], platform: "node" as const });
  /** A file with all that it imports, as one ES module. */
  const bundle = (file: string) =>
    buildSync({ ...optionsFor(file), bundle: true, format: "esm", write: false }).outputFiles[0].text;
  return { page: pageOf(name), errata, report, bundle, load: (file = "parser.ts") => runBundle(optionsFor(file)) };
}
