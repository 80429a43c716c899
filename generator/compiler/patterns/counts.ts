// Writes what comes several times in a row once, with a count: `x\.x\.x\.x` is `(?:x\.){3}x`, and `x(?:xx?)?` is `x{1,3}`.

import { type Algebra, partsOf, type Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";
import type { Writer } from "./write.js";

/** Longer turns are rare, and looking for them takes time. */
const MOST_ITEMS_IN_TURN = 12;

export function withCounts(algebra: Algebra, write: Writer, whole: Regular): Regular {
  const known = new Map<Regular, Regular>();

  /** The longest run of items from `start` that are all turns of one thing, if a count makes it shorter. */
  const countAt = (items: readonly Regular[], start: number): { counted: Regular; end: number } | undefined => {
    const first = items[start]!;
    const lengths = Array.from({ length: Math.min(MOST_ITEMS_IN_TURN, items.length - start) }, (_, index) => index + 1);
    const turns = lengths.map((length) => items.slice(start, start + length));
    for (const turn of first.kind === "repeat" ? [algebra.itemsOf(first.item), ...turns] : turns) {
      if (turn.some((item) => item.hasTags)) continue;
      let [min, max, end, pieces] = [0, 0, start, 0];
      for (; end < items.length; pieces++) {
        const next = items[end]!;
        if (turn.every((item, index) => item === items[end + index]))
          [min, max, end] = [min + 1, max + 1, end + turn.length];
        else if (next.kind === "repeat" && isSame(algebra.itemsOf(next.item), turn))
          [min, max, end] = [min + next.min, max + next.max, end + 1];
        else break;
      }
      if (pieces < 2) continue;
      const counted = algebra.repeat(min, max, algebra.sequence(turn));
      if (min < max || write([counted]).length < write(items.slice(start, end)).length) return { counted, end };
    }
    return undefined;
  };

  const count = (original: Regular): Regular =>
    obtain(known, original, () => {
      const expr = algebra.mapParts(original, count);
      if (expr.kind === "repeat" && expr.max === 1 && expr.item.kind === "repeat" && expr.item.min === 1) {
        return algebra.repeat(0, expr.item.max, expr.item.item);
      }
      if (expr.kind !== "sequence") return expr;
      const items: Regular[] = [];
      for (let at = 0; at < expr.items.length; ) {
        const { counted, end } = countAt(expr.items, at) ?? { counted: expr.items[at]!, end: at + 1 };
        items.push(counted);
        at = end;
      }
      return algebra.sequence(items);
    });
  return count(whole);
}

const isSame = (a: readonly Regular[], b: readonly Regular[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** RE2 refuses a count above this, and counts within one another whose product is. */
const MOST_TURNS_IN_RE2 = 1000;

/** Cuts large counts into several in a row. */
export function withCountsForRe2(algebra: Algebra, whole: Regular): Regular {
  const turnsOf = (expr: Regular): number =>
    expr.kind === "repeat" ? Math.max(1, expr.max === Infinity ? expr.min : expr.max) : 1;
  const products = new Map<Regular, number>();
  const productOf = (expr: Regular): number =>
    obtain(products, expr, () => turnsOf(expr) * Math.max(1, ...partsOf(expr).map(productOf)));

  const cut = (original: Regular): Regular => {
    if (productOf(original) <= MOST_TURNS_IN_RE2) return original;
    const expr = algebra.mapParts(original, cut);
    if (expr.kind !== "repeat") return expr;
    const most = Math.floor(MOST_TURNS_IN_RE2 / productOf(expr.item));
    const pieces: Regular[] = [];
    let { min, max } = expr;
    for (; (max === Infinity ? min : max) > most; [min, max] = [Math.max(0, min - most), max - most]) {
      pieces.push(algebra.repeat(Math.min(min, most), most, expr.item));
    }
    return algebra.sequence([...pieces, algebra.repeat(min, max, expr.item)]);
  };
  return cut(whole);
}
