/** A project's copies of the catalog's files: making them, and bringing them up to date. */
import { isDeepStrictEqual } from "node:util";
import type { Source } from "../../grammar/syntax/source.js";
import { correctedRfcs, correctionsFor, formatFor } from "../../project/catalog/catalog.js";
import {
  checksumOf,
  LOCK_PATH,
  type Lock,
  type LockedFormat,
  lockFile,
  parseLock,
} from "../../project/catalog/lock.js";
import { withChanges } from "../../project/catalog/merge.js";
import { tidy } from "../../project/drafts.js";
import type { ModuleConfig } from "../../project/schema.js";
import type { Project } from "./project.js";

/** What is newer in one of the catalog's entries than in a module. Its parts may depend on one another. */
export interface Update {
  /** The module's `out`. */
  readonly module: string;
  /** The entry's folder in the catalog. */
  readonly entry: string;
  readonly files: readonly Source[];
  /** The paths of those among them that the user has edited. */
  readonly edited: readonly string[];
  /** Present if a format's settings are newer. */
  readonly format?: LockedFormat;
}

export class Copies {
  private readonly project: Project;
  private readonly lock: Lock;

  constructor(project: Project) {
    this.project = project;
    this.lock = parseLock(project.has(LOCK_PATH) ? project.read(LOCK_PATH) : undefined);
  }

  /** Leaves a file that is there already as it is. */
  create(source: Source): void {
    if (!this.project.has(source.name)) this.write(source);
  }

  /** Copies a format's files and gives its module. One that the project has keeps its settings, but for `isStrict`. */
  async addFormat(name: string, earlier: ModuleConfig, isStrict: boolean): Promise<ModuleConfig> {
    const { module, files } = await formatFor(name, earlier.out, isStrict);
    for (const file of files) this.create(file);
    const locked = this.formatOf(earlier);
    if (!locked || !this.project.modules.includes(earlier)) {
      this.lockFormat({ name, strict: isStrict, module });
      return withChanges(earlier, {}, module);
    }
    const before = (await formatFor(name, earlier.out, locked.strict)).module;
    this.lockFormat({ name, strict: isStrict, module: withChanges(locked.module, before, module) });
    return withChanges(earlier, before, module);
  }

  async findUpdates(module: ModuleConfig): Promise<Update[]> {
    const compare = (entry: string, offered: readonly Source[]): Update => {
      const files = offered.filter((file) => this.isNewer(file));
      const edited = files.filter((file) => this.isEdited(file)).map(({ name }) => name);
      return { module: module.out, entry, files, edited };
    };
    const updates = correctedRfcs().flatMap((rfc) => {
      const corrections = correctionsFor(`RFC${rfc}`)!;
      return module.patches?.map(tidy).includes(corrections.name) ? compare(`rfc${rfc}`, [corrections]) : [];
    });
    const locked = this.formatOf(module);
    if (locked) {
      const offered = await formatFor(locked.name, locked.module.out, locked.strict);
      const isSame = isDeepStrictEqual(offered.module, locked.module);
      const format = { ...locked, module: offered.module };
      updates.push({ ...compare(locked.name, offered.files), ...(!isSame && { format }) });
    }
    return updates.filter(({ files, format }) => files.length > 0 || format);
  }

  /** Gives the module with its newer settings, beside those that the user has changed. */
  take({ files, format }: Update, module: ModuleConfig): ModuleConfig {
    for (const file of files) this.write(file);
    if (!format) return module;
    const merged = withChanges(module, this.formatOf(module)!.module, format.module);
    this.lockFormat(format);
    return merged;
  }

  /** A file that the lock does not list is the user's own. */
  private isNewer({ name, text }: Source): boolean {
    const copied = this.lock.files[name];
    return copied === undefined ? !this.project.has(name) : copied !== checksumOf(text);
  }

  private isEdited({ name, text }: Source): boolean {
    const own = this.project.verbatim(name);
    return own !== undefined && ![this.lock.files[name], checksumOf(text)].includes(checksumOf(own));
  }

  private formatOf({ out }: ModuleConfig): LockedFormat | undefined {
    return this.lock.formats.find(({ module }) => tidy(module.out) === tidy(out));
  }

  private write(source: Source): void {
    this.project.write(source);
    this.lock.files[source.name] = checksumOf(source.text);
    this.project.write(lockFile(this.lock));
  }

  private lockFormat(format: LockedFormat): void {
    const earlier = this.formatOf(format.module);
    if (isDeepStrictEqual(earlier, format)) return;
    this.lock.formats = [...this.lock.formats.filter((other) => other !== earlier), format];
    this.project.write(lockFile(this.lock));
  }
}
