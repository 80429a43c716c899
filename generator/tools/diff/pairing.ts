import { children } from "../../compiler/terms/terms.js";
import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import { append } from "../../support/maps.js";

export type Pair = readonly [before: Rule, after: Rule];

/** Rules of the same name, with own rules paired before imported ones, and those before core rules. */
export function pairRules(before: Grammar, after: Grammar): Pair[] {
  const unpaired = new Map<string, Rule[]>();
  for (const rule of after.rules) append(unpaired, rule.name.toLowerCase(), rule);
  return before.rules.flatMap((rule) => {
    const partner = unpaired.get(rule.name.toLowerCase())?.shift();
    return partner ? [[rule, partner] as const] : [];
  });
}

/** Whether two rules are written alike all the way down, whatever the rules that they use are called. */
export function isWrittenAlike(before: Grammar, after: Grammar, [first, second]: Pair): boolean {
  const assumed = new Map<string, readonly [Expr, Expr]>([[`${first.id} ${second.id}`, [first.body, second.body]]]);
  /** For each number of a count, the one that stands in its place. */
  const numbers = new Map<number | undefined, number | undefined>([[undefined, undefined]]);
  const alike = (a: Expr, b: Expr): boolean => {
    if (a.kind === "reference" && b.kind === "reference") {
      assumed.set(`${a.rule} ${b.rule}`, [before.rules[a.rule]!.body, after.rules[b.rule]!.body]);
      return true;
    }
    if (a.kind === "literal" && b.kind === "literal") {
      if (a.numberEdge?.edge !== b.numberEdge?.edge) return false;
      numbers.set(a.numberEdge?.number, b.numberEdge?.number);
      return a.chars.join(" ") === b.chars.join(" ") && a.chars.length === b.chars.length;
    }
    if (a.kind !== b.kind) return false;
    if (a.kind === "repeat" && b.kind === "repeat") {
      if (a.min !== b.min || a.max !== b.max || numbers.get(a.times) !== b.times) return false;
    }
    const [ours, theirs] = [children(a) as Expr[], children(b) as Expr[]];
    return ours.length === theirs.length && ours.every((item, index) => alike(item, theirs[index]!));
  };
  for (const [a, b] of assumed.values()) if (!alike(a, b)) return false;
  return true;
}
