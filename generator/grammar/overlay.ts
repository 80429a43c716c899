/** Lays `=/` and patches over the rules that they name, in whichever file those are. */
import type { Definition } from "../syntax/tree.js";
import { namesInExceptions } from "./except-prose.js";
import type { GrammarFile } from "./file.js";
import { borrowed, distinct, entriesIn, follow, lookUp } from "./lookup.js";
import { borrowing } from "./prose.js";
import type { Entry, Scope, Scopes } from "./scope.js";
import { ambiguousImport, missingBase } from "./unresolved.js";

/** Adds each `=/` of a file to its rule. An imported rule changes for the import's own rules too. */
export function applyIncrements(scopes: Scopes, scope: Scope): void {
  for (const [key, { base, increments }] of scope.file.rules) {
    const [first] = increments;
    if (!first) continue;
    const found = lookUp(scopes, scope, key);
    let entry = found[0];
    if (!entry || found.length > 1) {
      const problem = entry ? ambiguousImport(first.name, first.span, found) : missingBase(first);
      entry = { name: first.name, home: scope, parts: [], problems: [problem], notes: [] };
    } else if (entry.home === scopes.core) {
      // Other files still expect the core rule as it is.
      entry = { ...entry, home: scope, parts: [...entry.parts] };
    }
    const role = base && !borrowing(base) ? "definition" : "extension";
    for (const definition of increments) entry.parts.push({ definition, scope, role });
    scope.entries.set(key, entry);
  }
}

/** Gives the rules that the patch adds. */
export function applyPatch(scopes: Scopes, patch: GrammarFile): Entry[] {
  const changes = [...patch.rules].map(([key, rule]) => {
    const first = rule.base ?? rule.increments[0]!;
    return { ...rule, key, first, targets: targetsOf(scopes, first) };
  });
  // New rules are written in the terms of the file that their patch amends.
  const amended = new Set(changes.flatMap(({ targets }) => targets.map(({ home }) => home)));
  const context = (amended.size === 1 && scopes.imports.find((scope) => amended.has(scope))) || scopes.main;

  const added: Entry[] = [];
  for (const { key, first, targets, base, increments, problems, notes } of changes) {
    const isNew = targets.length === 0;
    if (isNew) {
      const rivals = lookUp(scopes, scopes.main, key);
      const problem = rivals.length > 1 ? ambiguousImport(first.name, first.span, rivals) : missingBase(first);
      targets.push({ name: first.name, home: context, parts: [], problems: [problem], notes: [] });
      added.push(targets[0]!);
    }
    for (const entry of targets) {
      if (isNew || (base && borrowed(entry))) scopes.supplied.set(key, entry);
      const scope = entry.home === scopes.core ? scopes.main : entry.home;
      if (base && !isNew && namesInExceptions(base).includes(key)) {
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
  const key = definition.name.toLowerCase();
  const local = scopes.main.entries.get(key) ?? scopes.supplied.get(key);
  // A patch that borrows the rule from elsewhere redirects the name, and leaves the lender alone.
  if (borrowing(definition)) return local ? [local] : [];
  const near = local ?? scopes.core.entries.get(key);
  const own = near ? [follow(scopes, near)] : [];
  const imported = entriesIn(scopes, scopes.imports, key);
  // The spelling is all that can tell a patch of URI's `host` from one of HTTP's `Host`.
  const spelledSo = ({ name }: Entry): boolean => name === definition.name;
  const choices = [near && spelledSo(near) ? own : [], imported.filter(spelledSo), own, imported];
  const targets = choices.find((entries) => entries.length > 0) ?? [];
  return distinct(targets).length > 1 ? [] : targets;
}
