/** The config and its files, as `add`, `check` and `errata` read and change them. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { GrammarInput } from "../../documents/load.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { parseConfig } from "../../project/config.js";
import { tidy } from "../../project/drafts.js";
import { withModule } from "../../project/edit-config.js";
import type { Output } from "../../project/plan.js";
import { type Amendment, isNamedIn } from "../../project/rfcs/amendments.js";
import type { ModuleConfig } from "../../project/schema.js";
import { obtain } from "../../support/maps.js";
import { withConfigLock } from "../config-lock.js";
import { CONFIG_NAME } from "../defaults.js";
import { readSource, readVerbatim } from "../files.js";
import { type GenerateReport, generateAfter } from "../generate.js";
import { findSchema } from "../init.js";
import { locateFrom } from "../workspace.js";

/** Of runs that overlap, one gets through in each round. So this many may start at once. */
const MOST_ATTEMPTS = 50;

/**
 * Runs `change` on the project as it is on disk, and afresh if someone else saves one of its files meanwhile.
 * No lock is held during downloads, since an editor would not heed one.
 */
export async function changeProject<T>(
  configPath: string | undefined,
  change: (project: Project) => Promise<T>,
): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const project = new Project(configPath);
    try {
      return await change(project);
    } catch (error) {
      if (attempt === MOST_ATTEMPTS || project.findOutdated() === undefined) throw error;
    }
  }
}

const textOnDisk = (path: string): string | undefined => (existsSync(path) ? readVerbatim(path) : undefined);

/** Changes gather in memory, and `commit` writes all of them or none. */
export class Project {
  readonly configPath: string;
  readonly modules: ModuleConfig[];
  private configText: string;
  private readonly sources = new Map<string, Source>();
  /** Each file that was looked at, as it then was. Undefined for one that was not there. */
  private readonly seen = new Map<string, string | undefined>();
  private readonly unsaved = new Map<string, string>();

  constructor(configPath: string = CONFIG_NAME) {
    this.configPath = configPath;
    const text = this.see(configPath);
    this.configText = text ?? `${JSON.stringify({ $schema: findSchema(dirname(configPath)), modules: [] }, null, 2)}\n`;
    this.modules = text === undefined ? [] : parseConfig({ name: configPath, text }).modules;
  }

  private see(path: string): string | undefined {
    if (!this.seen.has(path)) this.seen.set(path, textOnDisk(path));
    return this.seen.get(path);
  }

  /** A file that is no longer as this run saw it. */
  findOutdated(): string | undefined {
    return [...this.seen].find(([path, text]) => textOnDisk(path) !== text)?.[0];
  }

  /** `otherwise` is what the user can do without a config. */
  assertExists(otherwise: string): void {
    if (this.modules.length > 0) return;
    const hint = `run "abnf2ts add" to write one, or ${otherwise}`;
    fail({ code: "no-config", message: `there is no ${this.configPath}`, hint });
  }

  /** From a path in the config to one from the working directory. */
  locate(path: string): string {
    return locateFrom(dirname(this.configPath), path);
  }

  has(path: string): boolean {
    return this.verbatim(path) !== undefined;
  }

  /** With its byte-order mark, or nothing if there is no such file. */
  verbatim(path: string): string | undefined {
    return this.see(this.locate(path));
  }

  /** Under the name that the config gives it. */
  read(path: string): Source {
    this.see(this.locate(path));
    return obtain(this.sources, path, () => Object.assign(readSource(this.locate(path)), { name: path }));
  }

  inputOf({ grammar, imports = [], patches = [], sections, lists }: ModuleConfig): GrammarInput {
    const readAll = (paths: readonly string[]): Source[] => paths.map((path) => this.read(path));
    return { grammar: this.read(grammar), imports: readAll(imports), patches: readAll(patches), sections, lists };
  }

  /** Leaves a file that is there already as it is, since the user may have changed it. */
  create(source: Source): void {
    if (!this.has(source.name)) this.write(source);
  }

  /** Why an erratum's patch cannot be saved: a file has its name, and does not say that it is about that erratum. */
  whyTaken({ erratum, patch }: Amendment): string | undefined {
    const { name } = patch.source;
    if (!this.has(name) || isNamedIn(this.read(name), erratum)) return undefined;
    return `${name} is in its place, without the line "; ${erratum.rfc} erratum ${erratum.id}". Add that line, or delete the file`;
  }

  write(source: Source): void {
    this.sources.set(source.name, source);
    this.unsaved.set(this.locate(source.name), source.text);
  }

  /** Adds the module, or changes the one with the same output. */
  setModule(module: ModuleConfig): void {
    const found = this.modules.findIndex(({ out }) => tidy(out) === tidy(module.out));
    const index = found < 0 ? this.modules.length : found;
    const text = withModule(this.configText, index, this.modules[index], module);
    if (text !== this.configText) this.unsaved.set(this.configPath, text);
    this.configText = text;
    this.modules[index] = module;
  }

  /** Writes the changes, together with what these modules generate from them. */
  commit(modules: readonly ModuleConfig[], onProgress?: (doing: string) => void): Promise<GenerateReport> {
    const files = [...this.unsaved].map(([path, text]): Output => ({ path, text }));
    const config = parseConfig({ name: this.configPath, text: this.configText });
    // A package is built from all of its modules.
    const part = config.package && modules.length > 0 ? config : { modules: [...modules] };
    const guard = (write: () => void): Promise<void> =>
      withConfigLock(this.configPath, () => {
        const outdated = this.findOutdated();
        if (outdated) fail({ code: "bad-file", message: `${outdated} keeps changing, so nothing is written` });
        write();
      });
    return generateAfter({ files, config: part, guard }, { config: this.configPath, onProgress });
  }
}
