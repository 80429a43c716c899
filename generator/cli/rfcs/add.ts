import { relative } from "node:path";
import type { GrammarFile } from "../../grammar/file.js";
import { readOnce } from "../../grammar/load.js";
import type { Rule } from "../../grammar/model.js";
import { findRule } from "../../grammar/select.js";
import { tidy } from "../../project/drafts.js";
import { extended } from "../../project/edit-config.js";
import { canGenerate } from "../../project/pending.js";
import { assertModulePath } from "../../project/plan.js";
import { notApplied } from "../../project/rfcs/corrections.js";
import { whyCutOff } from "../../project/rfcs/cut-off.js";
import { lintStarts } from "../../project/rfcs/findings.js";
import { type Gap, gapsPatch } from "../../project/rfcs/gaps.js";
import { type Resolution, resolveRfc } from "../../project/rfcs/resolve.js";
import { Shelf, savedPath } from "../../project/rfcs/shelf.js";
import type { ModuleConfig } from "../../project/schema.js";
import { append } from "../../support/maps.js";
import { type Diagnostic, fail } from "../../syntax/diagnostic.js";
import type { Source } from "../../syntax/source.js";
import { outputFor } from "../init.js";
import { changeProject, type Project } from "./project.js";
import { openPublisher, type Publisher } from "./publisher.js";

export interface AddOptions {
  readonly rfc: number;
  /** By default, each rule of the RFC that no other uses. */
  readonly rules?: readonly string[] | undefined;
  /** Takes the RFC's rules from these sections, such as "5.6" or "A". */
  readonly sections?: readonly string[] | undefined;
  /** The module to write. The default is `generated/rfcN.ts`, under `src/` if there is one. */
  readonly out?: string | undefined;
  /** A URL or a folder. The default is that of `ABNF2TS_FROM` in the environment, or else the RFC Editor. */
  readonly from?: string | undefined;
  /** The path of the config file to change or write. */
  readonly config?: string | undefined;
  readonly onProgress?: ((doing: string) => void) | undefined;
}

export interface AddReport {
  /** As the config now has it. */
  readonly module: ModuleConfig;
  /** The files written, by their paths from the working directory. */
  readonly changed: readonly string[];
  /** The start rules that the module has, and those that wait for a gap to be filled. */
  readonly generated: readonly string[];
  readonly pending: readonly string[];
  /** For each RFC that is imported, the names taken from it. */
  readonly imports: readonly { readonly rfc: string; readonly names: readonly string[] }[];
  /** The errata newly applied. */
  readonly errata: readonly { readonly rfc: string; readonly id: number; readonly rules: readonly string[] }[];
  /** The rules to write in `gapsFile`. */
  readonly gaps: readonly { readonly name: string; readonly problem: Diagnostic }[];
  /** The rules that can give one input's fields in two ways. They are generated, and `gapsFile` can settle them. */
  readonly ambiguities: AddReport["gaps"];
  readonly gapsFile: string | undefined;
  /** Warnings and notes. Errors are thrown, and then no file has changed. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Saves an RFC with what it needs, lists it in the config, and generates its module. */
export async function add(options: AddOptions): Promise<AddReport> {
  const { rfc, from, config, onProgress } = options;
  if (!/^[1-9]\d{0,5}$/.test(String(rfc))) fail({ code: "usage", message: `there is no RFC ${rfc}` });
  const publisher = openPublisher(from, onProgress);
  return changeProject(config, (project) => addTo(project, publisher, options));
}

async function addTo(project: Project, publisher: Publisher, options: AddOptions): Promise<AddReport> {
  const { rfc, rules = [], onProgress } = options;
  const gapsFile = savedPath(`RFC${rfc}`, "-gaps.abnf");
  const earlier = extended(findModule(project, `RFC${rfc}`, options.out), {
    sections: options.sections ?? [],
    patches: project.has(gapsFile) ? [gapsFile] : [],
  });
  const readAll = (paths: readonly string[] = []): Source[] => paths.map((path) => project.read(path));

  const shelf = new Shelf(
    async (number, path) => (project.has(path) ? project.read(path) : publisher.rfc(number, path)),
    publisher.successors,
  );
  for (const source of readAll(earlier.imports)) shelf.keep(await readOnce(source));
  const main = await shelf.require(rfc, publisher.name);
  if (options.sections) await assertKeepsRules(earlier, main);
  const feed = await publisher.feed();

  onProgress?.(`Following the citations of RFC ${rfc}`);
  const resolution = await resolveRfc({
    input: { ...earlier, grammar: main.source, imports: readAll(earlier.imports), patches: readAll(earlier.patches) },
    rules: [...startsOf(earlier), ...rules],
    takesDefaults: rules.length === 0,
    shelf,
    feed: feed ?? new Map(),
  });

  onProgress?.(`Checking RFC ${rfc}`);
  const { ambiguities, others } = await lintStarts(resolution.grammar, resolution.ready);

  const module = stage(project, earlier, resolution, gapsFile, [...resolution.gaps, ...ambiguities]);
  const applied = resolution.corrections.filter((correction) => !correction.obstacle && !project.whyTaken(correction));
  const doubts = doubtsAboutOwnFiles(project, resolution);
  const isReady = canGenerate(resolution.grammar, module);
  const { changed, diagnostics } = await project.commit(isReady ? [module] : [], onProgress);
  return {
    module,
    changed,
    generated: isReady ? namesOf(resolution.ready) : [],
    pending: namesOf(resolution.waiting),
    imports: namesByLender(resolution),
    errata: applied.map(({ erratum: { rfc, id, rules } }) => ({ rfc, id, rules })),
    gaps: resolution.gaps.map(({ name, problem }) => ({ name, problem })),
    gapsFile: resolution.gaps.length + ambiguities.length > 0 ? project.locate(gapsFile) : undefined,
    ambiguities: ambiguities.map(({ name, problem }) => ({ name, problem })),
    diagnostics: [
      ...(feed ? [] : [withoutFeed(publisher.name)]),
      ...doubts,
      ...resolution.diagnostics,
      // The resolution tells more of these.
      ...diagnostics.filter(({ code }) => code !== "weak-import" && code !== "pending-rule"),
      ...others,
    ],
  };
}

/** The module that the config has for this RFC, or else a new one with no rules yet. */
function findModule(project: Project, id: string, outPath: string | undefined): ModuleConfig {
  const grammar = savedPath(id, ".txt");
  const isOurs = (module: ModuleConfig): boolean => tidy(module.grammar) === grammar;
  const out =
    outPath === undefined
      ? (project.modules.find(isOurs)?.out ?? outputFor(grammar, project.locate(".")))
      : tidy(relative(project.locate("."), outPath));
  assertModulePath(out);
  const earlier = project.modules.find((module) => tidy(module.out) === tidy(out));
  if (earlier && !isOurs(earlier)) {
    fail({
      code: "usage",
      message: `${out} is already generated from ${earlier.grammar}`,
      hint: "choose another with --out",
    });
  }
  return earlier ?? { grammar, out };
}

/** A section that is newly chosen may lack rules that the module already lists. */
async function assertKeepsRules(module: ModuleConfig, whole: GrammarFile): Promise<void> {
  const part = await readOnce(whole.source, module.sections);
  const isIn = ({ rules }: GrammarFile, name: string): boolean => rules.has(name);
  const lost = startsOf(module).find((name) => isIn(whole, name) && !isIn(part, name));
  if (lost === undefined || part.failures.length > 0) return;
  const hint = "give that section a module of its own with --out, or take this one out of the config";
  fail({ code: "usage", message: `${module.out} has the rule "${lost}", which is from another section`, hint });
}

/** Puts the new files and the module into the project, and gives the module. */
function stage(
  project: Project,
  earlier: ModuleConfig,
  resolution: Resolution,
  gapsFile: string,
  gaps: readonly Gap[],
): ModuleConfig {
  const { grammar, ready, waiting, corrections, readings } = resolution;
  const patches = [...corrections.map(({ patch }) => patch.source), ...readings.map(({ patch }) => patch)];
  for (const source of [grammar.source, ...grammar.imports, ...patches]) project.create(source);
  if (gaps.length > 0) {
    const before = project.verbatim(gapsFile);
    const text = gapsPatch(gaps, before);
    if (text !== before) project.write({ name: gapsFile, text });
  }
  const listed = new Set(startsOf(earlier).map((name) => findRule(grammar, name)));
  const unlisted = (rules: readonly Rule[]): string[] => namesOf(rules.filter((rule) => !listed.has(rule)));
  // A module's only rule has no others to stand aside for.
  const isAlone = ready.length === 0 && waiting.length === 1;
  const module = extended(earlier, {
    imports: namesOf(grammar.imports),
    patches: [...namesOf(patches), ...(gaps.length > 0 ? [gapsFile] : [])],
    rules: unlisted(isAlone ? waiting : ready),
    pending: isAlone ? [] : unlisted(waiting),
  });
  project.setModule(module);
  return module;
}

/** Files that were already there are used as they are, also where they are not what their names say. */
function doubtsAboutOwnFiles(project: Project, { grammar, corrections }: Resolution): Diagnostic[] {
  const cutOff = [grammar.source, ...grammar.imports].flatMap(({ name, text }): Diagnostic[] => {
    const number = /rfc(\d+)\.txt$/.exec(name)?.[1];
    const reason = number && project.has(name) && whyCutOff(Number(number), text);
    const hint = 'unless you shortened it yourself, delete it and run "abnf2ts add" again';
    return reason ? [{ severity: "warning", code: "cut-off", message: `${name} is cut off: ${reason}`, hint }] : [];
  });
  const displaced = corrections.flatMap((correction) => {
    const reason = !correction.obstacle && project.whyTaken(correction);
    return reason ? [notApplied(correction.erratum, reason)] : [];
  });
  return [...cutOff, ...displaced];
}

const startsOf = ({ rules = [], pending = [] }: ModuleConfig): string[] => [...rules, ...pending];

const namesOf = (named: readonly { name: string }[]): string[] => named.map(({ name }) => name);

function withoutFeed(place: string): Diagnostic {
  return { severity: "warning", code: "no-feed", message: `${place} has no errata.json, so no erratum is applied` };
}

function namesByLender({ loans }: Resolution): AddReport["imports"] {
  const names = new Map<string, string[]>();
  for (const { name, origin } of loans) {
    if (origin?.lenders.length === 1) append(names, origin.lenders[0]!.id!, name);
  }
  return [...names].map(([rfc, all]) => ({ rfc, names: [...new Set(all)] }));
}
