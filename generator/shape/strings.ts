// Whole rules that are strings although they name other rules, because their fields would say no more than their text.

import type { Rule } from "../grammar/model.js";
import { isCoreName } from "../syntax/core.js";
import { nameAlternatives } from "./kinds.js";
import { decidedAlternatives, decidingChoices } from "./labels.js";
import {
  type ChoiceStretch,
  isNamed,
  isValue,
  itemsOf,
  ruleValuesIn,
  type Sketch,
  type Sketcher,
  type Stretch,
  valuesIn,
  varies,
} from "./stretch.js";
import { charsOf, DIGITS, isWithin, overlaps, ruleAt } from "./traits.js";

export function isString(sketcher: Sketcher, rule: Rule, sketch: Sketch): boolean {
  if (!isNamed(sketch)) return !isKeyedWord(sketcher, rule, sketch);
  return (
    isNumber(sketcher, sketch) ||
    isNumberOrName(sketcher, sketch) ||
    isKeywordAndText(sketcher, sketch) ||
    isUtf8Sequence(sketcher, rule) ||
    isSpelledSeveralWays(sketcher, rule, sketch)
  );
}

/** In `"Max-Age=" non-zero-digit *DIGIT`, the rule for the first digit shows that the number is meant as a field. */
function isKeyedWord(sketcher: Sketcher, { body }: Rule, [key]: Sketch): boolean {
  const pieces = itemsOf(body).flatMap((item) => ruleAt(sketcher, item) ?? []);
  const namesPiece = pieces.some(({ name, body }) => !isCoreName(name) && sketcher.spelling(body) === undefined);
  return namesPiece && key?.kind === "fixed" && /[a-z]{2}.*[=:] ?$/i.test(sketcher.spelling(key.expr) ?? "");
}

/** `[ minus ] int [ frac ] [ exp ]`. The point must lie within a rule, since `major "." minor` is two numbers. */
function isNumber(sketcher: Sketcher, sketch: Sketch): boolean {
  const { alphabet, firsts, measures } = sketcher;
  const isMadeOf = ({ expr }: Stretch, marks: string): boolean => isWithin(alphabet(expr), DIGITS, charsOf(marks));
  const hasSign = sketch.length > 1 && varies(sketch[0]!) && isWithin(alphabet(sketch[0]!.expr), charsOf("+-"));
  const [whole, ...tail] = hasSign ? sketch.slice(1) : sketch;
  if (!whole || !isMadeOf(whole, "+-_") || !ruleValuesIn([whole]).every(({ rule }) => sketcher.isText(rule)))
    return false;
  if (whole.kind === "choice" ? !isOneInteger(sketcher, whole) : !isValue(whole)) return false;

  const beginsFraction = ({ expr }: Stretch): boolean => isWithin(firsts(expr), charsOf(".eE"));
  const isFraction = (stretch: Stretch): boolean =>
    varies(stretch) && isMadeOf(stretch, "+-_.eE") && [stretch, ...valuesIn([stretch])].every(beginsFraction);
  return tail.every(isFraction) && (!tail.length || measures.longest(whole.expr) === Infinity);
}

/** `"0" / integer`, or `zero / ( nz *DIGIT )`, but not a choice between kinds of number, as `year / month` is. */
function isOneInteger({ alphabet, measures }: Sketcher, choice: ChoiceStretch): boolean {
  const named = choice.alternatives.filter(({ sketch }) => isNamed(sketch));
  return (
    named.length < choice.alternatives.length &&
    named.every(({ sketch }) => sketch.length === 1) &&
    named.filter(({ expr }) => measures.longest(expr) > 1).length <= 1 &&
    choice.alternatives.every(({ expr }) => overlaps(alphabet(expr), DIGITS))
  );
}

/** A number in pieces, or a word that stands for one: `int frac / nan`. */
function isNumberOrName(sketcher: Sketcher, [only, ...rest]: Sketch): boolean {
  if (only?.kind !== "choice" || rest.length) return false;
  const isInPieces = (sketch: Sketch): boolean => sketch.length > 1 && isNamed(sketch) && isNumber(sketcher, sketch);
  const words = only.alternatives.filter(({ sketch }) => !isInPieces(sketch));
  return words.length < only.alternatives.length && words.every(({ expr }) => sketcher.isShort(expr));
}

/** A keyword that has a rule of its own is still a keyword: `HTTP-name "/" DIGIT "." DIGIT`. */
function isKeywordAndText({ spelling }: Sketcher, sketch: Sketch): boolean {
  const rest = sketch.filter(({ kind, expr }) => kind !== "rule" || spelling(expr) === undefined);
  return !isNamed(rest) && valuesIn(rest).length > 0;
}

/** `%xC2-DF tail` is one character. */
function isUtf8Sequence({ isShort, alphabet }: Sketcher, { body }: Rule): boolean {
  return isShort(body) && isWithin(alphabet(body), [[0x80, 0xff]]);
}

/** Alternatives that the grammar has no names for are spellings of one thing, as those of an IPv6 address are. */
function isSpelledSeveralWays(sketcher: Sketcher, { body }: Rule, sketch: Sketch): boolean {
  if (sketcher.measures.longest(body) === Infinity) return false;
  const alternatives = decidedAlternatives(sketcher, decidingChoices(sketcher, sketch)).map(({ expr }) => expr);
  return nameAlternatives(sketcher, alternatives).filter(({ isMakeshift }) => isMakeshift).length > 1;
}
