import { ByName } from "../../documents/definitions/by-name.js";
import { definitionsOf, type FileRule, firstOf } from "../../documents/definitions/duplicates.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { isExample } from "../../documents/definitions/preferences.js";
import { borrowing, readProse } from "../../documents/definitions/prose.js";
import { namesIn } from "../../documents/definitions/sections.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import { type Definition, termsOf } from "../../grammar/syntax/tree.js";
import { findComponents, reachable } from "../../support/cycles.js";

/**
 * The rules of a file that no other in it uses, be they defined there or only extended. An example's rules are not what
 * the file is about, and nor is one that is merely restated from elsewhere.
 */
export function defaultStarts(file: GrammarFile): string[] {
  const rules = [...file.rules.values()];
  const indexes = new ByName(
    file.rules.keyOf,
    rules.map((rule, index) => [firstOf(rule).name, index]),
  );
  const uses = rules.map((rule) =>
    definitionsOf(rule)
      .flatMap(localNamesIn)
      .flatMap((name) => indexes.get(name) ?? []),
  );
  const usesOf = (index: number): number[] => uses[index]!;

  const meant = [...rules.keys()].filter((index) => !belongsToExample(rules[index]!));
  const kept = reachable(meant.length > 0 ? meant : rules.keys(), usesOf);
  const components = findComponents(kept, usesOf).map(({ members }) => new Set(members));
  const used = new Set(
    components.flatMap((members) => [...members].flatMap(usesOf).filter((other) => !members.has(other))),
  );
  const sectionOf = (index: number): string | undefined => rules[index] && firstOf(rules[index]).section?.number;

  // Rules that use one another count as their first. Others may use a part of them, as SCIM's PATH does of its FILTER:
  // the first is still a top rule if none of those uses it, and it opens a section of which they are no part.
  const roots = components
    .flatMap((members) => {
      const first = [...members].reduce((a, b) => Math.min(a, b));
      if (![...members].some((member) => used.has(member))) return first;
      if (used.has(first) || sectionOf(first) === sectionOf(first - 1)) return [];
      const users = kept.filter((other) => !members.has(other) && usesOf(other).some((one) => members.has(one)));
      return users.some((user) => sectionOf(user) === sectionOf(first)) ? [] : first;
    })
    .sort((a, b) => a - b)
    .map((index) => rules[index]!);
  const original = roots.filter((rule) => !definitionsOf(rule).every((one) => borrowing(one) || isCoreName(one.name)));
  return (original.length > 0 ? original : roots).map((rule) => firstOf(rule).name);
}

/** A name that is given many meanings, some of them "for example", stands for any rule. */
const belongsToExample = (rule: FileRule): boolean =>
  isExample(firstOf(rule)) || (rule.problems.length > 0 && rule.rivals.some(isExample));

function localNamesIn(definition: Definition): string[] {
  const references = termsOf(definition.body).flatMap((term) => readProse(term, definition) ?? []);
  return [...namesIn(definition), ...references.flatMap(({ name, citation }) => (citation ? [] : name))];
}
