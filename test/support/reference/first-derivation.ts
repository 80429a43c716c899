// The first derivation, by its definition: write each derivation as its decisions in pre-order, and take the least.
// No expression has one derivation whose decisions begin another's, so the least is built from least parts.
// A decision is ranked by its place in the order of preference, which a guard can change at some positions.

import type { Choice, Expr, Grammar, Repeat, Sequence } from "../../../generator/grammar/model.js";
import { type Guard, HOLDS } from "../../../generator/terms/terms.js";
import { cutAtNumber } from "./counts.js";
import type { Ends } from "./ends.js";

export interface Derivation {
  rule: number;
  start: number;
  end: number;
  children: Derivation[];
}

interface Reading {
  /** An alternative's place in its order, or in a repeat one of the three below. */
  decisions: number[];
  nodes: Derivation[];
}

/** Positions to cover exactly, with the rules that are already open over just these positions. */
interface Stretch {
  start: number;
  end: number;
  open: readonly number[];
}

/** An expression, and how many of its items or repeats are done. */
type Rest = [Expr, number];

const EARLY_STOP = 0;
const MORE = 1;
const STOP = 2;

const NOTHING: Reading = { decisions: [], nodes: [] };

const decide = (decision: number, reading: Reading | undefined) =>
  reading && { decisions: [decision, ...reading.decisions], nodes: reading.nodes };

function precedes(a: Reading, b: Reading): boolean {
  const at = a.decisions.findIndex((decision, index) => decision !== b.decisions[index]);
  return a.decisions[at] < b.decisions[at];
}

const narrow = (whole: Stretch, start: number, end: number): Stretch =>
  start === whole.start && end === whole.end ? whole : { start, end, open: [] };

function holds(guard: Guard, rest: readonly number[]): boolean {
  let state: number | undefined = 0;
  for (const value of rest) {
    state = guard[state].edges.find(({ set }) => set.some(([first, last]) => first <= value && value <= last))?.target;
    if (state === undefined || state === HOLDS) return state === HOLDS;
  }
  return guard[state].holdsAtEnd;
}

export function firstDerivation(
  grammar: Grammar,
  rule: number,
  values: readonly number[],
  ends: Ends,
): Derivation | undefined {
  const { length } = values;
  const memo = new Map<Expr, Map<string, Reading | undefined>>();

  /** The first reading of what is left of `expr` after `done` of its items or repeats. */
  function read(expr: Expr, stretch: Stretch, done = 0): Reading | undefined {
    const readings = memo.get(expr) ?? new Map();
    memo.set(expr, readings);
    const key = `${done} ${stretch.start} ${stretch.end} ${stretch.open}`;
    if (!readings.has(key)) readings.set(key, readAfresh(expr, stretch, done));
    return readings.get(key);
  }

  function readAfresh(expr: Expr, stretch: Stretch, done: number): Reading | undefined {
    if (done === 0 && !ends(expr, stretch.start).has(stretch.end)) return undefined;
    switch (expr.kind) {
      case "literal":
        return NOTHING;
      case "sequence":
        return readSequence(expr, stretch, done);
      case "choice":
        return readChoice(expr, stretch);
      case "repeat":
        return readRepeat(expr, stretch, done);
      case "reference":
        return readRule(expr.rule, stretch);
    }
  }

  function readSequence(sequence: Sequence, stretch: Stretch, done: number): Reading | undefined {
    const cut = cutAtNumber(sequence);
    if (cut) {
      if (done === 0) return readSplit(cut.before, stretch.start, () => [sequence, 1], stretch);
      return readSplit(cut.number, stretch.start, (end) => [cut.restFor(values.slice(stretch.start, end)), 0], stretch);
    }
    if (done === sequence.items.length) return stretch.start === stretch.end ? NOTHING : undefined;
    return readSplit(sequence.items[done], stretch.start, () => [sequence, done + 1], stretch);
  }

  function readChoice(choice: Choice, stretch: Stretch): Reading | undefined {
    const order = choice.order ?? choice.items.map((_, item) => ({ item, guards: [] }));
    for (const [place, { item, guards }] of order.entries()) {
      const reading =
        guards.every((guard) => holds(guard, values.slice(stretch.start))) && read(choice.items[item], stretch);
      if (reading) return decide(place, reading);
    }
    return undefined;
  }

  function readRepeat(repeat: Repeat, stretch: Stretch, done: number): Reading | undefined {
    if (done < repeat.min) return readSplit(repeat.item, stretch.start, () => [repeat, done + 1], stretch);
    // A repeat beyond the minimum never matches empty: it stops if and only if nothing is left.
    if (stretch.start === stretch.end) {
      return decide(
        repeat.stopsAt?.some((guard) => holds(guard, values.slice(stretch.start))) ? EARLY_STOP : STOP,
        NOTHING,
      );
    }
    if (done === repeat.max) return undefined;
    // Without an upper bound, the count no longer matters.
    const next = repeat.max === Infinity ? repeat.min + 1 : done + 1;
    return decide(
      MORE,
      readSplit(repeat.item, stretch.start + 1, () => [repeat, next], stretch),
    );
  }

  function readRule(id: number, { start, end, open }: Stretch): Reading | undefined {
    if (open.includes(id)) return undefined;
    const body = read(grammar.rules[id].body, { start, end, open: [...open, id].sort() });
    return body && { decisions: body.decisions, nodes: [{ rule: id, start, end, children: body.nodes }] };
  }

  /** `item`, ending no sooner than `earliest`, and then the rest: the first over every split. */
  function readSplit(
    item: Expr,
    earliest: number,
    restAfter: (end: number) => Rest,
    stretch: Stretch,
  ): Reading | undefined {
    let first: Reading | undefined;
    for (const split of ends(item, stretch.start)) {
      if (split < earliest || split > stretch.end) continue;
      const [parent, done] = restAfter(split);
      const tail = read(parent, narrow(stretch, split, stretch.end), done);
      const head = tail && read(item, narrow(stretch, stretch.start, split));
      if (!head || !tail) continue;
      const both = { decisions: head.decisions.concat(tail.decisions), nodes: head.nodes.concat(tail.nodes) };
      if (!first || precedes(both, first)) first = both;
    }
    return first;
  }

  return readRule(rule, { start: 0, end: length, open: [] })?.nodes[0];
}
