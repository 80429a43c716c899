import type { Grammar, Rule } from "../grammar/model.js";
import { rulesUsedBy } from "../grammar/select.js";
import { findComponents } from "../support/cycles.js";

/** The rules that reach no error, so that what they match is known. */
export function soundRules({ rules }: Grammar): Set<Rule> {
  const uses = rules.map(rulesUsedBy);
  const unsound = new Set<number>();
  for (const { members } of findComponents(rules.keys(), (id) => uses[id]!)) {
    if (!members.some((id) => rules[id]!.problems.length || uses[id]!.some((used) => unsound.has(used)))) continue;
    for (const id of members) unsound.add(id);
  }
  return new Set(rules.filter(({ id }) => !unsound.has(id)));
}
