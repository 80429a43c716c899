// Which rules need CRLF line ends. The try-it box cannot tell that from how far an attempt gets: in RFC 5322 a header may
// hold a bare LF, so a whole mail with LF reads as the start of its first header, and is wrong only at its very end.

import { has } from "../../grammar/charset.js";
import type { CharSet, Expr, Grammar, Rule } from "../../grammar/model.js";

const LF = 0x0a;
const CR = 0x0d;

/** The most that an expression can match. Each says more than the one before. */
const NOTHING = 0;
const ONE_LINE = 1;
const SEVERAL_LINES = 2;

/** Tells whether a rule matches text with an LF in it, but none that has no CR. */
export function findCrlfRules(grammar: Grammar): (rule: Rule) => boolean {
  const withCr = findLines(grammar, (set) => set.length > 0);
  const withoutCr = findLines(grammar, (set) => set.some(([first, last]) => first !== CR || last !== CR));
  return ({ id }) => withCr[id] === SEVERAL_LINES && withoutCr[id] !== SEVERAL_LINES;
}

/** By id, the most that each rule can match with the sets that are allowed. */
function findLines({ rules }: Grammar, isAllowed: (set: CharSet) => boolean): number[] {
  const found = rules.map(() => NOTHING);
  const best = (items: readonly number[], least: number): number => items.reduce((a, b) => Math.max(a, b), least);
  const inTurn = (items: readonly number[]): number => (items.includes(NOTHING) ? NOTHING : best(items, ONE_LINE));
  const ofSet = (set: CharSet): number => (has(set, LF) ? SEVERAL_LINES : isAllowed(set) ? ONE_LINE : NOTHING);

  function linesOf(expr: Expr): number {
    switch (expr.kind) {
      case "literal":
        return inTurn(expr.chars.map(ofSet));
      case "sequence":
        return inTurn(expr.items.map(linesOf));
      case "choice":
        return best(expr.items.map(linesOf), NOTHING);
      case "repeat":
        return Math.max(expr.min === 0 ? ONE_LINE : NOTHING, expr.max > 0 ? linesOf(expr.item) : NOTHING);
      case "reference":
        return found[expr.rule]!;
    }
  }

  // Grammars mostly define a rule after its users, so going backwards takes few rounds.
  const backwards = [...rules].reverse();
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const { id, body } of backwards) {
      const lines = linesOf(body);
      hasChanged ||= lines !== found[id];
      found[id] = lines;
    }
  }
  return found;
}
