// Fields add nothing. Grammars name many things that no user wants apart: the characters of a run, the first digit of a
// number. This file knows which elements of a rule are just text.
//
//   nz-number = digit-nz *DIGIT        is "3600", not { digitNz: "3", digits: "600" }

import { charsOf, difference, intersection, isWithin, sizeOf } from "../../grammar/charset.js";
import type { CharSet, Expr } from "../../grammar/model.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import { reference, referencesIn } from "../terms/terms.js";
import {
  type Alternative,
  alternativesOf,
  type ChoiceElement,
  type Element,
  type Elements,
  exprOf,
  type FieldName,
  isNamed,
  type RuleContext,
  type RuleElement,
  ruleValuesIn,
  valuesIn,
  varies,
} from "./elements.js";
import { BLANKS, DIGITS, LETTERS, ruleAt, rulesIn } from "./traits.js";

/**
 * A set of this many characters is for free text, and not for a kind of word. Names and base64 have up to 66: letters,
 * digits and a few more. Quoted strings and comments have over 80, and HTTP's `tchar`, which only delimiters end, has 77.
 */
export const FREE_TEXT = 70;

/**
 * Text that has this many of the 95 printable characters of ASCII can hold anything. It lacks only its own delimiters and
 * escape, as `qdtext` (93) does. The segments of a URI, which have 80, are still a kind of word.
 */
const ANY_TEXT = 90;

const PRINTABLE: CharSet = [[0x20, 0x7e]];

/** Text that no rule names is called after what it is made of. */
export function textElement(context: RuleContext, expr: Expr): Element & { kind: "text" } {
  return { kind: "text", expr, name: textName(context, expr) };
}

function textName(context: RuleContext, expr: Expr): FieldName {
  const alphabet = difference(context.alphabet(expr), BLANKS);
  if (isWithin(alphabet, DIGITS)) return "digits";
  if (isWithin(alphabet, charsOf("+-"))) return "sign";
  const rules = [...new Set(rulesIn(context, expr))].filter(
    ({ name, body }) => !isCoreName(name) && context.spelling(body) === undefined,
  );
  if (rules.length === 1) return rules[0]!;
  return isWithin(alphabet, LETTERS) ? "letters" : "value";
}

/** Whether repeating it makes a run of text, in which it does not matter where one turn ends and the next begins. */
export function makesRun(context: RuleContext, item: Expr): boolean {
  const { measures, alphabet, singles, firsts, lasts } = context;
  if (context.holdsValue(item)) return false;
  if (measures.shortest(item) > 1) {
    // A group of a few characters, as in base64.
    const { body } = ruleAt(context, item) ?? {};
    return body?.kind === "repeat" && body.min === body.max && characterRules(context, body.item, 0).length > 0;
  }
  if (measures.longest(item) < Infinity) return true;
  // Characters with blanks among them, as in `*( [FWS] qcontent )`.
  if (context.isShort(item)) return sizeOf(singles(item)) >= FREE_TEXT;
  // Text whose repeats are more of the same, as in `*field-content`.
  const rule = ruleAt(context, item);
  const isClosed = [firsts(item), lasts(item), difference(alphabet(item), BLANKS)].every((set) =>
    isWithin(set, difference(singles(item), BLANKS)),
  );
  return rule !== undefined && context.isText(rule) && isClosed;
}

/** Makes one text of each word that a sequence spells in pieces. */
export function joinWords(context: RuleContext, elements: Elements): Elements {
  const parts = absorbPieces(context, elements);
  if (!isNamed(parts) && valuesIn(parts).length && parts.filter(varies).length > 1) {
    const [first, last] = [parts.findIndex(varies), parts.findLastIndex(varies)];
    const whole = textElement(context, exprOf(parts.slice(first, last + 1)));
    parts.splice(first, last + 1 - first, whole);
  }
  const words: Element[][] = [];
  for (const element of parts) {
    const word = words.at(-1);
    if (word && canJoin(context, word[0]!) && canJoin(context, element)) word.push(element);
    else words.push([element]);
  }
  return words.flatMap((word) => (word.length > 1 && word.some(varies) ? textElement(context, exprOf(word)) : word));
}

const isUnnamed = (element: Element): boolean => varies(element) && !isNamed([element]);

/** Keywords stay apart from the text beside them, but a sign or a fixed digit is part of it. */
function canJoin({ measures, spelling }: RuleContext, element: Element): boolean {
  if (!varies(element)) return /^\d+$/.test(spelling(element.expr) ?? "");
  return isUnnamed(element) && (valuesIn([element]).length > 0 || measures.longest(element.expr) === 1);
}

/** The grammar's own rules for one character that an expression names, or that the rules in it do, to some depth. */
function characterRules(context: RuleContext, expr: Expr, depth: number): number[] {
  return [...referencesIn(expr)].flatMap((id) => {
    const { name, body } = context.grammar.rules[id]!;
    if (isCoreName(name) || context.spelling(body) !== undefined) return [];
    return context.measures.oneOf(reference(id)) ? id : depth > 0 ? characterRules(context, body, depth - 1) : [];
  });
}

/** A word spreads over the pieces on either side of it, and each becomes unnamed text that can spread in its turn. */
function absorbPieces(context: RuleContext, elements: Elements): Element[] {
  const at = elements.findIndex((element, index) =>
    [elements[index - 1], elements[index + 1]].some((word) => word && isPieceOf(context, element, word)),
  );
  return at < 0 ? [...elements] : absorbPieces(context, elements.with(at, textElement(context, elements[at]!.expr)));
}

/**
 * An element is a piece of the word beside it if its rules only spell more of the characters that the word is made of.
 * The word is unnamed text, or else the rule for its first or last character.
 */
function isPieceOf(context: RuleContext, element: Element, word: Element): boolean {
  const rules = ruleValuesIn([element]);
  if (!rules.length || !varies(word) || context.holdsValue(element.expr)) return false;
  const areMadeOf = (characters: readonly number[]): boolean =>
    rules.every((one) => isMadeOf(context, one, characters));

  if (isNamed([word])) {
    // `let-dig [ ldh-string ]`
    const isOneCharacter = word.kind === "rule" && isCharacter(context, word.expr) && !context.holdsValue(word.expr);
    return isOneCharacter && areMadeOf(characterRules(context, word.expr, 0));
  }
  // `name-first *name-char`
  if (rules.every(({ expr }) => isCharacterOf(context, expr, word.expr))) return true;
  // `( lead / escape ) *( char / escape )`
  const isRepeated = ({ rule }: RuleElement): boolean => referencesIn(word.expr).has(rule.id);
  const isOrEscapes = (one: RuleElement): boolean => isCharacterOf(context, one.expr, word.expr) || isRepeated(one);
  if (isCharacter(context, element.expr) && rules.every(isOrEscapes)) return true;
  // `*base64-group [ base64-end ]`
  return rules.every(({ expr }) => context.isShort(expr)) && areMadeOf(characterRules(context, word.expr, 1));
}

/** One character, or a short text in its place, such as an escape. */
const isCharacter = ({ singles, isShort }: RuleContext, expr: Expr): boolean =>
  singles(expr).length > 0 && isShort(expr);

/** Whether it is a character that the word could hold too, or one that never varies. */
function isCharacterOf(context: RuleContext, character: Expr, word: Expr): boolean {
  const { alphabet, singles } = context;
  if (!isCharacter(context, character)) return false;
  if (sizeOf(alphabet(character)) === 1) return true;
  // Any character fits a word that can hold anything, so that shows nothing unless the character is free text as well.
  const holdsAnything = sizeOf(intersection(alphabet(word), PRINTABLE)) >= ANY_TEXT;
  return isWithin(singles(character), alphabet(word)) && (!holdsAnything || sizeOf(singles(character)) >= FREE_TEXT);
}

/** Whether a rule is text that uses one of these rules for a character. */
function isMadeOf(context: RuleContext, { expr, rule }: RuleElement, characters: readonly number[]): boolean {
  const isText = context.isText(rule) || context.measures.oneOf(expr) !== undefined;
  return isText && characterRules(context, expr, 1).some((id) => characters.includes(id));
}

/** Whether the rules in a choice only widen its unnamed text, as in `VCHAR / obs-text`, or spell more of the same. */
export function isWidening(context: RuleContext, { expr, alternatives }: ChoiceElement): boolean {
  const { measures, singles } = context;
  const unnamed = alternatives.filter(({ elements }) => !isNamed(elements) && valuesIn(elements).length);
  if (!unnamed.length || context.holdsValue(expr)) return false;
  const isFree = (text: Expr): boolean => sizeOf(singles(text)) >= FREE_TEXT;
  const isMore = ({ expr, elements: [only, ...others] }: Alternative): boolean =>
    only?.kind === "rule" &&
    !others.length &&
    (measures.oneOf(expr)
      ? unnamed.some((one) => characterRules(context, one.expr, 0).includes(only.rule.id))
      : context.isText(only.rule) && isFree(expr) && unnamed.every((one) => isFree(one.expr)));
  return (
    measures.oneOf(expr) !== undefined ||
    (context.isShort(expr) && isFree(expr)) ||
    alternatives.every((one) => !isNamed(one.elements) || isMore(one))
  );
}

/** `token / quoted-string`: one text, which needs quotes only for some characters. */
export function isBareOrQuoted(context: RuleContext, expr: Expr): boolean {
  const { alphabet, singles, firsts, lasts } = context;
  const options = alternativesOf(expr);
  const isText = (option: Expr): boolean =>
    [...referencesIn(option)].every((id) => context.isText(context.grammar.rules[id]!));
  const isQuoted = (option: Expr): boolean =>
    [firsts(option), lasts(option)].every((set) => String(difference(set, BLANKS)) === String(charsOf('"')));
  const isBare = (option: Expr): boolean =>
    !context.isShort(option) && isWithin(alphabet(option), singles(option)) && isWithin(LETTERS, alphabet(option));
  return (
    options.length === 2 &&
    !context.holdsValue(expr) &&
    options.every((option) => option.kind === "reference" && isText(option)) &&
    options.some(isQuoted) &&
    options.some(isBare)
  );
}
