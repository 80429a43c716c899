import { BUDGETS } from "../../compiler/automata/budgets.js";
import { buildDfa } from "../../compiler/automata/deterministic.js";
import { Unsuited } from "../../compiler/automata/nfa.js";
import { measureInOrder } from "../../compiler/order/order.js";
import { sequence, type Term } from "../../compiler/terms/terms.js";
import type { Choice, Rule } from "../../grammar/model.js";
import { reachesCount } from "../languages.js";
import { type Abstraction, abstractGrammar } from "../symbols.js";
import { choicesIn, type Finding, type LintContext } from "./lint.js";

/** Alternatives whose every match is also a match of one that is preferred. */
export function deadAlternative({ grammar, measures, rules }: LintContext): Finding[] {
  const choices = rules.flatMap((rule) => choicesIn(rule.body).map((choice) => ({ rule, choice })));
  const findWinners = winnerFinder(
    abstractGrammar(grammar, ({ id }) => (measures.cycleOf(id) ? id : undefined)),
    choices,
  );
  // Coarser, for choices that are too large with their rules spelled out.
  const findWinnersOfNames = winnerFinder(
    abstractGrammar(grammar, ({ id }) => id),
    choices,
  );
  return choices.flatMap(({ rule, choice }, place) => {
    const winners = findWinners(place) ?? findWinnersOfNames(place);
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
      hint: "other alternatives match all that it does, and are preferred; move it before them, or remove it",
    };
  });
}

/** With a tag at the end of each alternative, the accepting states say which ones can win. */
function winnerFinder(
  { measures, abstract }: Abstraction,
  choices: readonly { rule: Rule; choice: Choice }[],
): (place: number) => Set<number> | undefined {
  const subjects = choices.map(({ rule, choice }) => {
    const items = choice.items.map((item, tag) => sequence([abstract(item), { kind: "tag", tag }]));
    return { rule, body: { kind: "choice", items } satisfies Term };
  });
  const ordered = measureInOrder(measures.productions, subjects);
  return (place) => {
    const { body } = ordered.productions[measures.productions.length + place]!;
    if (reachesCount(ordered, body)) return undefined;
    const dfa = buildDfa(ordered, body, "derive", BUDGETS.part);
    return dfa instanceof Unsuited
      ? undefined
      : new Set(dfa.flatMap(({ end }) => end?.action?.histories[0]?.tags ?? []));
  };
}
