// `<N times X>` by its definition: once N has been read, the rest of its sequence has X exactly that many times.

import type { Expr, Sequence } from "../../../generator/grammar/model.js";

interface Cut {
  before: Sequence;
  number: Expr;
  restFor(digits: readonly number[]): Expr;
}

const cuts = new WeakMap<Sequence, Cut | undefined>();

/** A sequence, cut at the first number that a count uses. */
export function cutAtNumber(sequence: Sequence): Cut | undefined {
  if (!cuts.has(sequence)) cuts.set(sequence, findCut(sequence));
  return cuts.get(sequence);
}

function findCut(sequence: Sequence): Cut | undefined {
  const { items } = sequence;
  const open = items.findIndex((item) => item.numberEdge?.edge === "open");
  const close = items.findIndex((item) => item.numberEdge?.edge === "close");
  if (open < 0) return undefined;
  const { number, radix } = items[open].numberEdge;
  const part = (from: number, to?: number) => ({ ...sequence, items: items.slice(from, to) });
  const rests = new Map<number, Expr>();
  const fixed = (expr: Expr, count: number): Expr => {
    if (expr.items) return { ...expr, items: expr.items.map((item) => fixed(item, count)) };
    if (!expr.item) return expr;
    return { ...expr, item: fixed(expr.item, count), ...(expr.times === number && { min: count, max: count }) };
  };
  return {
    before: part(0, open),
    number: part(open + 1, close),
    restFor(digits) {
      const count = Number.parseInt(String.fromCodePoint(...digits), radix) || 0;
      if (!rests.has(count)) rests.set(count, fixed(part(close + 1), count));
      return rests.get(count);
    },
  };
}
