/** Holds a module against the errata feed. */

import { type GrammarInput, loadGrammar } from "../../documents/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import {
  assertUsable,
  diagnosticsFor,
  findRule,
  isUsable,
  reachableRules,
  rulesUsedBy,
  startRules,
} from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { findComponents } from "../../support/cycles.js";
import { diffGrammars, type GrammarDiff, isUnchanged } from "../../tools/diff/diff.js";
import { type Amendment, eachDocument, type Feed, findAmendments, rulesChangedBy, setAside } from "./amendments.js";

export interface Finding extends Amendment {
  /** What it does to the rules that it rewrites. Nothing if it cannot be applied. */
  readonly effect: GrammarDiff | undefined;
  /** The module's grammar without it and with it, if it can be applied. */
  readonly grammars?: readonly [before: Grammar, after: Grammar];
}

export interface Review {
  readonly findings: readonly Finding[];
  readonly warnings: readonly Diagnostic[];
  /** The module's grammar once they are applied. */
  readonly grammar: Grammar;
}

/** How many start rules an effect is shown on, beside the rewritten ones. */
const STARTS_COMPARED = 3;

/** The verified errata that the module lacks and that change a rule in use. Each is judged after those before it. */
export async function reviewErrata(input: GrammarInput, startNames: readonly string[], feed: Feed): Promise<Review> {
  let grammar = await loadGrammar(input);
  assertUsable(grammar, []);
  const names = startRules(grammar, startNames).map(({ name }) => name);
  const findings: Finding[] = [];
  const warnings: Diagnostic[] = [];
  for (const document of eachDocument(input)) {
    const found = await findAmendments(document, feed);
    warnings.push(...found.warnings);
    for (const amendment of found.amendments) {
      const judged = await judge(amendment, input, grammar, names);
      if (!judged) continue;
      findings.push(judged.finding);
      grammar = judged.grammar;
    }
  }
  return { findings, warnings, grammar };
}

/** Gives nothing for an erratum that makes no difference to the start rules. */
async function judge(
  amendment: Amendment,
  input: GrammarInput,
  before: Grammar,
  names: readonly string[],
): Promise<{ finding: Finding; grammar: Grammar } | undefined> {
  const starts = names.map((name) => findRule(before, name));
  const changed = rulesChangedBy(amendment, reachableRules(before, starts));
  if (changed.length === 0) return undefined;
  if (amendment.obstacle) return { finding: { ...amendment, effect: undefined }, grammar: before };

  const after = await loadGrammar({ ...input, patches: [...before.patches, amendment.patch.source] });
  const usable = starts.filter((rule) => isUsable(before, rule));
  const harm = diagnosticsFor(
    after,
    usable.map(({ name }) => findRule(after, name)),
  ).find(({ severity }) => severity === "error");
  if (harm) return { finding: { ...(await setAside(amendment, harm.message)), effect: undefined }, grammar: before };

  // Comparing a rule with recursion takes a search of seconds, so it is done only for those that are rewritten.
  const shown = usable.filter(
    (rule) =>
      !changed.includes(rule) &&
      !hasRecursion(before, rule) &&
      reachableRules(before, [rule]).some((used) => changed.includes(used)),
  );
  const rewritten = rulesChangedBy(amendment, after.rules);
  const pairs = [
    ...changed.map(
      (old) => [old, rewritten.find(({ name }) => name.toLowerCase() === old.name.toLowerCase())] as const,
    ),
    ...shown.slice(0, STARTS_COMPARED).map((old) => [old, findRule(after, old.name)] as const),
  ];
  const rules = pairs.flatMap(([old, current]) =>
    current && isUsable(before, old) && isUsable(after, current) ? [[old, current] as const] : [],
  );
  const effect = rules.length > 0 ? diffGrammars(before, after, { rules }) : { rules: [], types: [] };
  const isIdle = rules.length === pairs.length && effect.types.length === 0 && effect.rules.every(isUnchanged);
  return isIdle ? undefined : { finding: { ...amendment, effect, grammars: [before, after] }, grammar: after };
}

function hasRecursion({ rules }: Grammar, start: Rule): boolean {
  return findComponents([start.id], (id) => rulesUsedBy(rules[id]!)).some(({ isCycle }) => isCycle);
}
