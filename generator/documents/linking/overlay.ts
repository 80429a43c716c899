/** Lays `=/` and patches over the rules that they name, in whichever file those are. */

import { namesInExceptions } from "../../grammar/except-prose.js";
import type { Definition } from "../../grammar/syntax/tree.js";
import { restatesCoreRule } from "../citations/core-rivals.js";
import { firstOf } from "../definitions/duplicates.js";
import type { GrammarFile } from "../definitions/file.js";
import { borrowing } from "../definitions/prose.js";
import { borrowed, distinct, entriesIn, follow, lookUp } from "./lookup.js";
import type { Entry, Part, Scope, Scopes } from "./scope.js";
import { ambiguousImport, missingBase } from "./unresolved.js";

/** Adds each `=/` of a file to its rule. An imported rule changes for the import's own rules too. */
export function applyIncrements(scopes: Scopes, scope: Scope): void {
  const extended = new Set([scope]);
  const onCoreRules: Part[] = [];
  for (const { base, increments } of scope.file.rules.values()) {
    const [first] = increments;
    if (!first) continue;
    const role = base && !borrowing(base) ? "definition" : "extension";
    const parts = increments.map((definition): Part => ({ definition, scope, role }));
    const found = lookUp(scopes, scope, first.name);
    let entry = found[0];
    if (!entry || found.length > 1) {
      const problem = entry ? ambiguousImport(first.name, first.span, found) : missingBase(first);
      entry = { name: first.name, home: scope, parts: [], problems: [problem], notes: [] };
    } else if (entry.home === scopes.core) {
      onCoreRules.push(...parts);
      continue;
    }
    entry.parts.push(...parts);
    scope.entries.set(first.name, entry);
    extended.add(entry.home);
  }
  // The main file speaks for the whole grammar, and an import only for the files that it extends.
  for (const part of onCoreRules) {
    if (scope === scopes.main) extendEverywhere(scopes, part);
    else for (const home of extended) extendWithin(scopes, home, part);
  }
}

function extendEverywhere({ main, imports, core }: Scopes, part: Part): void {
  const { name } = part.definition;
  main.entries.set(name, core.entries.get(name)!);
  const entries = new Set([core, ...imports].flatMap((scope) => scope.entries.get(name) ?? []));
  for (const entry of entries) if (isCoreRule(entry)) entry.parts.push(part);
}

/** The file gets a copy of the core rule, since others still expect it as it is. */
function extendWithin(scopes: Scopes, home: Scope, part: Part): void {
  const { name } = part.definition;
  const [entry] = lookUp(scopes, home, name);
  if (!entry || !isCoreRule(entry)) return;
  if (entry.home === scopes.core) home.entries.set(name, { ...entry, home, parts: [...entry.parts, part] });
  else entry.parts.push(part);
}

/** The core rule itself, or a file's copy of it. */
const isCoreRule = ({ parts }: Entry): boolean => parts[0] !== undefined && restatesCoreRule(parts[0].definition);

/** Gives the rules that the patch adds. */
export function applyPatch(scopes: Scopes, patch: GrammarFile): Entry[] {
  const changes = [...patch.rules.values()].map((rule) => {
    const first = firstOf(rule);
    return { ...rule, first, targets: targetsOf(scopes, first) };
  });
  // New rules are written in the terms of the file that their patch amends.
  const amended = new Set(changes.flatMap(({ targets }) => targets.map(({ home }) => home)));
  const context = (amended.size === 1 && scopes.imports.find((scope) => amended.has(scope))) || scopes.main;

  const added: Entry[] = [];
  for (const { first, targets, base, increments, problems, notes } of changes) {
    const isNew = targets.length === 0;
    if (isNew) {
      const rivals = lookUp(scopes, scopes.main, first.name);
      const problem = rivals.length > 1 ? ambiguousImport(first.name, first.span, rivals) : missingBase(first);
      targets.push({ name: first.name, home: context, parts: [], problems: [problem], notes: [] });
      added.push(targets[0]!);
    }
    for (const entry of targets) {
      if (isNew || (base && borrowed(entry))) scopes.supplied.set(first.name, entry);
      const scope = entry.home === scopes.core ? scopes.main : entry.home;
      if (base && !isNew && namesInExceptions(base).some((name) => patch.rules.get(name)?.base === base)) {
        entry.parts = [{ definition: base, scope, role: "patch", former: entry.parts }];
        entry.problems = [...entry.problems, ...problems];
      } else if (base) {
        // An erratum to one document does not undo what another adds to it.
        const extensions = entry.parts.filter(({ role }) => role === "extension");
        entry.parts = [{ definition: base, scope, role: "patch" }, ...extensions];
        entry.problems = problems;
        entry.notes = notes;
      }
      for (const definition of increments) entry.parts.push({ definition, scope, role: "patch" });
    }
  }
  return added;
}

/** The rule that a patch's definition names: the main file's, or else every import's copy of it. */
function targetsOf(scopes: Scopes, definition: Definition): Entry[] {
  const { name } = definition;
  const local = scopes.main.entries.get(name) ?? scopes.supplied.get(name);
  // A patch that borrows the rule from elsewhere redirects the name, and leaves the lender alone.
  if (borrowing(definition)) return local ? [local] : [];
  const near = local ?? scopes.core.entries.get(name);
  const own = near ? [follow(scopes, near)] : [];
  const imported = entriesIn(scopes, scopes.imports, name);
  // The spelling is all that can tell a patch of URI's `host` from one of HTTP's `Host`.
  const spelledSo = (entry: Entry): boolean => entry.name === name;
  const choices = [near && spelledSo(near) ? own : [], imported.filter(spelledSo), own, imported];
  const targets = choices.find((entries) => entries.length > 0) ?? [];
  return distinct(targets).length > 1 ? [] : targets;
}
