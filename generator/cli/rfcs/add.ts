import { relative } from "node:path";
import { readOnce } from "../../grammar/load.js";
import { tidy } from "../../project/drafts.js";
import { canGenerate } from "../../project/pending.js";
import { assertModulePath } from "../../project/plan.js";
import { gapsPatch } from "../../project/rfcs/gaps.js";
import { type Resolution, resolveRfc } from "../../project/rfcs/resolve.js";
import { Shelf, savedPath } from "../../project/rfcs/shelf.js";
import type { ModuleConfig } from "../../project/schema.js";
import { append } from "../../support/maps.js";
import { type Diagnostic, fail } from "../../syntax/diagnostic.js";
import { outputFor } from "../init.js";
import { Project } from "./project.js";
import { openPublisher } from "./publisher.js";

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
  readonly gapsFile: string | undefined;
  /** Warnings and notes. Errors are thrown, and then no file has changed. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Saves an RFC with what it needs, lists it in the config, and generates its module. */
export async function add(options: AddOptions): Promise<AddReport> {
  const { rfc, rules = [], onProgress } = options;
  if (!Number.isSafeInteger(rfc) || rfc < 1 || rfc > 999_999)
    fail({ code: "usage", message: `there is no RFC ${rfc}` });
  const id = `RFC${rfc}`;
  const project = new Project(options.config);
  const listed = findModule(project, id, options.out);
  const sections = [...new Set([...(listed.sections ?? []), ...(options.sections ?? [])])];
  const earlier = sections.length > 0 ? { ...listed, sections } : listed;
  const publisher = openPublisher(options.from, onProgress);
  const shelf = new Shelf(async (number, path) =>
    project.has(path) ? project.read(path) : publisher.rfc(number, path),
  );
  for (const path of earlier.imports ?? []) shelf.keep(await readOnce(project.read(path)));
  const main = await shelf.require(rfc, publisher.name);
  const feed = await publisher.feed();

  onProgress?.(`Following the citations of RFC ${rfc}`);
  const gapsFile = savedPath(id, "-gaps.abnf");
  const patches = [...new Set([...(earlier.patches ?? []), ...(project.has(gapsFile) ? [gapsFile] : [])])];
  const resolution = await resolveRfc({
    input: {
      ...earlier,
      grammar: main.source,
      imports: earlier.imports?.map((path) => project.read(path)),
      patches: patches.map((path) => project.read(path)),
    },
    rules: [...(earlier.rules ?? []), ...(earlier.pending ?? []), ...rules],
    takesDefaults: rules.length === 0,
    shelf,
    feed: feed ?? new Map(),
  });

  const { grammar, starts, ready, gaps, corrections } = resolution;
  for (const source of [grammar.source, ...grammar.imports, ...corrections.map(({ patch }) => patch.source)])
    project.create(source);
  if (gaps.length > 0) {
    const before = project.has(gapsFile) ? project.read(gapsFile).text : undefined;
    const text = gapsPatch(gaps, before);
    if (text !== before) project.write({ name: gapsFile, text });
  }
  const generated = ready.map(({ name }) => name);
  const pending = starts.filter((rule) => !ready.includes(rule)).map(({ name }) => name);
  const module = describeModule(earlier, {
    imports: grammar.imports.map(({ name }) => name),
    patches: [...corrections.map(({ patch }) => patch.source.name), ...patches, ...(gaps.length > 0 ? [gapsFile] : [])],
    generated,
    pending,
  });
  project.setModule(module);
  const isReady = canGenerate(grammar, module);
  const report = await project.commit(isReady ? [module] : [], onProgress);

  const noFeed = {
    severity: "warning",
    code: "no-feed",
    message: `${publisher.name} has no errata.json, so no erratum is applied`,
  } as const;
  return {
    module,
    changed: report.changed,
    generated: isReady ? generated : [],
    pending,
    imports: namesByLender(resolution),
    errata: corrections
      .filter(({ obstacle }) => !obstacle)
      .map(({ erratum: { rfc, id, rules } }) => ({ rfc, id, rules })),
    gaps: gaps.map(({ name, problem }) => ({ name, problem })),
    gapsFile: gaps.length > 0 ? project.locate(gapsFile) : undefined,
    diagnostics: [
      ...(feed ? [] : [noFeed]),
      ...resolution.diagnostics,
      ...report.diagnostics.filter(({ code }) => code !== "weak-import" && code !== "pending-rule"),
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

const includes = (names: readonly string[], name: string): boolean =>
  names.some((other) => other.toLowerCase() === name.toLowerCase());

function describeModule(
  earlier: ModuleConfig,
  found: Record<"imports" | "patches" | "generated" | "pending", string[]>,
): ModuleConfig {
  const isNew = (name: string): boolean => !includes([...(earlier.rules ?? []), ...(earlier.pending ?? [])], name);
  // A module's only rule has no others to stand aside for.
  const isAlone = found.generated.length === 0 && found.pending.length === 1;
  const lists = {
    imports: found.imports,
    patches: [...new Set(found.patches)],
    rules: [...(earlier.rules ?? []), ...(isAlone ? found.pending : found.generated).filter(isNew)],
    pending: [...(earlier.pending ?? []), ...(isAlone ? [] : found.pending).filter(isNew)],
  };
  return { ...earlier, ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)) };
}

function namesByLender({ loans }: Resolution): AddReport["imports"] {
  const names = new Map<string, string[]>();
  for (const { name, origin } of loans) {
    if (origin?.lenders.length === 1) append(names, origin.lenders[0]!.id!, name);
  }
  return [...names].map(([rfc, all]) => ({ rfc, names: [...new Set(all)] }));
}
