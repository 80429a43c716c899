import type { Definition } from "../../grammar/syntax/tree.js";
import { append, obtain } from "../../support/maps.js";
import { firstOf } from "../definitions/duplicates.js";
import { areEquivalent } from "../definitions/equivalence.js";
import { coreFile, type GrammarFile } from "../definitions/file.js";
import { borrowing } from "../definitions/prose.js";
import { namesIn } from "../definitions/sections.js";

const disagreementsByFile = new WeakMap<GrammarFile, WeakMap<GrammarFile, ReadonlySet<string>>>();

/** Whether two files define a name alike, and so too every rule that it leads to. */
export function agreeOn(name: string, a: GrammarFile, b: GrammarFile): boolean {
  const withA = obtain(disagreementsByFile, a, () => new WeakMap());
  return !obtain(withA, b, () => disagreements(a, b)).has(keyInBoth(name, a, b));
}

const keyInBoth = (name: string, a: GrammarFile, b: GrammarFile): string =>
  `${a.rules.keyOf(name)} ${b.rules.keyOf(name)}`;

function disagreements(a: GrammarFile, b: GrammarFile): Set<string> {
  const differing = new Set<string>();
  const users = new Map<string, string[]>();
  for (const name of new Set([...a.rules.values(), ...b.rules.values()].map((rule) => firstOf(rule).name))) {
    const [first, second] = [definitionsIn(a, name), definitionsIn(b, name)];
    // A file that lacks a rule takes it from the other.
    if (!first || !second) continue;
    if (first.length !== second.length || first.some((definition, i) => !areEquivalent(definition, second[i]!))) {
      differing.add(keyInBoth(name, a, b));
    }
    for (const used of first.flatMap(namesIn)) append(users, keyInBoth(used, a, b), keyInBoth(name, a, b));
  }
  for (const name of differing) for (const user of users.get(name) ?? []) differing.add(user);
  return differing;
}

function definitionsIn(file: GrammarFile, name: string): Definition[] | undefined {
  const { base, increments = [] } = file.rules.get(name) ?? {};
  const defined = base && !borrowing(base) ? base : coreFile().rules.get(name)?.base;
  return defined && [defined, ...increments];
}
