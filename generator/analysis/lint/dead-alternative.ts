import { BUDGETS } from "../../automata/budgets.js";
import { buildDfa } from "../../automata/deterministic.js";
import { Unsuited } from "../../automata/nfa.js";
import type { Choice } from "../../grammar/model.js";
import { sequence, type Term } from "../../terms/terms.js";
import { reachesCount } from "../languages.js";
import { type Abstraction, abstractGrammar } from "../symbols.js";
import { choicesIn, type Finding, type LintContext } from "./lint.js";

/** Alternatives whose every match is also a match of an earlier one, which wins. */
export function deadAlternative({ grammar, measures, rules }: LintContext): Finding[] {
  const abstractions = [
    abstractGrammar(grammar, ({ id }) => (measures.cycleOf(id) ? id : undefined)),
    // Coarser, for choices that are too large with their rules spelled out.
    abstractGrammar(grammar, ({ id }) => id),
  ];
  return rules.flatMap((rule) =>
    choicesIn(rule.body).flatMap((choice) => {
      const winners = findWinners(abstractions[0]!, choice) ?? findWinners(abstractions[1]!, choice);
      const [first, ...others] = choice.items.filter(
        (item, index) => winners && !winners.has(index) && measures.shortest(item) < Infinity,
      );
      if (!first) return [];
      const also = others.length
        ? ` (nor ${others.length > 1 ? `are ${others.length} later ones` : "is a later one"})`
        : "";
      return {
        message: `in rule "${rule.name}", this alternative is never chosen${also}`,
        span: first.span,
        hint: "earlier alternatives match all that it does; move it before them, or remove it",
      };
    }),
  );
}

/** With a tag at the end of each alternative, the accepting states say which ones can win. */
function findWinners({ measures, abstract }: Abstraction, choice: Choice): Set<number> | undefined {
  const tagged: Term = {
    kind: "choice",
    items: choice.items.map((item, tag) => sequence([abstract(item), { kind: "tag", tag }])),
  };
  if (reachesCount(measures, tagged)) return undefined;
  const dfa = buildDfa(measures, tagged, "derive", BUDGETS.token);
  return dfa instanceof Unsuited ? undefined : new Set(dfa.flatMap(({ end }) => end?.action?.histories[0]?.tags ?? []));
}
