// Fields add nothing. Grammars name many things that no user wants apart: the characters of a run, the first digit of a
// number. This file knows which stretches of a rule are just text.
//
//   nz-number = digit-nz *DIGIT        is "3600", not { digitNz: "3", digits: "600" }

import { difference, intersection } from "../grammar/charset.js";
import type { Expr } from "../grammar/model.js";
import { isCoreName } from "../syntax/core.js";
import { reference, referencesIn } from "../terms/terms.js";
import {
  type Alternative,
  alternativesOf,
  type ChoiceStretch,
  exprOf,
  type FieldName,
  isNamed,
  ruleValuesIn,
  type Sketch,
  type Sketcher,
  type Stretch,
  valuesIn,
  varies,
} from "./stretch.js";
import { BLANKS, charsOf, DIGITS, isWithin, LETTERS, ruleAt, rulesIn, sizeOf } from "./traits.js";

/** A set of this many characters is for free text, and not for a kind of word. */
export const FREE_TEXT = 70;

/** Text that has this many of the 95 printable characters of ASCII can hold anything. */
const ANY_TEXT = 90;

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

  const isPiece = (stretch: Stretch, beside: Stretch): boolean => {
    const rules = ruleValuesIn([stretch]);
    if (!rules.length || !varies(beside) || sketcher.holdsValue(stretch.expr)) return false;
    const besideIsCharacter = beside.kind === "rule" && isCharacter(beside) && !sketcher.holdsValue(beside.expr);
    if (isNamed([beside]) && !besideIsCharacter) return false;
    // `name-first *name-char`: the text beside it can have such characters too. That says little if it can have any.
    const holdsAnything = sizeOf(intersection(alphabet(beside.expr), [[0x20, 0x7e]])) >= ANY_TEXT;
    const fits = ({ expr }: Stretch): boolean =>
      sizeOf(alphabet(expr)) === 1 ||
      (isWithin(singles(expr), alphabet(beside.expr)) && (!holdsAnything || sizeOf(singles(expr)) >= FREE_TEXT));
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
  // A piece that has become text can take in the one on its other side.
  for (const step of [1, -1, 1] as const) sweep(step);
  return stretches;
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
