/** Holds a module against the errata feed. */
import { diffGrammars, type GrammarDiff } from "../../analysis/diff/diff.js";
import { type GrammarInput, loadGrammar } from "../../grammar/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, diagnosticsFor, findRule, isUsable, reachableRules, startRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../syntax/diagnostic.js";
import { type Correction, type Feed, findCorrections, setAside, touches } from "./corrections.js";

export interface Finding extends Correction {
  /** What it does to the rules that it rewrites and to the start rules. Nothing if it cannot be applied. */
  readonly effect: GrammarDiff | undefined;
}

export interface Review {
  readonly findings: readonly Finding[];
  readonly warnings: readonly Diagnostic[];
  /** The module's grammar once they are applied. */
  readonly grammar: Grammar;
}

/** The verified errata that the module lacks and that change a rule in use. Each is judged after those before it. */
export async function reviewErrata(input: GrammarInput, startNames: readonly string[], feed: Feed): Promise<Review> {
  let before = await loadGrammar(input);
  assertUsable(before, []);
  const names = startRules(before, startNames).map(({ name }) => name);
  const startsIn = (grammar: Grammar): Rule[] => names.map((name) => findRule(grammar, name));
  const findings: Finding[] = [];
  const warnings: Diagnostic[] = [];
  const documents = [input.grammar, ...(input.imports ?? [])];
  for (const grammar of documents) {
    const imports = documents.filter((other) => other !== grammar);
    const sections = grammar === input.grammar ? input.sections : undefined;
    const found = await findCorrections({ grammar, imports, sections, patches: input.patches }, feed);
    warnings.push(...found.warnings);
    for (const correction of found.corrections) {
      const inUse = reachableRules(before, startsIn(before));
      if (!touches(correction, inUse)) continue;
      const after = await loadGrammar({ ...input, patches: [...before.patches, correction.patch.source] });
      const usable = startsIn(before)
        .filter((rule) => isUsable(before, rule))
        .map(({ name }) => name);
      const errors = diagnosticsFor(
        after,
        usable.map((name) => findRule(after, name)),
      ).filter(({ severity }) => severity === "error");
      if (correction.obstacle || errors[0]) {
        findings.push({
          ...(errors[0] ? await setAside(correction, errors[0].message) : correction),
          effect: undefined,
        });
        continue;
      }
      const effect = compare(before, after, [...correction.erratum.rules, ...usable]);
      const isIdle =
        effect.rules.length > 0 && effect.types.length === 0 && effect.rules.every(({ verdict }) => verdict === "same");
      if (isIdle) continue;
      findings.push({ ...correction, effect });
      before = after;
    }
  }
  return { findings, warnings, grammar: before };
}

/** Compares those of the names that select one sound rule on each side. */
function compare(before: Grammar, after: Grammar, names: readonly string[]): GrammarDiff {
  const rules = [...new Set(names)].filter((name) =>
    [before, after].every(
      (grammar) => grammar.names.get(name.toLowerCase())?.length === 1 && isUsable(grammar, findRule(grammar, name)),
    ),
  );
  return rules.length > 0 ? diffGrammars(before, after, { rules }) : { rules: [], types: [] };
}
