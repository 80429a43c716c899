import type { GrammarDiff } from "../../analysis/diff/diff.js";
import { extended } from "../../project/edit-config.js";
import { canGenerate, startRulesOf } from "../../project/pending.js";
import { reviewErrata } from "../../project/rfcs/review.js";
import type { ModuleConfig } from "../../project/schema.js";
import { type Diagnostic, fail } from "../../syntax/diagnostic.js";
import { changeProject, type Project } from "./project.js";
import { openPublisher, type Publisher } from "./publisher.js";

export interface CheckErrataOptions {
  /** A URL or a folder that has `errata.json`. The default is as for `add`. */
  readonly from?: string | undefined;
  readonly config?: string | undefined;
  /** Saves a patch for each erratum found, lists it in the config, and generates again. */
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
  /** Why it cannot be applied. Its patch is then saved as comments, to be mended by hand, unless a file is in its place. */
  readonly obstacle: string | undefined;
}

export interface ErrataReport {
  readonly errata: readonly MissingErratum[];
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
  const amended: ModuleConfig[] = [];
  for (const module of project.modules) {
    onProgress?.(`Checking ${module.grammar}`);
    const review = await reviewErrata(project.inputOf(module), startRulesOf(module), feed);
    for (const warning of review.warnings) warnings.set(warning.message, warning);
    for (const finding of review.findings) {
      const { erratum, effect } = finding;
      const obstacle = project.whyTaken(finding) ?? finding.obstacle;
      errata.push({ module: module.out, rfc: erratum.rfc, id: erratum.id, rules: erratum.rules, effect, obstacle });
    }
    const added = review.findings.filter((finding) => !project.whyTaken(finding)).map(({ patch }) => patch.source);
    if (!apply || added.length === 0) continue;
    for (const patch of added) project.create(patch);
    const changed = extended(module, { patches: added.map(({ name }) => name) });
    project.setModule(changed);
    if (canGenerate(review.grammar, changed)) amended.push(changed);
  }
  const { changed = [] } = apply && errata.length > 0 ? await project.commit(amended, onProgress) : {};
  return { errata, changed, diagnostics: [...warnings.values()] };
}
