import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, extname, join, relative, resolve } from "node:path";
import { principalRule } from "../grammar/principal.js";
import { assertUsable, ownRules } from "../grammar/select.js";
import { fail } from "../grammar/syntax/diagnostic.js";
import { tidy } from "../project/drafts.js";
import type { ModuleConfig } from "../project/schema.js";
import { withConfigLock } from "./config-lock.js";
import { CONFIG_NAME } from "./defaults.js";
import { onDisk } from "./files.js";
import { generate } from "./generate.js";
import { readGrammar } from "./grammar.js";

/** The one module that the config starts with. `init` chooses the grammar, the output and the rule if they are left out. */
export type InitOptions = {
  readonly [Key in "grammar" | "out" | "rules" | "imports" | "patches" | "sections" | "lists"]?:
    | ModuleConfig[Key]
    | undefined;
};

const EXAMPLE = {
  path: "version.abnf",
  text: `; An example to replace with your own grammar. It matches "1.2" and "1.2-beta".
version = major "." minor [ "-" tag ]
major   = 1*DIGIT
minor   = 1*DIGIT
tag     = 1*ALPHA
`,
};

const SCHEMA = "node_modules/abnf2ts/config.schema.json";

/** How many folders down a grammar is looked for. */
const DEPTH = 2;

/** Writes a config that is known to work into the working directory, and gives the files written. It replaces none. */
export async function init(options: InitOptions = {}): Promise<string[]> {
  if (existsSync(CONFIG_NAME)) {
    fail({ code: "config-exists", message: `${CONFIG_NAME} is already there`, hint: 'run "abnf2ts generate"' });
  }
  const found = options.grammar ?? findGrammar(options);
  if (!found && Object.values(options).some(Boolean)) {
    fail({ code: "usage", message: "there is no .abnf file here for the options to apply to", hint: "name a grammar" });
  }

  const module = found
    ? await describeModule(found, options)
    : { grammar: EXAMPLE.path, out: outputFor(EXAMPLE.path), rules: ["version"] };
  const config = { $schema: findSchema(), modules: [module] };
  const files = [...(found ? [] : [EXAMPLE]), { path: CONFIG_NAME, text: `${JSON.stringify(config, null, 2)}\n` }];
  await withConfigLock(CONFIG_NAME, () => {
    for (const { path, text } of files) onDisk("write", path, () => writeFileSync(path, text, { flag: "wx" }));
  });
  return files.map(({ path }) => path);
}

async function describeModule(path: string, options: InitOptions): Promise<ModuleConfig> {
  const { sections, lists } = options;
  const imports = options.imports?.map(portable);
  const patches = options.patches?.map(portable);
  const chooseRule = async (): Promise<string> => {
    const grammar = await readGrammar(path, {
      import: imports ?? [],
      patch: patches ?? [],
      ...(sections && { section: sections }),
    });
    assertUsable(grammar, []);
    const own = ownRules(grammar);
    return principalRule(grammar, own)?.name ?? fail({ code: "no-start-rule", message: `${path} defines no rule` });
  };
  const out = portable(options.out ?? outputFor(path));
  const rules = options.rules ?? [await chooseRule()];
  const module = { grammar: portable(path), out, rules, imports, patches, sections, lists };
  await generate({ module, check: true });
  return module;
}

function findGrammar({ imports = [], patches = [] }: InitOptions): string | undefined {
  const others = [...imports, ...patches].map(portable);
  const found = listGrammars(".", DEPTH).filter((path) => !others.includes(path));
  if (found.length <= 1) return found[0];
  const shown = `${found.slice(0, 10).join(", ")}${found.length > 10 ? " and more" : ""}`;
  return fail({ code: "usage", message: `there are several grammars here: ${shown}`, hint: "name one after init" });
}

function listGrammars(folder: string, depth: number): string[] {
  return onDisk("read", folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return depth > 0 ? listGrammars(path, depth - 1) : [];
      return /\.abnf$/i.test(path) ? [portable(path)] : [];
    })
    .sort();
}

/** `folder` is that of the config, here and below. */
export const outputFor = (grammar: string, folder = "."): string =>
  `${existsSync(join(folder, "src")) ? "src/" : ""}generated/${basename(grammar, extname(grammar))}.ts`;

/** In a workspace, the package is installed further up. */
export function findSchema(folder = "."): string {
  const isUnder = (up: string): boolean => existsSync(join(folder, up, SCHEMA));
  for (let up = "../"; !isUnder(".") && resolve(folder, up, "..") !== resolve(folder, up); up += "../") {
    if (isUnder(up)) return up + SCHEMA;
  }
  return `./${SCHEMA}`;
}

const portable = (path: string): string => tidy(relative(".", path));
