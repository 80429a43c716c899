// Every alternative has a kind of its own: the first of these that no other alternative has.
//
//   "UIDNEXT" SP number      a keyword                  "UIDNEXT"
//   "(" list ")"             a rule                     "list"
//   sum "+" term             punctuation                "+"
//   1*DIGIT                  a core rule                "DIGIT"
//
// One that has nothing of its own takes a name that is still free, or else is called as it is written.

import type { Expr, Rule } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import { textAt } from "../../grammar/syntax/source.js";
import { itemsOf } from "./elements.js";
import { claimName } from "./names.js";
import { hasWord, isBlank, ruleAt, rulesIn, type Traits } from "./traits.js";

export interface Kind {
  readonly name: string;
  /** Whether the grammar has no name for it. */
  readonly isMakeshift: boolean;
}

export function nameAlternatives(traits: Traits, alternatives: readonly Expr[]): Kind[] {
  const offers = alternatives.map((expr) => namesIn(traits, expr));
  const uses = new Map<string, number>();
  for (const name of offers.flatMap((names) => [...new Set(names)])) uses.set(name, (uses.get(name) ?? 0) + 1);

  const taken = new Set<string>();
  const names: (string | undefined)[] = [];
  const choose = (pick: (index: number) => string | undefined): void => {
    for (const index of alternatives.keys()) {
      const name = names[index] === undefined ? pick(index) : undefined;
      if (name && !taken.has(name)) names[index] = claimName(taken, name);
    }
  };
  choose((index) => wholeName(traits, alternatives[index]!));
  choose((index) => offers[index]!.find((name) => uses.get(name) === 1 && !taken.has(name)));
  choose((index) => offers[index]!.find((name) => !taken.has(name) && !isCoreName(name)));
  return alternatives.map((expr, index) => ({
    name: names[index] ?? claimName(taken, written(traits, expr)),
    isMakeshift: names[index] === undefined,
  }));
}

/** The name of an alternative that is one rule, or fixed text. */
function wholeName(traits: Traits, expr: Expr): string | undefined {
  const [first, ...others] = itemsOf(expr);
  const rule = first && !others.length ? ruleAt(traits, first) : undefined;
  if (rule) return rule.name;
  if (!traits.alphabet(expr).length) return "empty";
  return rulesIn(traits, expr).some((one) => isOwnRule(traits, one)) ? undefined : traits.spelling(expr)?.trim();
}

const isOwnRule = (traits: Traits, { name, body }: Rule): boolean => !isCoreName(name) && !isBlank(traits, body);

/** The best first. */
function namesIn(traits: Traits, expr: Expr): string[] {
  const items = itemsOf(expr);
  const texts = items.flatMap((item) => (item.kind === "literal" && traits.spelling(item)?.trim()) || []);
  const required = items.flatMap((item) => ruleAt(traits, item) ?? []).filter((rule) => isOwnRule(traits, rule));
  const all = rulesIn(traits, expr).filter(({ body }) => !isBlank(traits, body));
  const isTelling = (rule: Rule): boolean =>
    isOwnRule(traits, rule) && hasWord(traits.spelling(rule.body) ?? rule.name);
  const names = (rules: readonly Rule[]): string[] => rules.map(({ name }) => name);
  return [
    ...texts.filter((text) => /[\p{L}\d].*[\p{L}\d]/u.test(text)),
    ...names(required.filter(isTelling)),
    ...texts.filter((text) => /\p{L}/u.test(text)),
    ...names(all.filter(isTelling)),
    ...names(required),
    ...texts,
    ...names(all.filter(({ name }) => isCoreName(name))),
  ];
}

/** How an empty alternative is written. */
export const NOTHING = '""';

/** As ABNF on one line, without comments. */
export function written(traits: Traits, expr: Expr): string {
  const grouped = (inner: Expr): string =>
    inner.kind === "choice" || inner.kind === "sequence" ? `(${written(traits, inner)})` : written(traits, inner);
  if (expr.kind === "literal" || (expr.kind === "sequence" && expr.isText))
    return textAt(expr.span).replace(/\s+/g, " ");
  switch (expr.kind) {
    case "reference":
      return ruleAt(traits, expr)!.name;
    case "sequence":
      return expr.items.map(grouped).join(" ") || NOTHING;
    case "choice":
      return expr.items.map((item) => written(traits, item)).join(" / ");
    case "repeat": {
      const { min, max, item } = expr;
      if (min === 0 && max === 1) return `[${written(traits, item)}]`;
      return `${min === max ? min : `${min || ""}*${max < Infinity ? max : ""}`}${grouped(item)}`;
    }
  }
}
