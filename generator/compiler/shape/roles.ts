// Decides what each rule gives where no setting says: a string, the result of the rule that it renames, or an object.

import type { Expr, Rule } from "../../grammar/model.js";
import { Graph } from "../../support/graph.js";
import { eachReference } from "../terms/terms.js";
import { classifyRule, findPadding } from "./classify.js";
import { findSpacing } from "./comments.js";
import type { Elements, RuleContext } from "./elements.js";
import { isString } from "./strings.js";
import { rulesIn, type Traits } from "./traits.js";
import { isBareOrQuoted } from "./words.js";

/** What the grammar implies for a rule's result. */
export type Role =
  | { readonly kind: "text" }
  /** It gives whatever the other rule gives. A chain of renamings is cut short. */
  | { readonly kind: "renaming"; readonly of: Rule }
  | { readonly kind: "object"; readonly context: RuleContext; readonly elements: Elements };

const TEXT_ROLE: Role = { kind: "text" };

/**
 * `valued` rules get a field wherever they stand, and `plain` ones are text by a setting. `converted` ones change no role,
 * but a chain of renamings stops at them.
 */
export function findRoles(
  traits: Traits,
  valued: ReadonlySet<Rule>,
  plain: ReadonlySet<Rule>,
  converted: ReadonlySet<Rule>,
): (rule: Rule) => Role {
  const { rules } = traits.grammar;
  const roles = new Map<Rule, Role>();
  const shared: RuleContext = {
    ...traits,
    isValued: (rule) => valued.has(rule),
    isText: (rule) => !valued.has(rule) && roles.get(rule) === TEXT_ROLE,
    isPadding: () => false,
  };
  const isSpacing = findSpacing(shared);

  const roleOf = (rule: Rule): Role => {
    const mayBeText = !traits.holdsValue(rule.body);
    if (plain.has(rule) || (mayBeText && (isSpacing(rule) || isBareOrQuoted(shared, rule.body)))) return TEXT_ROLE;
    const context = { ...shared, isPadding: findPadding(traits, rule) };
    const elements = classifyRule(context, rule);
    const [only, ...others] = elements;
    if (only?.kind === "rule" && !others.length) return renaming(only.rule);
    return mayBeText && isString(context, rule, elements) ? TEXT_ROLE : { kind: "object", context, elements };
  };
  const renaming = (of: Rule): Role => {
    const role = valued.has(of) ? undefined : roles.get(of);
    return role?.kind === "text" || (role?.kind === "renaming" && !converted.has(of)) ? role : { kind: "renaming", of };
  };

  // What an `except` is made from counts as used, since `rulesIn` names it.
  const usedBy = (expr: Expr): number[] => [...eachReference(expr), ...rulesIn(traits, expr).map(({ id }) => id)];
  const decide = new Graph(rules.keys(), (id) => usedBy(rules[id]!.body)).onDemand(({ members }) => {
    for (const id of members) roles.set(rules[id]!, roleOf(rules[id]!));
  });
  return (rule) => {
    decide(rule.id);
    return roles.get(rule)!;
  };
}
