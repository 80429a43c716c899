import { intersection, overlaps } from "../../grammar/charset.js";
import { type Algebra, partsOf, type Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";
import { decodeAutomaton } from "../automata/utf8.js";
import { dfaOf, expressionOf } from "./automaton.js";
import type { Either } from "./factor.js";
import { UnsureGroups } from "./linear.js";

/**
 * From an expression over bytes, the one over the characters whose UTF-8 it matches. A place where no continuation byte
 * can come next lies between characters, so what stands on each side of it is decoded alone.
 */
export function decodeExpression(algebra: Algebra, either: Either, whole: Regular): Regular {
  const known = new Map<Regular, Regular>();
  const canContinue = (expr: Regular): boolean => algebra.moves(expr).some(({ set }) => overlaps(set, [[0x80, 0xbf]]));
  const byDfa = (expr: Regular): Regular => {
    if (expr.hasTags) throw new UnsureGroups(expr);
    return expressionOf(algebra, either, decodeAutomaton(dfaOf(algebra, expr)));
  };

  const decode = (expr: Regular): Regular =>
    obtain(known, expr, () => {
      if (expr.kind === "literal")
        return algebra.sequence(expr.chars.map((set) => algebra.oneOf(intersection(set, [[0, 0x7f]]))));
      if (expr.kind === "repeat" && expr.max > 1 && canContinue(expr.item)) return byDfa(expr);
      if (expr.kind !== "sequence") return algebra.mapParts(expr, decode);
      const runs: Regular[][] = [];
      for (const [index, item] of partsOf(expr).entries()) {
        if (index > 0 && canContinue(algebra.sequence(expr.items.slice(index)))) runs.at(-1)!.push(item);
        else runs.push([item]);
      }
      return algebra.sequence(
        runs.map((items) => (items.length > 1 ? byDfa(algebra.sequence(items)) : decode(items[0]!))),
      );
    });
  return decode(whole);
}
