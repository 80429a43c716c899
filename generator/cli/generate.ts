import { existsSync, rmSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { type EngineSummary, summarize } from "../compile/summary.js";
import { tidy, type Workspace } from "../project/drafts.js";
import { type Output, planOutputs } from "../project/plan.js";
import { commandLine } from "../project/provenance.js";
import type { Config, ModuleConfig } from "../project/schema.js";
import { type Diagnostic, fail } from "../syntax/diagnostic.js";
import { CONFIG_NAME } from "./defaults.js";
import { listFiles, onDisk, readSource, readWatchedSource } from "./files.js";
import { findLeftovers } from "./leftovers.js";
import { findStale, writeOutputs } from "./output.js";

export interface GenerateOptions {
  /** The path of a config file. The default is `abnf2ts.config.json`. */
  readonly config?: string | undefined;
  /** One module to generate, in place of a config file. */
  readonly module?: ModuleConfig | undefined;
  /** Writes nothing, and only reports what is stale. */
  readonly check?: boolean | undefined;
  /** Told the absolute path of each file or folder before it is read, so that even a failed run says what to watch. */
  readonly onInput?: ((path: string) => void) | undefined;
  readonly onProgress?: ((doing: string) => void) | undefined;
}

export interface GenerateReport {
  /** Paths from the working directory. `changed` holds those that were written or removed, or with `check` would be. */
  readonly outputs: readonly string[];
  readonly changed: readonly string[];
  /** Warnings and notes. Errors are thrown. */
  readonly diagnostics: readonly Diagnostic[];
  readonly engines: readonly (EngineSummary & { readonly module: string })[];
}

/** Brings generated files up to date, and leaves alone those that are. */
export function generate(options: GenerateOptions = {}): Promise<GenerateReport> {
  return generateAfter({ files: [] }, options);
}

/** Changes to a project that are to be saved only if it then generates. */
export interface Changes {
  /** By their paths from the working directory. */
  readonly files: readonly Output[];
  /** What to generate, in place of what the config file says. */
  readonly config?: Config;
  /** Is handed the step that writes everything, to run it when that is safe or else to throw. */
  readonly guard?: (write: () => void) => Promise<void>;
}

export async function generateAfter(changes: Changes, options: GenerateOptions): Promise<GenerateReport> {
  const { module, check, onInput, onProgress } = options;
  const configPath = options.config ?? CONFIG_NAME;
  const base = module ? "." : dirname(configPath);
  const locate = (path: string): string => locateFrom(base, path);
  const input = (path: string): string => {
    onInput?.(resolve(path));
    return path;
  };
  const given = changes.config ?? (module && { modules: [module] });
  const { config, spanOfSetting } = given ? { config: given } : await readConfig(input(configPath));
  const unsaved = new Map(changes.files.map(({ path, text }) => [path, { name: path, text }]));
  const configWords = basename(configPath) === CONFIG_NAME ? [] : ["--config", basename(configPath)];
  const workspace: Workspace = {
    read: (path) => unsaved.get(locate(path)) ?? readWatchedSource(locate(path), input),
    list: (path) => listFiles(input(locate(path))),
    resolve: (path) => resolve(locate(path)),
    command: module ? commandFor(module) : commandLine(["abnf2ts", "generate", ...configWords]),
    spanOfSetting,
    onProgress: (doing) => onProgress?.(doing),
  };

  const plan = await planOutputs(config, workspace);
  const outputs = plan.outputs.map(({ path, text }) => ({ path: locate(path), text }));
  const paths = outputs.map(({ path }) => path);
  const stale = findStale(outputs);
  const { removable, warnings } = config.package
    ? findLeftovers(config.package.directory, { locate, command: workspace.command, outputs: paths })
    : { removable: [], warnings: [] };
  if (!check) {
    const write = (): void => writeOutputs(stale, changes.files);
    if (changes.guard) await changes.guard(write);
    else write();
    for (const path of removable) onDisk("remove", path, () => rmSync(path, { force: true }));
  }
  const programs = [...plan.programs];
  return {
    outputs: paths,
    changed: [...unsaved.keys(), ...stale.map(({ path }) => path), ...removable],
    diagnostics: [...plan.diagnostics, ...warnings],
    engines: programs.flatMap(([path, program]) => summarize(program).map((summary) => ({ module: path, ...summary }))),
  };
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
      hint: 'name a grammar and --out, or run "abnf2ts init" to write a config',
    });
  }
  const { locateSettings, parseConfig } = await import("../project/config.js");
  const source = readSource(path);
  return { config: parseConfig(source), spanOfSetting: locateSettings(source) };
}

function commandFor(module: ModuleConfig): string {
  if (module.components || module.names || module.recognizers || module.pending || module.typical) {
    return "the script that calls abnf2ts's generate()";
  }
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
