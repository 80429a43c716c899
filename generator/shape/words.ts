// Fields add nothing. Grammars name many things that no user wants apart: the characters of a run, the first digit of a
// number, the inside of a comment. This file knows which of them are just text.
//
//   nz-number = digit-nz *DIGIT        is "3600", not { digitNz: "3", digits: "600" }

import { difference } from "../grammar/charset.js";
import type { Expr, Rule } from "../grammar/model.js";
import { isCoreName } from "../syntax/core.js";
import { children, reference, referencesIn } from "../terms/terms.js";
import {
  type Alternative,
  alternativesOf,
  type ChoiceStretch,
  exprOf,
  type FieldName,
  isNamed,
  isValue,
  itemsOf,
  type Sketch,
  type Sketcher,
  type Stretch,
  valuesIn,
  varies,
} from "./stretch.js";
import { BLANKS, charsOf, DIGITS, isBlank, isWithin, LETTERS, overlaps, ruleAt, rulesIn, sizeOf } from "./traits.js";

/** A set of this many characters is for free text, and not for a kind of word. */
const FREE_TEXT = 70;

/** Text that no rule names is called after what it is made of. */
export function textStretch(sketcher: Sketcher, expr: Expr): Stretch & { kind: "text" } {
  return { kind: "text", expr, name: textName(sketcher, expr) };
}

function textName(sketcher: Sketcher, expr: Expr): FieldName {
  const alphabet = difference(sketcher.alphabet(expr), BLANKS);
  if (isWithin(alphabet, DIGITS)) return "digits";
  if (isWithin(alphabet, charsOf("+-"))) return "sign";
  const rules = [...new Set(rulesIn(sketcher, expr))].filter(
    ({ name, body }) => !isCoreName(name) && sketcher.spelling(body) === undefined,
  );
  if (rules.length === 1) return rules[0]!;
  return isWithin(alphabet, LETTERS) ? "letters" : "value";
}

/** Whether repeating it makes a run of text, in which it does not matter where one turn ends and the next begins. */
export function makesRun(sketcher: Sketcher, item: Expr): boolean {
  const { measures, alphabet, singles, firsts, lasts } = sketcher;
  if (sketcher.holdsValue(item)) return false;
  if (measures.shortest(item) > 1) {
    // A group of a few characters, as in base64.
    const { body } = ruleAt(sketcher, item) ?? {};
    return body?.kind === "repeat" && body.min === body.max && characterRules(sketcher, body.item, 0).length > 0;
  }
  if (measures.longest(item) < Infinity) return true;
  // Characters with blanks among them, as in `*( [FWS] qcontent )`.
  if (sketcher.isShort(item)) return sizeOf(singles(item)) >= FREE_TEXT;
  // Text whose repeats are more of the same, as in `*field-content`.
  const rule = ruleAt(sketcher, item);
  const isClosed = [firsts(item), lasts(item), difference(alphabet(item), BLANKS)].every((set) =>
    isWithin(set, difference(singles(item), BLANKS)),
  );
  return rule !== undefined && sketcher.isText(rule) && isClosed;
}

/** Makes one text of each word that a sequence spells in pieces. */
export function joinWords(sketcher: Sketcher, sketch: Sketch): Sketch {
  const stretches = absorbCharacters(sketcher, sketch);
  if (!isNamed(stretches) && valuesIn(stretches).length && stretches.filter(varies).length > 1) {
    const [first, last] = [stretches.findIndex(varies), stretches.findLastIndex(varies)];
    const whole = textStretch(sketcher, exprOf(stretches.slice(first, last + 1)));
    stretches.splice(first, last + 1 - first, whole);
  }
  const words: Stretch[][] = [];
  for (const stretch of stretches) {
    const word = words.at(-1);
    if (word && canJoin(sketcher, word[0]!) && canJoin(sketcher, stretch)) word.push(stretch);
    else words.push([stretch]);
  }
  return words.flatMap((word) => (word.length > 1 && word.some(varies) ? textStretch(sketcher, exprOf(word)) : word));
}

const isUnnamed = (stretch: Stretch): boolean => varies(stretch) && !isNamed([stretch]);

/** Keywords stay apart from the text beside them, but a sign or a fixed digit is part of it. */
function canJoin({ measures, spelling }: Sketcher, stretch: Stretch): boolean {
  if (!varies(stretch)) return /^\d+$/.test(spelling(stretch.expr) ?? "");
  return isUnnamed(stretch) && (valuesIn([stretch]).length > 0 || measures.longest(stretch.expr) === 1);
}

/** The grammar's own rules for one character that an expression names, or that the rules in it do, to some depth. */
function characterRules(sketcher: Sketcher, expr: Expr, depth: number): number[] {
  return [...referencesIn(expr)].flatMap((id) => {
    const { name, body } = sketcher.grammar.rules[id]!;
    if (isCoreName(name) || sketcher.spelling(body) !== undefined) return [];
    return sketcher.measures.oneOf(reference(id)) ? id : depth > 0 ? characterRules(sketcher, body, depth - 1) : [];
  });
}

/** Turns into unnamed text each stretch whose rules are only pieces of the word beside it. */
function absorbCharacters(sketcher: Sketcher, sketch: Sketch): Stretch[] {
  const { alphabet, singles } = sketcher;
  const isCharacter = ({ expr }: Stretch): boolean => singles(expr).length > 0 && sketcher.isShort(expr);
  const rulesIn = (stretch: Stretch) => valuesIn([stretch]).filter((value) => value.kind === "rule");

  const isPiece = (stretch: Stretch, beside: Stretch): boolean => {
    const rules = rulesIn(stretch);
    if (!rules.length || !varies(beside) || sketcher.holdsValue(stretch.expr)) return false;
    const besideIsCharacter = beside.kind === "rule" && isCharacter(beside) && !sketcher.holdsValue(beside.expr);
    if (isNamed([beside]) && !besideIsCharacter) return false;
    // `name-first *name-char`: the text beside it can have such characters too.
    const fits = ({ expr }: Stretch): boolean =>
      sizeOf(alphabet(expr)) === 1 || isWithin(singles(expr), alphabet(beside.expr));
    if (!besideIsCharacter && rules.every((one) => isCharacter(one) && fits(one))) return true;
    // `let-dig [ ldh-string ]`, `*base64-group [ base64-end ]`: both are made of the same rule for a character.
    const shared = characterRules(sketcher, beside.expr, besideIsCharacter ? 0 : 1);
    return rules.every(
      ({ expr, rule }) =>
        (sketcher.isText(rule) || sketcher.measures.oneOf(expr) !== undefined) &&
        (besideIsCharacter || sketcher.isShort(expr)) &&
        characterRules(sketcher, expr, 1).some((id) => shared.includes(id)),
    );
  };

  const stretches = [...sketch];
  const sweep = (step: 1 | -1): void => {
    const indexes = [...stretches.keys()];
    for (const index of step > 0 ? indexes : indexes.reverse()) {
      const [stretch, beside] = [stretches[index]!, stretches[index - step]];
      if (beside && isPiece(stretch, beside)) stretches[index] = textStretch(sketcher, stretch.expr);
    }
  };
  for (const step of [1, -1, 1] as const) sweep(step);
  return stretches;
}

/** `[ minus ] int [ frac ] [ exp ]`, or ways to write the same digits: `"0" / integer`. */
export function isNumber(sketcher: Sketcher, sketch: Sketch): boolean {
  const { alphabet, firsts, measures } = sketcher;
  const isMadeOf = ({ expr }: Stretch, marks: string): boolean => isWithin(alphabet(expr), DIGITS, charsOf(marks));
  const hasSign = sketch.length > 1 && varies(sketch[0]!) && isWithin(alphabet(sketch[0]!.expr), charsOf("+-"));
  const [whole, ...tail] = hasSign ? sketch.slice(1) : sketch;
  if (!whole || !isMadeOf(whole, "+-_")) return false;

  const rules = valuesIn([whole]).filter((value) => value.kind === "rule");
  const isOneNumber =
    whole.kind === "choice"
      ? whole.alternatives.every((one) => one.sketch.length === 1 || !isNamed(one.sketch)) &&
        rules.filter(({ expr }) => measures.longest(expr) > 1).length <= 1 &&
        whole.alternatives.some((one) => !isNamed(one.sketch)) &&
        !whole.alternatives.some(({ expr }) => !overlaps(alphabet(expr), DIGITS))
      : isValue(whole);
  if (!isOneNumber || !rules.every(({ rule }) => sketcher.isText(rule))) return false;

  // The point must lie within a rule, since `major "." minor` is two numbers.
  const beginsFraction = ({ expr }: Stretch): boolean => isWithin(firsts(expr), charsOf(".eE"));
  const isFraction = (stretch: Stretch): boolean =>
    varies(stretch) && isMadeOf(stretch, "+-_.eE") && [stretch, ...valuesIn([stretch])].every(beginsFraction);
  return tail.every(isFraction) && (!tail.length || measures.longest(whole.expr) === Infinity);
}

/** Whether the rules in a choice only widen its unnamed text, as in `VCHAR / obs-text`, or spell more of the same. */
export function isWidening(sketcher: Sketcher, { expr, alternatives }: ChoiceStretch): boolean {
  const { measures, singles } = sketcher;
  const unnamed = alternatives.filter(({ sketch }) => !isNamed(sketch) && valuesIn(sketch).length);
  if (!unnamed.length || sketcher.holdsValue(expr)) return false;
  const isFree = (text: Expr): boolean => sizeOf(singles(text)) >= FREE_TEXT;
  const isMore = ({ expr, sketch: [only, ...others] }: Alternative): boolean =>
    only?.kind === "rule" &&
    !others.length &&
    (measures.oneOf(expr)
      ? unnamed.some((one) => characterRules(sketcher, one.expr, 0).includes(only.rule.id))
      : sketcher.isText(only.rule) && isFree(expr) && unnamed.every((one) => isFree(one.expr)));
  return (
    measures.oneOf(expr) !== undefined ||
    (sketcher.isShort(expr) && isFree(expr)) ||
    alternatives.every((one) => !isNamed(one.sketch) || isMore(one))
  );
}

/** `token / quoted-string`: one text, which needs quotes only for some characters. */
export function isBareOrQuoted(sketcher: Sketcher, expr: Expr): boolean {
  const { alphabet, singles, firsts, lasts } = sketcher;
  const options = alternativesOf(expr);
  const isText = (option: Expr): boolean =>
    [...referencesIn(option)].every((id) => sketcher.isText(sketcher.grammar.rules[id]!));
  const isQuoted = (option: Expr): boolean =>
    [firsts(option), lasts(option)].every((set) => String(difference(set, BLANKS)) === String(charsOf('"')));
  const isBare = (option: Expr): boolean =>
    !sketcher.isShort(option) && isWithin(alphabet(option), singles(option)) && isWithin(LETTERS, alphabet(option));
  return (
    options.length === 2 &&
    !sketcher.holdsValue(expr) &&
    options.every((option) => option.kind === "reference" && isText(option)) &&
    options.some(isQuoted) &&
    options.some(isBare)
  );
}

/** Free text after one of the marks that open comments, in which nothing nests but itself. */
function isComment(sketcher: Sketcher, { id, body }: Rule): boolean {
  const { alphabet, firsts, isShort, spelling } = sketcher;
  const isInside = (expr: Expr): boolean => {
    if (isShort(expr) || (expr.kind === "reference" && expr.rule === id)) return true;
    const rule = ruleAt(sketcher, expr);
    if (!rule) return children(expr).every((child) => isInside(child as Expr));
    return alternativesOf(rule.body).every((one) => isShort(one) || (one.kind === "reference" && one.rule === id));
  };
  const isRunOrFixed = (item: Expr): boolean =>
    spelling(item) !== undefined || (item.kind === "repeat" && item.max === Infinity && isInside(item));
  return (
    isWithin(firsts(body), charsOf("(#;/")) &&
    sizeOf(alphabet(body)) >= FREE_TEXT &&
    overlaps(alphabet(body), BLANKS) &&
    itemsOf(body).every(isRunOrFixed)
  );
}

/** Gives the test for a comment, or for blanks that can have comments among them. It must be asked of callees first. */
export function findSpacing(sketcher: Sketcher): (rule: Rule) => boolean {
  const spacing = new Set<number>();
  const isSpacing = (expr: Expr): boolean => {
    if (isBlank(sketcher, expr)) return true;
    if (expr.kind === "reference") return spacing.has(expr.rule);
    return expr.kind !== "literal" && children(expr).every((child) => isSpacing(child as Expr));
  };
  return (rule) => {
    if (isComment(sketcher, rule) || isSpacing(rule.body)) spacing.add(rule.id);
    return spacing.has(rule.id) && (isComment(sketcher, rule) || overlaps(sketcher.singles(rule.body), BLANKS));
  };
}
