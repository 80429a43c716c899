import { relative } from "node:path";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { readOnce } from "../../documents/load.js";
import { type Diagnostic, DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { stemOf } from "../../grammar/syntax/source.js";
import {
  assertFormat,
  correctedRfcs,
  correctionsFor,
  grammarOfFormat,
  settingsFor,
} from "../../project/catalog/catalog.js";
import { withChanges } from "../../project/catalog/merge.js";
import { tidy } from "../../project/drafts.js";
import { extended } from "../../project/edit-config.js";
import { canGenerate } from "../../project/pending.js";
import { assertModulePath } from "../../project/plan.js";
import { notApplied } from "../../project/rfcs/amendments.js";
import { whyCutOff } from "../../project/rfcs/cut-off.js";
import { explainMismatches, withExamples } from "../../project/rfcs/examples.js";
import { lintStarts } from "../../project/rfcs/findings.js";
import { gapsPatch } from "../../project/rfcs/gaps.js";
import type { Resolution } from "../../project/rfcs/resolve.js";
import { type Shelf, savedPath } from "../../project/rfcs/shelf.js";
import type { ModuleConfig } from "../../project/schema.js";
import { append } from "../../support/maps.js";
import { type Example, findExamples } from "../../tools/examples/examples.js";
import { withoutAccepted } from "../../tools/lint/accept.js";
import { outputFor } from "../init.js";
import { Copies } from "./copies.js";
import { changeProject, type Project } from "./project.js";
import { openPublisher, type Publisher } from "./publisher.js";
import { namesOf, openShelf, resolveModule, stage, startsOf } from "./stage.js";

export interface AddOptions {
  /** What to add: an RFC, one of the catalog's formats, or the path of a draft or any other document. */
  readonly rfc?: number | undefined;
  readonly format?: string | undefined;
  readonly file?: string | undefined;
  /** For an RFC, leaves out the catalog's corrections. */
  readonly asPrinted?: boolean | undefined;
  /** For a format, leaves out the patch that accepts common slips. */
  readonly strict?: boolean | undefined;
  /** By default, those that the catalog lists, or else each rule of the RFC that no other uses. */
  readonly rules?: readonly string[] | undefined;
  /** Takes the RFC's rules from these sections, such as "5.6" or "A". */
  readonly sections?: readonly string[] | undefined;
  /** The module to write. The default is `generated/rfcN.ts` or `generated/NAME.ts`, under `src/` if there is one. */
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
  /** The catalog's corrections that are newly applied, by their paths from the working directory. */
  readonly corrections: readonly string[];
  /** The rules to write in `gapsFile`. */
  readonly gaps: readonly { readonly name: string; readonly problem: Diagnostic }[];
  /** The rules that can give one input's fields in two ways. They are generated, and `gapsFile` can settle them. */
  readonly ambiguities: AddReport["gaps"];
  readonly gapsFile: string | undefined;
  /** How many examples the document prints of the rules that are generated, and a warning for each that does not match. */
  readonly examples: { readonly found: number; readonly mismatches: readonly Diagnostic[] };
  /** Warnings and notes. Errors are thrown, and then no file has changed. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A module before its imports are found. */
interface Opening {
  readonly module: ModuleConfig;
  readonly main: Source;
  readonly shelf: Shelf;
  /** Start rules beside the module's own. Without any, the grammar decides. */
  readonly rules: readonly string[] | undefined;
}

/** Saves an RFC, a format or a document with what it needs, lists it in the config, and generates its module. */
export async function add(options: AddOptions): Promise<AddReport> {
  assertOptionsFit(options);
  const publisher = openPublisher(options.from, options.onProgress);
  return changeProject(options.config, (project) => addTo(project, publisher, options));
}

function assertOptionsFit({ rfc, format, file, asPrinted, strict, sections }: AddOptions): void {
  const refuse = (message: string): never => fail({ code: "usage", message });
  if ([rfc, format, file].filter((one) => one !== undefined).length > 1)
    refuse("give only one of an RFC, a format and a file");
  if (format === undefined) {
    if (file === undefined && !/^[1-9]\d{0,5}$/.test(String(rfc))) refuse(`there is no RFC ${rfc}`);
    if (strict) refuse("--strict is for a format: an RFC's module accepts only what the RFC does");
  } else if (asPrinted || sections) refuse(`--${asPrinted ? "as-printed" : "section"} is for an RFC, not for a format`);
}

async function openRfc(project: Project, publisher: Publisher, options: AddOptions): Promise<Opening> {
  const { rfc, sections, asPrinted } = options;
  const id = `RFC${rfc}`;
  const found = findModule(project, savedPath(id, ".txt"), options.out);
  const { rules, ...settings } = settingsFor(id);
  const isNew = !project.modules.includes(found);
  // The settings go with the corrections, and may name their rules.
  const isCorrected = found.patches?.map(tidy).includes(correctionsFor(id)?.name ?? "");
  const chosen = asPrinted
    ? withChanges(withoutCorrections(found), isCorrected ? settings : {}, {})
    : { ...found, ...(isNew && settings) };
  const module = extended(chosen, { sections: sections ?? [] });
  const shelf = await openShelf(project, publisher, module);
  const main = await shelf.require(rfc!, publisher.name);
  if (sections) await assertKeepsRules(module, main);
  const defaults = asPrinted || module.sections ? undefined : rules;
  return { module, main: main.source, shelf, rules: options.rules?.length ? options.rules : defaults };
}

/** The document stays where it is, since it may still be edited. */
async function openFile(project: Project, publisher: Publisher, options: AddOptions): Promise<Opening> {
  const { file, sections, asPrinted, rules } = options;
  const path = tidy(relative(project.locate("."), file!));
  const main = await readOnce(project.read(path));
  if (main.failures.length > 0) throw new DiagnosticError(main.failures);
  const found = findModule(project, path, options.out);
  const module = extended(asPrinted ? withoutCorrections(found) : found, { sections: sections ?? [] });
  if (sections) await assertKeepsRules(module, main);
  const shelf = await openShelf(project, publisher, module);
  return { module, main: main.source, shelf, rules: rules?.length ? rules : undefined };
}

function withoutCorrections(module: ModuleConfig): ModuleConfig {
  const corrections = correctedRfcs().map((rfc) => correctionsFor(`RFC${rfc}`)!.name);
  const patches = module.patches?.filter((path) => !corrections.includes(tidy(path)));
  return patches ? { ...module, patches } : module;
}

async function openFormat(
  project: Project,
  publisher: Publisher,
  copies: Copies,
  options: AddOptions,
): Promise<Opening> {
  const { format, strict = false, rules = [] } = options;
  assertFormat(format!);
  const module = await copies.addFormat(format!, findModule(project, grammarOfFormat(format!), options.out), strict);
  return { module, main: project.read(module.grammar), shelf: await openShelf(project, publisher, module), rules };
}

async function addTo(project: Project, publisher: Publisher, options: AddOptions): Promise<AddReport> {
  const { rfc, format, file, asPrinted = false, onProgress } = options;
  const copies = new Copies(project);
  const opening = await (format === undefined
    ? (file === undefined ? openRfc : openFile)(project, publisher, options)
    : openFormat(project, publisher, copies, options));
  const { main, shelf, rules } = opening;
  const gapsFile = savedPath(stemOf(main), "-gaps.abnf");
  const earlier = extended(opening.module, { patches: project.has(gapsFile) ? [gapsFile] : [] });
  const feed = await publisher.feed();

  const title = format ?? file ?? `RFC ${rfc}`;
  onProgress?.(`Following the citations of ${title}`);
  const request = { rules: rules ?? [], takesDefaults: !rules, asPrinted, shelf, feed: feed ?? new Map() };
  const resolution = await resolveModule(project, earlier, main, request);

  onProgress?.(`Checking ${title}`);
  // The lints judge a grammar's own fields, and a format's settings replace those.
  const linted = format === undefined ? resolution.ready : [];
  const { ambiguities, others } = await lintStarts(resolution.grammar, linted, earlier);

  // A format has cases of its own.
  const examples = format === undefined ? await findExamples(resolution.grammar, resolution.ready, earlier) : [];

  const open = [...resolution.gaps, ...ambiguities];
  const staged = stage(project, copies, earlier, resolution);
  const module = extended(staged, {
    patches: open.length > 0 ? [gapsFile] : [],
    cases: saveExamples(project, staged, examples),
  });
  if (open.length > 0) {
    const before = project.verbatim(gapsFile);
    const text = gapsPatch(open, before);
    if (text !== before) project.write({ name: gapsFile, text });
  }
  project.setModule(module);
  const applied = resolution.amendments.filter((amendment) => !amendment.obstacle && !project.whyTaken(amendment));
  const doubts = doubtsAboutOwnFiles(project, resolution);
  const isReady = canGenerate(resolution.grammar, module);
  const { changed, diagnostics } = await project.commit(isReady ? [module] : [], onProgress);
  const remarks = [
    ...(feed ? [] : [withoutFeed(publisher.name)]),
    ...doubts,
    ...resolution.diagnostics,
    // The resolution tells more of these.
    ...diagnostics.filter(({ code }) => code !== "weak-import" && code !== "pending-rule"),
    ...others,
  ];
  return {
    module,
    changed,
    generated: isReady ? namesOf(resolution.ready) : [],
    pending: namesOf(resolution.waiting),
    imports: namesByLender(resolution),
    errata: applied.map(({ erratum: { rfc, id, rules } }) => ({ rfc, id, rules })),
    corrections: resolution.corrections.map(({ name }) => project.locate(name)),
    gaps: resolution.gaps.map(({ name, problem }) => ({ name, problem })),
    gapsFile: open.length > 0 ? project.locate(gapsFile) : undefined,
    ambiguities: ambiguities.map(({ name, problem }) => ({ name, problem })),
    examples: { found: examples.length, mismatches: explainMismatches(resolution.grammar, examples, request.feed) },
    diagnostics: withoutAccepted(resolution.grammar, remarks, module.accept).kept,
  };
}

/** Gives the file's path, if any example matches. It is named after the module, since a document may have several. */
function saveExamples(project: Project, { out }: ModuleConfig, examples: readonly Example[]): string[] {
  if (examples.every(({ mismatch }) => mismatch)) return [];
  const name = savedPath(stemOf({ name: out, text: "" }), "-examples.jsonl");
  const before = project.verbatim(name);
  const text = withExamples(examples, { name, text: before ?? "" });
  if (text !== before) project.write({ name, text });
  return [name];
}

/** The module that the config has for this grammar, or else a new one with no rules yet. */
function findModule(project: Project, grammar: string, outPath: string | undefined): ModuleConfig {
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

/** Files that were already there are used as they are, also where they are not what their names say. */
function doubtsAboutOwnFiles(project: Project, { grammar, amendments }: Resolution): Diagnostic[] {
  const cutOff = [grammar.source, ...grammar.imports].flatMap(({ name, text }): Diagnostic[] => {
    const number = /rfc(\d+)\.txt$/.exec(name)?.[1];
    const reason = number && project.has(name) && whyCutOff(Number(number), text);
    const hint = 'unless you shortened it yourself, delete it and run "abnf2ts add" again';
    return reason ? [{ severity: "warning", code: "cut-off", message: `${name} is cut off: ${reason}`, hint }] : [];
  });
  const displaced = amendments.flatMap((amendment) => {
    const reason = !amendment.obstacle && project.whyTaken(amendment);
    return reason ? [notApplied(amendment.erratum, reason)] : [];
  });
  return [...cutOff, ...displaced];
}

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
