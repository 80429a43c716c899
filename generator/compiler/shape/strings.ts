// Whole rules that are strings although they name other rules, because their fields would say no more than their text.

import { charsOf, isWithin, overlaps } from "../../grammar/charset.js";
import type { Rule } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import {
  type ChoiceElement,
  type Element,
  type Elements,
  isNamed,
  isValue,
  itemsOf,
  type RuleContext,
  ruleValuesIn,
  valuesIn,
  varies,
} from "./elements.js";
import { nameAlternatives } from "./kinds.js";
import { decidedAlternatives, decidingChoices } from "./labels.js";
import { DIGITS, ruleAt } from "./traits.js";

export function isString(context: RuleContext, rule: Rule, elements: Elements): boolean {
  if (!isNamed(elements)) return !isKeyedWord(context, rule, elements);
  return (
    isNumber(context, elements) ||
    isNumberOrName(context, elements) ||
    isKeywordAndText(context, elements) ||
    isUtf8Sequence(context, rule) ||
    isSpelledSeveralWays(context, rule, elements)
  );
}

/** In `"Max-Age=" non-zero-digit *DIGIT`, the rule for the first digit shows that the number is meant as a field. */
function isKeyedWord(context: RuleContext, { body }: Rule, [key]: Elements): boolean {
  const pieces = itemsOf(body).flatMap((item) => ruleAt(context, item) ?? []);
  const namesPiece = pieces.some(({ name, body }) => !isCoreName(name) && context.spelling(body) === undefined);
  return namesPiece && key?.kind === "fixed" && /[a-z]{2}.*[=:] ?$/i.test(context.spelling(key.expr) ?? "");
}

/** `[ minus ] int [ frac ] [ exp ]`. The point must lie within a rule, since `major "." minor` is two numbers. */
function isNumber(context: RuleContext, elements: Elements): boolean {
  const { alphabet, firsts, measures } = context;
  const isMadeOf = ({ expr }: Element, others: string): boolean => isWithin(alphabet(expr), DIGITS, charsOf(others));
  const hasSign = elements.length > 1 && varies(elements[0]!) && isWithin(alphabet(elements[0]!.expr), charsOf("+-"));
  const [whole, ...tail] = hasSign ? elements.slice(1) : elements;
  if (!whole || !isMadeOf(whole, "+-_") || !ruleValuesIn([whole]).every(({ rule }) => context.isText(rule)))
    return false;
  if (whole.kind === "choice" ? !isOneInteger(context, whole) : !isValue(whole)) return false;

  const beginsFraction = ({ expr }: Element): boolean => isWithin(firsts(expr), charsOf(".eE"));
  const isFraction = (element: Element): boolean =>
    varies(element) && isMadeOf(element, "+-_.eE") && [element, ...valuesIn([element])].every(beginsFraction);
  return tail.every(isFraction) && (!tail.length || measures.longest(whole.expr) === Infinity);
}

/** `"0" / integer`, or `zero / ( nz *DIGIT )`, but not a choice between kinds of number, as `year / month` is. */
function isOneInteger({ alphabet, measures }: RuleContext, choice: ChoiceElement): boolean {
  const named = choice.alternatives.filter(({ elements }) => isNamed(elements));
  return (
    named.length < choice.alternatives.length &&
    named.every(({ elements }) => elements.length === 1) &&
    named.filter(({ expr }) => measures.longest(expr) > 1).length <= 1 &&
    choice.alternatives.every(({ expr }) => overlaps(alphabet(expr), DIGITS))
  );
}

/** A number in pieces, or a word that stands for one: `int frac / nan`. */
function isNumberOrName(context: RuleContext, [only, ...rest]: Elements): boolean {
  if (only?.kind !== "choice" || rest.length) return false;
  const isInPieces = (elements: Elements): boolean =>
    elements.length > 1 && isNamed(elements) && isNumber(context, elements);
  const words = only.alternatives.filter(({ elements }) => !isInPieces(elements));
  return words.length < only.alternatives.length && words.every(({ expr }) => context.isShort(expr));
}

/** A keyword that has a rule of its own is still a keyword: `HTTP-name "/" DIGIT "." DIGIT`. */
function isKeywordAndText({ spelling }: RuleContext, elements: Elements): boolean {
  const rest = elements.filter(({ kind, expr }) => kind !== "rule" || spelling(expr) === undefined);
  return !isNamed(rest) && valuesIn(rest).length > 0;
}

/** `%xC2-DF tail` is one character. */
function isUtf8Sequence({ isShort, alphabet }: RuleContext, { body }: Rule): boolean {
  return isShort(body) && isWithin(alphabet(body), [[0x80, 0xff]]);
}

/** Alternatives that the grammar has no names for are spellings of one thing, as those of an IPv6 address are. */
function isSpelledSeveralWays(context: RuleContext, { body }: Rule, elements: Elements): boolean {
  if (context.measures.longest(body) === Infinity) return false;
  const alternatives = decidedAlternatives(context, decidingChoices(context, elements)).map(({ expr }) => expr);
  return nameAlternatives(context, alternatives).filter(({ isMakeshift }) => isMakeshift).length > 1;
}
