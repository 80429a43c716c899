/** What a glance at some text tells. These never say that text is valid ABNF: only the reader does. */

import { isCoreName } from "../../grammar/syntax/core.js";
import { PROSE } from "../../grammar/syntax/prose.js";

const FUNCTION_WORDS = new Set(
  `a an and any are as be but by can each for from has have if in is it its may must not of on or see should that the
  then these this to was when where which will with`.split(/\s+/),
);

/** Function words that are rules in mail. */
const MAIL_WORD = /^(from|to|by|for|with)$/;

/** The start of a rule, also as other notations and slips of the pen spell it. */
const HEAD = /^<?(\d*[A-Za-z][\w.+-]*(?<!\+))>?(\s*)(=\/|=(?![=>])|::?=)(\s?)/;

/** Whether a name, in lower case, is known to be a rule's. */
export type IsRule = (name: string) => boolean;

export interface Head {
  /** In lower case. */
  readonly name: string;
  readonly operator: string;
  /** Authors of ABNF leave a blank beside the `=`. Examples of parameters, such as `q=0.5`, do not. */
  readonly spaced: boolean;
  readonly body: string;
}

export function readHead(text: string): Head | undefined {
  const match = HEAD.exec(text);
  if (!match) return undefined;
  const [whole, name = "", before, operator = "", after] = match;
  return { name: name.toLowerCase(), operator, spaced: Boolean(before || after), body: text.slice(whole.length) };
}

interface Outline {
  /** The text without its comment, with each string reduced to `""`, prose to `<>` and `%` value to `%`. */
  readonly code: string;
  readonly hasComment: boolean;
}

const TOKEN = new RegExp(String.raw`(?:%[si])?"[^"]*"?|${PROSE}|<.*|%[xdb][\da-f][\da-f.-]*|;.*`, "gis");

export function outline(line: string): Outline {
  let hasComment = false;
  const code = line.replace(TOKEN, (token) => {
    if (token.startsWith(";")) {
      hasComment = true;
      return "";
    }
    if (token.startsWith("<")) return token.endsWith(">") ? "<>" : "<";
    return (token.startsWith("%") ? "%" : "") + (token.includes('"') ? '""' : "");
  });
  return { code: code.trim(), hasComment };
}

const wordsIn = (code: string): string[] => code.match(/[A-Za-z][\w-]*/g) ?? [];

/** In lower case. */
export const namesIn = (code: string): string[] => wordsIn(code.toLowerCase());

const isCoreWord = (word: string) => word === word.toUpperCase() && isCoreName(word);

const ABNF_NOTATION = [
  /%/,
  /(^|[\s(/[])\d{0,9}[*#]\d{0,9}[("<[]/,
  // Not `2*name`, which may be a product.
  /(^|[\s(/[])([01]?[*#]|\d{1,9}[*#]\d)\d{0,9}[A-Za-z]{2}/,
  /"" ?[/|] ?""/,
];

/** Whether it has what hardly any other notation has: `%x20`, `1*name`, a choice of strings, or `DIGIT`. */
export const hasAbnfNotation = (code: string): boolean =>
  ABNF_NOTATION.some((pattern) => pattern.test(code)) || wordsIn(code).some(isCoreWord);

/** The same, less the choice of strings, which CDDL and examples of parameters have too. */
export const hasFirmAbnfNotation = (code: string): boolean => hasAbnfNotation(code.replaceAll('""', "x"));

/** Whether it has a call, an index or arithmetic: `f(x)`, `a[i]`, `a + b`, `a XOR b`. */
export const hasProgramNotation = (code: string): boolean =>
  /(?<![\w*#-])[A-Za-z][\w-]*[([]|\w ([-+*^]|XOR|MOD) \w/.test(code);

const FOREIGN_CHARACTER = /[^\w\s"<>%*#/|()[\]-]/;

/** Whether it has nothing but what ABNF and its forerunners are written in. */
export const hasAbnfAlphabet = (code: string): boolean => !FOREIGN_CHARACTER.test(code);

/** A typo leaves a stray character or two. Text in some other notation has more, or has no element at all. */
export const isNearlyAbnf = (code: string): boolean =>
  /[A-Za-z"%<]/.test(code) && code.split(FOREIGN_CHARACTER, 4).length <= 3;

/** Whether it has the little words of several clauses. */
export const isParagraph = (code: string): boolean =>
  namesIn(code).filter((name) => FUNCTION_WORDS.has(name)).length > 3;

/** Whether it is only words, though it may parse: `Fully Qualified Host Name`, `name as defined in [SASL]`. */
export function isPhrase(code: string, isRule: IsRule): boolean {
  const words = wordsIn(code);
  if (/["%*#/|<]/.test(code) || words.length < 3) return false;
  const others = words.filter((word) => !isRule(word.toLowerCase()));
  if (others.filter((word) => FUNCTION_WORDS.has(word) && !MAIL_WORD.test(word)).length >= 2) return true;
  // A row of imported rules has hyphens, digits or inner capitals, or else no capital at all.
  const isMostlyUnknown = others.length >= words.length - (words.length > 3 ? 1 : 0);
  if (!isMostlyUnknown || words.some(isCoreWord) || /[\d_[-]|[a-z][A-Z]/.test(code) || !/[a-z]/.test(code))
    return false;
  const capitalised = words.filter((word) => /^[A-Z]/.test(word));
  return capitalised.length === words.length || (capitalised.length > 0 && words.length > 4);
}

/** Whether it reads as part of a sentence or caption, given the names that are known to be rules. */
export function isProse(code: string, isRule: IsRule): boolean {
  if (/^\/|\/$|%|[*#][("[]/.test(code)) return false;
  const names = namesIn(code);
  const others = names.filter((name) => !isRule(name));
  if (others.length === 0) return false;
  if (/\w[.,:](\s|$)/.test(code)) return true;
  // Among strings and operators, one such word is more likely an imported rule, as "from" and "to" are in mail.
  const enough = /["*[]|\s\//.test(code) ? 2 : 1;
  return names.length > 1 && others.filter((name) => FUNCTION_WORDS.has(name)).length >= enough;
}
