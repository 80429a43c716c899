/** Completes a module with the RFCs and patches that it needs, and puts them into the project. */
import { readOnce } from "../../documents/load.js";
import type { Rule } from "../../grammar/model.js";
import { findRule } from "../../grammar/select.js";
import type { Source } from "../../grammar/syntax/source.js";
import { extended } from "../../project/edit-config.js";
import type { Request, Resolution } from "../../project/rfcs/resolve.js";
import { resolveRfc } from "../../project/rfcs/resolve.js";
import { Shelf } from "../../project/rfcs/shelf.js";
import type { ModuleConfig } from "../../project/schema.js";
import type { Copies } from "./copies.js";
import type { Project } from "./project.js";
import type { Publisher } from "./publisher.js";

export const startsOf = ({ rules = [], pending = [] }: ModuleConfig): string[] => [...rules, ...pending];

export const namesOf = (named: readonly { name: string }[]): string[] => named.map(({ name }) => name);

/** The project's own copy of an RFC comes before the publisher's. */
export async function openShelf(project: Project, publisher: Publisher, module: ModuleConfig): Promise<Shelf> {
  const shelf = new Shelf(
    async (number, path) => (project.has(path) ? project.read(path) : publisher.rfc(number, path)),
    publisher.successors,
  );
  for (const path of module.imports ?? []) shelf.keep(await readOnce(project.read(path)));
  return shelf;
}

/** `request.rules` are start rules beside the module's own. */
export function resolveModule(
  project: Project,
  module: ModuleConfig,
  grammar: Source,
  request: Omit<Request, "input">,
): Promise<Resolution> {
  const readAll = (paths: readonly string[] = []): Source[] => paths.map((path) => project.read(path));
  const input = { ...module, grammar, imports: readAll(module.imports), patches: readAll(module.patches) };
  return resolveRfc({ ...request, input, rules: [...startsOf(module), ...request.rules] });
}

/** Saves the files that are new, and gives the module that names them. */
export function stage(project: Project, copies: Copies, earlier: ModuleConfig, resolution: Resolution): ModuleConfig {
  const { grammar, ready, waiting, amendments, corrections, readings } = resolution;
  const [errata, read] = [amendments.map(({ patch }) => patch.source), readings.map(({ patch }) => patch)];
  for (const source of [grammar.source, ...grammar.imports, ...errata, ...read]) project.create(source);
  for (const source of corrections) copies.create(source);
  const listed = new Set(startsOf(earlier).map((name) => findRule(grammar, name)));
  const unlisted = (rules: readonly Rule[]): string[] => namesOf(rules.filter((rule) => !listed.has(rule)));
  // A module's only rule has no others to stand aside for.
  const isAlone = ready.length === 0 && waiting.length === 1;
  return extended(earlier, {
    imports: namesOf(grammar.imports),
    patches: namesOf([...errata, ...corrections, ...read]),
    rules: unlisted(isAlone ? waiting : ready),
    pending: isAlone ? [] : unlisted(waiting),
  });
}
