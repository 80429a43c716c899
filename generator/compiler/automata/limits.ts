// A table has a column for each class of characters, so its size is the number of classes times that of its states.

import type { CharSet, Grammar, Rule } from "../../grammar/model.js";
import { reachableRules } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { type Measures, measure } from "../terms/measure.js";
import { children, plainProductions, type Term } from "../terms/terms.js";
import type { Network } from "./network.js";
import { setsReadBy } from "./nfa.js";
import { partition } from "./partition.js";

/** Real grammars have fewer than 200. */
const MOST_CLASSES = 1000;

/** At four bytes each, in the generated module's memory. */
const MOST_NETWORK_CELLS = 50_000_000;

function setsIn(measures: Measures, term: Term): readonly CharSet[] {
  const set = measures.oneOf(term);
  if (set) return [set];
  return term.kind === "literal" ? term.chars : children(term).flatMap((child) => setsIn(measures, child));
}

export function assertAlphabetFits(grammar: Grammar, starts: readonly Rule[]): void {
  const measures = measure(
    plainProductions(grammar),
    starts.map(({ id }) => id),
  );
  const rules = reachableRules(grammar, starts).filter(({ body }) => !measures.oneOf(body));
  const { count } = partition(rules.flatMap(({ body }) => setsIn(measures, body)));
  if (count <= MOST_CLASSES) return;
  fail({
    code: "limit",
    message: `the grammar tells ${count} kinds of character apart; the limit is ${MOST_CLASSES}`,
    span: starts[0]!.span,
    hint: "match a range of characters, and look the text up in your own code",
  });
}

export function assertNetworkFits({ nodes }: Network, start: Rule): void {
  const cells = nodes.length * partition(setsReadBy(nodes)).count;
  if (cells <= MOST_NETWORK_CELLS) return;
  fail({
    code: "limit",
    message: `the tables would have ${cells} cells; the limit is ${MOST_NETWORK_CELLS}`,
    span: start.span,
    hint: "generate fewer rules in one module",
  });
}
