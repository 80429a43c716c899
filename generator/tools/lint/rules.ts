import { BUDGETS, NO_OPTIMIZING } from "../../compiler/automata/budgets.js";
import { compile } from "../../compiler/compile/compile.js";
import { findEncodings } from "../../compiler/compile/encoding.js";
import type { Settings } from "../../compiler/compile/program.js";
import { type EngineSummary, summarize } from "../../compiler/compile/summary.js";
import { measure } from "../../compiler/terms/measure.js";
import { plainProductions, reference, referencesIn } from "../../compiler/terms/terms.js";
import { loadGrammar } from "../../documents/load.js";
import type { Rule } from "../../grammar/model.js";
import { findRule, ownRules, reachableRules, rootRules } from "../../grammar/select.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import { compareLanguages, regularLanguage, textOf } from "../languages.js";
import type { Finding, LintContext } from "./lint.js";

/** Reports the causes: rules that fail only because they use such a rule are left out. */
export function matchesNothing({ rules, measures }: Pick<LintContext, "rules" | "measures">): Finding[] {
  const isEmpty = (id: number): boolean => measures.shortest(reference(id)) === Infinity;
  return rules
    .filter(({ id, body }) => isEmpty(id) && (measures.cycleOf(id) || ![...referencesIn(body)].some(isEmpty)))
    .map(({ id, name, span }) => ({
      message: `rule "${name}" can match nothing`,
      span,
      hint: measures.cycleOf(id)
        ? "give its recursion an alternative that ends it"
        : "all of its values are excluded, or beyond what the input can hold",
    }));
}

export function unreachable({ grammar, starts }: LintContext): Finding[] {
  if (!starts.length) return [];
  const reached = new Set(reachableRules(grammar, starts));
  return ownRules(grammar)
    .filter((rule) => !reached.has(rule))
    .map(({ name, span }) => ({ message: `no start rule reaches "${name}"`, span }));
}

export async function coreRedefined({ grammar, rules, measures }: LintContext): Promise<Finding[]> {
  const redefined = rules.filter(({ name }) => isCoreName(name));
  if (!redefined.length) return [];
  const core = await loadGrammar({
    grammar: { name: "core", text: `all = ${redefined.map(({ name }) => name).join(" ")}` },
  });
  const coreMeasures = measure(plainProductions(core));
  const encodings = findEncodings(grammar, redefined, {});
  return redefined.flatMap((rule) => {
    const { id, name, span } = rule;
    const difference = compareLanguages(
      regularLanguage(coreMeasures, reference(findRule(core, name).id)),
      regularLanguage(measures, reference(id), encodings.get(rule)),
    );
    const { gained, lost } = difference ?? {};
    const codes = gained ?? lost;
    if (difference && !codes) return [];
    const example = codes ? `: it ${gained ? "also matches" : "does not match"} ${JSON.stringify(textOf(codes))}` : "";
    return {
      message: `"${name}" is not the core rule of that name${example}`,
      span,
      hint: "rename it, so that readers are not misled",
    };
  });
}

export function slowEngine({ grammar, measures, starts, rules }: LintContext): Finding[] {
  const roots = (starts.length ? starts : rootRules(grammar)).filter((rule) => rules.includes(rule));
  if (!roots.length) return [];
  // Only the choice of engine matters here, so no time goes to making one quicker.
  const budgets = { ...BUDGETS, ...NO_OPTIMIZING };
  const findSlow = (settings: Settings): EngineSummary[] =>
    summarize(compile(grammar, { ...settings, budgets })).filter(({ engine }) => engine === "general");

  /** Goes down from a slow rule for as long as a rule within it is slow on its own, at the same job. */
  const findCulprit = (rule: Rule, summary: EngineSummary): { rule: Rule; reason: string | undefined } => {
    const named = reachableRules(grammar, [rule]).find(({ name }) => summary.reason?.includes(`"${name}"`));
    if (named) return { rule: named, reason: summary.reason!.replace(`"${named.name}"`, "it") };
    const cycle = measures.cycleOf(rule.id);
    for (const id of referencesIn(rule.body)) {
      if (measures.oneOf(reference(id)) || (cycle && measures.cycleOf(id) === cycle)) continue;
      const inner = grammar.rules[id]!;
      const [slow] = findSlow(summary.job === "is" ? { recognizers: [inner] } : { rules: [inner] });
      if (slow) return findCulprit(inner, slow);
    }
    return { rule, reason: summary.reason };
  };

  const slow = findSlow({ rules: roots });
  return roots.flatMap((root) => {
    const first = slow.find(({ rule }) => rule === root.name);
    if (!first) return [];
    const { rule, reason } = findCulprit(root, first);
    const job = first.job === "is" ? "" : " to parse";
    const cause = rule === root ? "" : `, because of "${rule.name}"`;
    return {
      message: `rule "${root.name}" needs the general engine${job}${cause}: ${reason}`,
      span: rule.span,
      hint: "it stays exact, but its module is larger, and input unlike any before is slower",
    };
  });
}
