/**
 * ABNF's names ignore case, but some documents tell two rules apart by it. RFC 2616 defines both `trailer` and `Trailer`,
 * and its `Host = "Host" ":" host` cannot mean to hold itself. For such a name, and only there, the spelling counts.
 */

import { type Definition, type Term, termsOf } from "../../grammar/syntax/tree.js";
import { append } from "../../support/maps.js";
import type { KeyOf } from "./by-name.js";
import { areEquivalent } from "./equivalence.js";
import { restates } from "./preferences.js";

/** The key of a name is its lower case, unless the document tells its spellings apart. */
export function keysOf(definitions: readonly Definition[]): KeyOf {
  const byName = new Map<string, Definition[]>();
  const users = new Map<string, Definition[]>();
  const spellings = new Map<string, Set<string>>();
  for (const definition of definitions) append(byName, definition.name.toLowerCase(), definition);
  for (const [key, all] of byName) spellings.set(key, new Set(all.map(({ name }) => name)));
  for (const definition of definitions) {
    for (const term of termsOf(definition.body)) {
      if (term.kind !== "name") continue;
      append(users, term.name.toLowerCase(), definition);
      spellings.get(term.name.toLowerCase())?.add(term.name);
    }
  }

  /** Whether every match of a rule would hold another, under a spelling that the rule is not defined in. */
  function holdsItself(key: string): boolean {
    const holders = new Set([key]);
    const isHeld = (name: string): boolean =>
      holders.has(name.toLowerCase()) && !byName.get(key)!.some((own) => own.name === name);
    const alwaysHolds = (name: string): boolean => byName.get(name)!.every(({ body }) => needs(body, isHeld));
    for (const held of holders) {
      for (const { name } of users.get(held) ?? [])
        if (alwaysHolds(name.toLowerCase())) holders.add(name.toLowerCase());
    }
    return alwaysHolds(key);
  }

  const apart = new Map(
    [...spellings].filter(([key, all]) => all.size > 1 && (areDifferentRules(byName.get(key)!) || holdsItself(key))),
  );
  return (name) => {
    const known = apart.get(name.toLowerCase());
    if (!known) return name.toLowerCase();
    // A spelling that the document never has means the first that it defines.
    return known.has(name) ? name : [...known][0]!;
  };
}

function areDifferentRules(definitions: readonly Definition[]): boolean {
  const [first, ...others] = definitions.filter(({ incremental }) => !incremental);
  return others.some(
    (other) => other.name !== first!.name && !areEquivalent(first!, other) && !restates(other, first!),
  );
}

/** Whether a term cannot match without one of some names. */
function needs(term: Term, isNeeded: (name: string) => boolean): boolean {
  if (term.kind === "name") return isNeeded(term.name);
  if (term.kind === "sequence") return term.items.some((item) => needs(item, isNeeded));
  if (term.kind === "choice") return term.items.every((item) => needs(item, isNeeded));
  return "item" in term && term.min > 0 && needs(term.item, isNeeded);
}

/** What in ABNF text is a name, after all that only looks like one. */
const NAME_OR_OTHER = /"[^"\n]*"|<[^>]*>|;.*|%[\w.-]+|[a-z][\w-]*/gi;

/** Renames the spellings that a document tells apart from lower case, since any other reader of its ABNF would not. */
export function withNamesakesRenamed(abnf: string, keys: Iterable<string>): string {
  const words = new Set(abnf.match(NAME_OR_OTHER));
  const taken = new Set([...words].map((word) => word.toLowerCase()));
  const renamed = new Map<string, string>();
  for (const key of keys) {
    if (key === key.toLowerCase() || !words.has(key)) continue;
    let number = 2;
    while (taken.has(`${key.toLowerCase()}-${number}`)) number++;
    taken.add(`${key.toLowerCase()}-${number}`);
    renamed.set(key, `${key}-${number}`);
  }
  const notes = [...renamed].map(
    ([old, name]) => `; Note: "${name}" is printed as "${old}", which ABNF cannot tell from its namesake.\n\n`,
  );
  return notes.join("") + abnf.replace(NAME_OR_OTHER, (word) => renamed.get(word) ?? word);
}
