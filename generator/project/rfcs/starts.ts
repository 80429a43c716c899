import type { GrammarFile } from "../../grammar/file.js";
import { borrowing, readProse } from "../../grammar/prose.js";
import { namesIn } from "../../grammar/sections.js";
import { findComponents } from "../../support/cycles.js";
import { isCoreName } from "../../syntax/core.js";
import { type Definition, termsOf } from "../../syntax/tree.js";

/**
 * The rules of a file that no other in it uses, be they defined there or only extended. Of rules that only use one
 * another, the first counts. One that is merely restated from elsewhere is not what the file is about.
 */
export function defaultStarts({ rules }: GrammarFile): string[] {
  const keys = [...rules.keys()];
  const indexes = new Map(keys.map((key, index) => [key, index]));
  const definitions = [...rules.values()].map(({ base, increments }) => [...(base ? [base] : []), ...increments]);
  const uses = definitions.map((all) => all.flatMap(localNamesIn).flatMap((name) => indexes.get(name) ?? []));
  const used = new Set<number>();
  const components = findComponents(keys.keys(), (index) => uses[index]!);
  for (const { members } of components) {
    for (const other of members.flatMap((member) => uses[member]!)) if (!members.includes(other)) used.add(other);
  }
  const roots = components
    .flatMap(({ members }) => (members.some((member) => used.has(member)) ? [] : Math.min(...members)))
    .sort((a, b) => a - b)
    .map((index) => definitions[index]!);
  const original = roots.filter((all) => !all.every((one) => borrowing(one) || isCoreName(one.name)));
  return (original.length > 0 ? original : roots).map(([first]) => first!.name);
}

function localNamesIn(definition: Definition): string[] {
  const references = termsOf(definition.body).flatMap((term) => readProse(term, definition) ?? []);
  return [...namesIn(definition), ...references.flatMap(({ name, citation }) => (citation ? [] : name.toLowerCase()))];
}
