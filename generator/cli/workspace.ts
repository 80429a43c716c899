// The config and the files that it names, as `generate` and `test` read them.

import { existsSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { loadCompiler } from "../compiler/emit/javascript.js";
import { fail } from "../grammar/syntax/diagnostic.js";
import { tidy, type Workspace } from "../project/drafts.js";
import type { Output } from "../project/plan.js";
import { commandLine } from "../project/provenance.js";
import type { Config, ModuleConfig } from "../project/schema.js";
import { CONFIG_NAME } from "./defaults.js";
import { listFiles, readSource, readWatchedSource } from "./files.js";
import { SETTING_FLAGS } from "./module-flags.js";

export interface WorkspaceOptions {
  /** The path of a config file. The default is `abnf2ts.config.json`. */
  readonly config?: string | undefined;
  /** One module, in place of a config file. */
  readonly module?: ModuleConfig | undefined;
  /** Told the absolute path of each file or folder before it is read, so that even a failed run says what to watch. */
  readonly onInput?: ((path: string) => void) | undefined;
  readonly onProgress?: ((doing: string) => void) | undefined;
}

/** What is to be read in place of the disk. */
export interface Unsaved {
  /** By their paths from the working directory. */
  readonly files: readonly Output[];
  /** In place of what the config file says. */
  readonly config?: Config;
}

export interface OpenWorkspace {
  readonly config: Config;
  readonly workspace: Workspace;
  /** From a path in the config to one from the working directory. */
  locate(path: string): string;
}

export async function openWorkspace(
  options: WorkspaceOptions,
  unsaved: Unsaved = { files: [] },
): Promise<OpenWorkspace> {
  const { module, onInput, onProgress } = options;
  const configPath = options.config ?? CONFIG_NAME;
  const base = module ? "." : dirname(configPath);
  const locate = (path: string): string => locateFrom(base, path);
  const input = (path: string): string => {
    onInput?.(resolve(path));
    return path;
  };
  const given = unsaved.config ?? (module && { modules: [module] });
  const { config, spanOfSetting } = given ? { config: given } : await readConfig(input(configPath));
  const sources = new Map(unsaved.files.map(({ path, text }) => [path, { name: path, text }]));
  const configWords = basename(configPath) === CONFIG_NAME ? [] : ["--config", basename(configPath)];
  const workspace: Workspace = {
    read: (path) => sources.get(locate(path)) ?? readWatchedSource(locate(path), input),
    list: (path) => listFiles(input(locate(path))),
    resolve: (path) => resolve(locate(path)),
    compilerHost: (options) => loadCompiler().ts.createCompilerHost(options),
    command: module ? commandFor(module) : commandLine(["abnf2ts", "generate", ...configWords]),
    spanOfSetting,
    onProgress: (doing) => onProgress?.(doing),
  };
  return { config, workspace, locate };
}

/** From a path in a config to a path from the working directory. */
export function locateFrom(base: string, path: string): string {
  if (path.startsWith("\\\\") && sep === "/") {
    fail({ code: "bad-file", message: `${path} is a network path, which only Windows can open` });
  }
  return relative(".", resolve(base, tidy(path))) || ".";
}

async function readConfig(path: string): Promise<{ config: Config } & Pick<Workspace, "spanOfSetting">> {
  if (!existsSync(path)) {
    fail({
      code: "no-config",
      message: `there is no ${path}`,
      hint: 'name a grammar, or run "abnf2ts init" to write a config',
    });
  }
  const { locateSettings, parseConfig } = await import("../project/config.js");
  const source = readSource(path);
  return { config: parseConfig(source), spanOfSetting: locateSettings(source) };
}

/** The settings that a command line can give, and those that change no output. */
const WITH_FLAGS = new Set<string>([
  ...SETTING_FLAGS,
  "grammar",
  "imports",
  "patches",
  "sections",
  "rules",
  "lists",
  "accept",
]);

function commandFor(module: ModuleConfig): string {
  const lacksFlag = ([key, value]: [string, unknown]): boolean => value !== undefined && !WITH_FLAGS.has(key);
  if (Object.entries(module).some(lacksFlag)) return "the script that calls abnf2ts's generate()";
  const each = (flag: string, values: readonly string[] = []): string[] => values.flatMap((value) => [flag, value]);
  return commandLine([
    // A leading hyphen would read as an option.
    ...["abnf2ts", "generate", tidy(module.grammar).replace(/^-/, "./-")],
    ...each("--import", module.imports?.map(tidy)),
    ...each("--patch", module.patches?.map(tidy)),
    ...each("--section", module.sections),
    ...each("--rule", module.rules),
    ...(module.lists ? ["--lists", module.lists] : []),
    ...(module.octets ? ["--octets"] : []),
    ...(module.positions ? ["--positions"] : []),
    ...(module.encoding ? ["--encoding", module.encoding] : []),
    ...(module.unfold ? ["--unfold"] : []),
    ...(module.values ? ["--values", JSON.stringify(module.values)] : []),
    ...(module.convert ? ["--convert", tidy(module.convert)] : []),
    ...each("--with", module.with),
    ...["--out", tidy(module.out)],
  ]);
}
