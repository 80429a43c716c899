// Where an expression can end, given where it starts: RFC 5234 read as equations over sets of positions.
// Recursion is solved by starting from empty sets and evaluating again until none grows.

import type { CharSet, Expr, Grammar, Repeat, Sequence } from "../../../generator/grammar/model.js";
import { cutAtNumber } from "./counts.js";

type Positions = ReadonlySet<number>;

export type Ends = (expr: Expr, start: number) => Positions;

const NONE: Positions = new Set();

const has = (set: CharSet, value: number) => set.some(([first, last]) => first <= value && value <= last);

const hasSomeCharacter = (set: CharSet) => set.some(([first]) => first <= 0x10ffff);

const equal = (a: Positions, b: Positions) => a.size === b.size && [...a].every((position) => b.has(position));

function union<T>(items: Iterable<T>, positionsOf: (item: T) => Iterable<number>): Positions {
  const all = new Set<number>();
  for (const item of items) for (const position of positionsOf(item)) all.add(position);
  return all;
}

/** With `openEnded`, the last position stands for any continuation: every character matches there and stays there. */
export function endsIn(grammar: Grammar, values: readonly number[], openEnded = false): Ends {
  const known = new Map<number, Positions>();
  const settled = new Set<number>();
  const visited = new Set<number>();
  let grew = false;

  function after(expr: Expr, starts: Positions): Positions {
    if (starts.size === 0) return NONE;
    switch (expr.kind) {
      case "literal":
        return expr.chars.reduce((ends, set) => union(ends, (at) => afterCharacter(set, at)), starts);
      case "sequence":
        return afterSequence(expr, starts);
      case "choice":
        return union(expr.items, (item) => after(item, starts));
      case "repeat":
        return afterRepeat(expr, starts);
      case "reference":
        return union(starts, (start) => afterRule(expr.rule, start));
    }
  }

  function afterSequence(sequence: Sequence, starts: Positions): Positions {
    const cut = cutAtNumber(sequence);
    if (!cut) return sequence.items.reduce((ends, item) => after(item, ends), starts);
    return union(after(cut.before, starts), (start) =>
      union(after(cut.number, new Set([start])), (end) => after(cut.restFor(values.slice(start, end)), new Set([end]))),
    );
  }

  function afterCharacter(set: CharSet, at: number): number[] {
    if (at === values.length) return openEnded && hasSomeCharacter(set) ? [at] : [];
    return has(set, values[at]) ? [at + 1] : [];
  }

  function afterRepeat({ item, min, max }: Repeat, starts: Positions): Positions {
    let frontier = starts;
    for (let count = 0; count < min; count++) {
      const next = after(item, frontier);
      if (equal(next, frontier)) break;
      frontier = next;
    }
    // A position that fewer repeats reach can go at least as far, so each is followed once.
    const ends = new Set(frontier);
    for (let count = min; count < max && frontier.size > 0; count++) {
      frontier = new Set([...after(item, frontier)].filter((end) => !ends.has(end)));
      for (const end of frontier) ends.add(end);
    }
    return ends;
  }

  function afterRule(rule: number, start: number): Positions {
    const key = start * grammar.rules.length + rule;
    const before = known.get(key) ?? NONE;
    if (settled.has(key) || visited.has(key)) return before;
    visited.add(key);
    const ends = after(grammar.rules[rule].body, new Set([start]));
    if (ends.size > before.size) grew = true;
    known.set(key, ends);
    return ends;
  }

  function solve(expr: Expr, start: number): Positions {
    let ends: Positions;
    do {
      grew = false;
      visited.clear();
      ends = after(expr, new Set([start]));
    } while (grew);
    for (const key of visited) settled.add(key);
    return ends;
  }

  const solved = new Map<Expr, Positions[]>();
  return (expr, start) => {
    const byStart = solved.get(expr) ?? [];
    solved.set(expr, byStart);
    byStart[start] ??= solve(expr, start);
    return byStart[start];
  };
}
