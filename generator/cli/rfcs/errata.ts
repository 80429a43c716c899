import { type Diagnostic, fail } from "../../grammar/syntax/diagnostic.js";
import { extended } from "../../project/edit-config.js";
import { canGenerate, startRulesOf } from "../../project/pending.js";
import type { Feed } from "../../project/rfcs/amendments.js";
import { reviewErrata } from "../../project/rfcs/review.js";
import type { ModuleConfig } from "../../project/schema.js";
import type { GrammarDiff } from "../../tools/diff/diff.js";
import { type CaseChange, createCaseComparer, ifBothCompile } from "../cases/compare.js";
import { openWorkspace } from "../workspace.js";
import { Copies } from "./copies.js";
import { changeProject, type Project } from "./project.js";
import { openPublisher, type Publisher } from "./publisher.js";
import { openShelf, resolveModule, stage } from "./stage.js";

export interface CheckErrataOptions {
  /** A URL or a folder that has `errata.json`. The default is as for `add`. */
  readonly from?: string | undefined;
  readonly config?: string | undefined;
  /** Saves a patch for each erratum found, lists it in the config, takes the catalog's updates, and generates again. */
  readonly apply?: boolean | undefined;
  readonly onProgress?: ((doing: string) => void) | undefined;
}

export interface MissingErratum {
  /** The `out` of the module that lacks it. */
  readonly module: string;
  readonly rfc: string;
  readonly id: number;
  readonly rules: readonly string[];
  readonly effect: GrammarDiff | undefined;
  /** Those of the module's cases whose verdict or result it changes. */
  readonly cases: readonly CaseChange[];
  /** Why it cannot be applied. Its patch is then saved as comments, to be mended by hand, unless a file is in its place. */
  readonly obstacle: string | undefined;
}

/** What this release's catalog has newer than a module does. */
export interface CatalogUpdate {
  /** The `out` of the module. */
  readonly module: string;
  /** A folder of the catalog, such as "rfc6265" or "content-type". */
  readonly entry: string;
  /** Paths from the working directory. The config is among them if the module's settings are newer. */
  readonly files: readonly string[];
  /** Those that the user has edited. While there is one, `apply` takes nothing of this entry. */
  readonly edited: readonly string[];
}

export interface ErrataReport {
  readonly errata: readonly MissingErratum[];
  readonly updates: readonly CatalogUpdate[];
  /** The files that `apply` wrote. */
  readonly changed: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Finds the verified errata that change a rule which some module of the config uses, and that it does not apply. */
export async function checkErrata(options: CheckErrataOptions = {}): Promise<ErrataReport> {
  const publisher = openPublisher(options.from, options.onProgress);
  return changeProject(options.config, (project) => checkModules(project, publisher, options));
}

async function checkModules(
  project: Project,
  publisher: Publisher,
  options: CheckErrataOptions,
): Promise<ErrataReport> {
  const { apply, onProgress } = options;
  project.assertExists("name a grammar and a feed");
  const feed = (await publisher.feed()) ?? fail({ code: "no-feed", message: `${publisher.name} has no errata.json` });

  const errata: MissingErratum[] = [];
  const warnings = new Map<string, Diagnostic>();
  const amended = new Map<string, ModuleConfig>();
  for (const module of project.modules) {
    onProgress?.(`Checking ${module.grammar}`);
    const review = await reviewErrata(project.inputOf(module), startRulesOf(module), feed);
    for (const warning of review.warnings) warnings.set(warning.message, warning);
    const hasCasesToRun = module.cases && review.findings.length > 0;
    const compare = hasCasesToRun && createCaseComparer(module, await openWorkspace({ config: project.configPath }));
    for (const finding of review.findings) {
      const { erratum, effect, grammars } = finding;
      const cases = compare && grammars ? ifBothCompile(compare, ...grammars) : [];
      const obstacle = project.whyTaken(finding) ?? finding.obstacle;
      errata.push({
        module: module.out,
        rfc: erratum.rfc,
        id: erratum.id,
        rules: erratum.rules,
        effect,
        cases,
        obstacle,
      });
    }
    const added = review.findings.filter((finding) => !project.whyTaken(finding)).map(({ patch }) => patch.source);
    if (!apply || added.length === 0) continue;
    for (const patch of added) project.create(patch);
    const changed = extended(module, { patches: added.map(({ name }) => name) });
    project.setModule(changed);
    if (canGenerate(review.grammar, changed)) amended.set(changed.out, changed);
  }
  const { updates, updated } = await checkCopies(project, publisher, feed, apply);
  for (const module of updated) amended.set(module.out, module);
  const isChanged = apply && errata.length + updates.length > 0;
  const { changed = [] } = isChanged ? await project.commit([...amended.values()], onProgress) : {};
  return { errata, updates, changed, diagnostics: [...warnings.values()] };
}

/** `updated` has the modules to generate again. */
async function checkCopies(
  project: Project,
  publisher: Publisher,
  feed: Feed,
  apply: boolean | undefined,
): Promise<{ updates: CatalogUpdate[]; updated: ModuleConfig[] }> {
  const copies = new Copies(project);
  // Modules can share a file, so all are looked at before any takes it.
  const found = await Promise.all(project.modules.map((module) => copies.findUpdates(module)));
  const updated: ModuleConfig[] = [];
  for (const [index, earlier] of [...project.modules].entries()) {
    const taken = found[index]!.filter(({ edited }) => apply && edited.length === 0);
    if (taken.length === 0) continue;
    const merged = taken.reduce((module, update) => copies.take(update, module), earlier);
    // A newer file may cite an RFC that the project lacks.
    const shelf = await openShelf(project, publisher, merged);
    const request = { rules: [], takesDefaults: false, asPrinted: false, shelf, feed };
    const resolution = await resolveModule(project, merged, project.read(merged.grammar), request);
    const module = stage(project, copies, merged, resolution);
    project.setModule(module);
    if (canGenerate(resolution.grammar, module)) updated.push(module);
  }
  const updates = found.flat().map(({ module, entry, files, edited, format }) => ({
    module,
    entry,
    files: [...files.map(({ name }) => project.locate(name)), ...(format ? [project.configPath] : [])],
    edited: edited.map((path) => project.locate(path)),
  }));
  return { updates, updated };
}
