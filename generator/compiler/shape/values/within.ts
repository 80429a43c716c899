import type { Grammar, Rule } from "../../../grammar/model.js";
import { reachableRules } from "../../../grammar/select.js";
import { children, type Production, type Term } from "../../terms/terms.js";

/**
 * The rules that only spell part of a string, or of fixed text, somewhere in these tagged bodies. `shown` are the rules
 * whose own results a capture can take.
 */
export function findRulesWithinText(
  grammar: Grammar,
  productions: readonly Production[],
  bodies: readonly Term[],
  shown: ReadonlySet<Rule>,
): Rule[] {
  const visit = (term: Term): Rule[] => {
    // A list that is written by recursion refers to its own tagged copy.
    if (term.kind === "reference") return term.rule < grammar.rules.length ? [grammar.rules[term.rule]!] : [];
    const [open, inner] = term.kind === "sequence" ? term.items : [];
    const takesResult = open?.kind === "tag" && inner?.kind === "reference" && shown.has(productions[inner.rule]!.rule);
    return takesResult ? [] : children(term).flatMap(visit);
  };
  return reachableRules(grammar, bodies.flatMap(visit));
}
