/** The config and its files, as `add`, `check` and `errata` read and change them. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { GrammarInput } from "../../grammar/load.js";
import { parseConfig } from "../../project/config.js";
import { tidy } from "../../project/drafts.js";
import { withModule } from "../../project/edit-config.js";
import type { Output } from "../../project/plan.js";
import type { ModuleConfig } from "../../project/schema.js";
import { obtain } from "../../support/maps.js";
import { fail } from "../../syntax/diagnostic.js";
import type { Source } from "../../syntax/source.js";
import { CONFIG_NAME } from "../defaults.js";
import { readSource, readVerbatim } from "../files.js";
import { type GenerateReport, generateAfter, locateFrom } from "../generate.js";
import { findSchema } from "../init.js";

export function startRulesOf({ rules = [], recognizers = [], pending = [] }: ModuleConfig): string[] {
  return [...rules, ...recognizers, ...pending];
}

/** Changes gather in memory, and `commit` writes all of them or none. */
export class Project {
  readonly configPath: string;
  readonly modules: ModuleConfig[];
  private configText: string;
  private readonly sources = new Map<string, Source>();
  private readonly unsaved = new Map<string, string>();

  constructor(configPath: string = CONFIG_NAME) {
    this.configPath = configPath;
    const exists = existsSync(configPath);
    this.configText = exists
      ? readVerbatim(configPath)
      : `${JSON.stringify({ $schema: findSchema(dirname(configPath)), modules: [] }, null, 2)}\n`;
    this.modules = exists ? parseConfig({ name: configPath, text: this.configText }).modules : [];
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
    return existsSync(this.locate(path));
  }

  /** Under the name that the config gives it. */
  read(path: string): Source {
    return obtain(this.sources, path, () => ({ name: path, text: readSource(this.locate(path)).text }));
  }

  inputOf({ grammar, imports = [], patches = [], sections, lists }: ModuleConfig): GrammarInput {
    const readAll = (paths: readonly string[]): Source[] => paths.map((path) => this.read(path));
    return { grammar: this.read(grammar), imports: readAll(imports), patches: readAll(patches), sections, lists };
  }

  /** Leaves a file that is there already as it is, since the user may have changed it. */
  create({ name, text }: Source): void {
    if (!this.has(name)) this.write({ name, text });
  }

  write({ name, text }: Source): void {
    this.unsaved.set(this.locate(name), text);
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
    return generateAfter({ files, config: part }, { config: this.configPath, onProgress });
  }
}
