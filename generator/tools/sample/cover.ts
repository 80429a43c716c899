// Strings that between them take every option of every fork. Each one is routed to an option not yet taken,
// by the shortest way there, and takes other new options on the way for as long as it stays short.

import type { Expr, Rule } from "../../grammar/model.js";
import type { Speller } from "./characters.js";
import type { Fork, Shortest } from "./shortest.js";
import { MAX_LENGTH, type Route, shortestMatch, write } from "./write.js";

/** The characters that a string may spend on options other than the one it is routed to. */
const SLACK = 24;

/** A repeat's upper bound is tried only if that adds no more characters than this. */
const MAX_BOUND_COST = 256;

export interface Coverage {
  readonly texts: readonly string[];
  /** What only a string longer than MAX_LENGTH could show. */
  readonly tooLong: readonly Expr[];
}

/** The shortest way down to an expression. */
interface Approach {
  /** Of the shortest whole match that goes this way. */
  readonly length: number;
  readonly from?: { readonly parent: Approach; readonly option: number };
}

export function cover(shortest: Shortest, rule: Rule, spell: Speller): Coverage {
  const approaches = findApproaches(shortest, rule);
  const untaken = new Map<Expr, Set<number>>();
  for (const expr of approaches.keys()) {
    if (expr.kind === "choice" || expr.kind === "repeat") untaken.set(expr, new Set(optionsToCover(shortest, expr)));
  }

  function choose(fork: Fork, slack: number): number | undefined {
    const options = untaken.get(fork);
    // A number is written even where no match comes to its count.
    if (!options) return undefined;
    for (const option of options) {
      if (shortest.cost(fork, option) > slack) continue;
      options.delete(option);
      return option;
    }
    return undefined;
  }

  const texts = new Set([
    write(shortest, rule, { spell, slack: SLACK, choose }) ?? shortestMatch(shortest, rule, undefined, spell),
  ]);
  const tooLong: Expr[] = [];
  for (const [expr, approach] of approaches) {
    if ((expr.kind !== "choice" && expr.kind !== "repeat") || approach.length > MAX_LENGTH) continue;
    const options = untaken.get(expr)!;
    for (const option of options) {
      options.delete(option);
      const text =
        approach.length + shortest.cost(expr, option) > MAX_LENGTH
          ? undefined
          : write(shortest, rule, { spell, slack: SLACK, choose, route: routeTo(approach, { option }) });
      if (text === undefined) tooLong.push(expr.kind === "choice" ? expr.items[option]! : expr);
      else texts.add(text);
    }
  }
  return { texts: [...texts].filter((text) => text !== undefined), tooLong: [...new Set(tooLong)] };
}

/** The expressions that take part in some match of the rule. */
export const usedExpressions = (shortest: Shortest, rule: Rule): Expr[] => [...findApproaches(shortest, rule).keys()];

/** Puts a match of an inner rule into the shortest match of `rule` that has a place for one. */
export function embedder(shortest: Shortest, rule: Rule): (inner: Rule, text: string) => string | undefined {
  const approaches = findApproaches(shortest, rule);
  return (inner, text) => {
    const approach = approaches.get(inner.body);
    return approach && approach.length <= MAX_LENGTH
      ? shortestMatch(shortest, rule, routeTo(approach, { option: 0, text }))
      : undefined;
  };
}

/** Gives the shortest way from the rule down to an expression, if a sample can go there. */
export function router(shortest: Shortest, rule: Rule): (expr: Expr) => Route | undefined {
  const approaches = findApproaches(shortest, rule);
  return (expr) => {
    const approach = approaches.get(expr);
    return approach && approach.length <= MAX_LENGTH ? routeTo(approach) : undefined;
  };
}

/** Each alternative; and for a repeat its minimum, one more, and its maximum or else "several". */
function optionsToCover(shortest: Shortest, fork: Fork): number[] {
  const possible = (option: number) => shortest.cost(fork, option) < Infinity;
  if (fork.kind === "choice") return [...fork.items.keys()].filter(possible);
  const { min, max } = fork;
  const most = [max, 2].filter((count) => count < Infinity && shortest.cost(fork, count) <= MAX_BOUND_COST).slice(0, 1);
  return [min + 1, min, ...most].filter((count) => min <= count && count <= max && possible(count));
}

function findApproaches(shortest: Shortest, rule: Rule): Map<Expr, Approach> {
  const approaches = new Map<Expr, Approach>([[rule.body, { length: shortest.length(rule.body) }]]);
  const improved = new Set([rule.body]);
  for (const expr of improved) {
    improved.delete(expr);
    const parent = approaches.get(expr)!;
    for (const [child, option] of waysDown(shortest, expr)) {
      const cost = expr.kind === "choice" || expr.kind === "repeat" ? shortest.cost(expr, option) : 0;
      const length = parent.length + cost;
      if (length >= (approaches.get(child)?.length ?? Infinity)) continue;
      approaches.set(child, { length, from: { parent, option } });
      improved.add(child);
    }
  }
  return approaches;
}

function waysDown({ grammar }: Shortest, expr: Expr): [child: Expr, option: number][] {
  switch (expr.kind) {
    case "literal":
      return [];
    case "reference":
      return [[grammar.rules[expr.rule]!.body, 0]];
    case "repeat":
      return expr.max === 0 ? [] : [[expr.item, Math.max(expr.min, 1)]];
    case "sequence":
    case "choice":
      return expr.items.map((item, index) => [item, index]);
  }
}

function routeTo(approach: Approach, end?: Route): Route | undefined {
  let route = end;
  for (let step = approach.from; step; step = step.parent.from) route = { option: step.option, next: route };
  return route;
}
