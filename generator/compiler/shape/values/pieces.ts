// A rule's text without regard to how the grammar divides it into rules and parentheses.

import { sizeOf } from "../../../grammar/charset.js";
import type { Expr } from "../../../grammar/model.js";
import type { Traits } from "../traits.js";

/** What a reference or `1*1x` stands for. A recursive rule is not looked into. */
function meaningOf({ grammar, measures }: Traits, expr: Expr): Expr | undefined {
  if (expr.kind === "reference") return measures.cycleOf(expr.rule) ? undefined : grammar.rules[expr.rule]!.body;
  if (expr.kind === "repeat") return expr.min === 1 && expr.max === 1 ? expr.item : undefined;
  return expr.kind !== "literal" && expr.items.length === 1 ? expr.items[0] : undefined;
}

/** Its alternatives that can match. */
export function optionsOf(traits: Traits, expr: Expr): Expr[] {
  const options = new Set([expr]);
  const within = (one: Expr) => meaningOf(traits, one) ?? (one.kind === "choice" ? one.items : undefined);
  for (const option of options) for (const inner of [within(option) ?? []].flat()) options.add(inner);
  return [...options].filter((option) => !within(option) && traits.measures.shortest(option) < Infinity);
}

/** A longer sequence is not taken apart, which keeps rules that double at each level cheap. */
const MOST_PIECES = 200;

/** What it has in a row. Each character of a literal is a piece. */
export function piecesOf(traits: Traits, expr: Expr): Expr[] {
  const pieces: Expr[] = [];
  const pending = [expr];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const meaning = meaningOf(traits, next);
    const { span } = next;
    if (meaning) pending.push(meaning);
    else if (next.kind === "sequence" && pieces.length < MOST_PIECES) pending.push(...next.items.toReversed());
    else if (next.kind === "literal")
      pieces.push(...next.chars.map((set): Expr => ({ kind: "literal", chars: [set], span })));
    else pieces.push(next);
  }
  return pieces;
}

/** The character of ASCII punctuation that a piece always is, or else "". */
export function punctuationOf({ measures }: Traits, piece: Expr | undefined): string {
  const set = piece && measures.oneOf(piece);
  const char = set && sizeOf(set) === 1 && set[0]![0] < 0x80 ? String.fromCharCode(set[0]![0]) : "";
  return /[!-/:-@[-`{-~]/.test(char) ? char : "";
}
