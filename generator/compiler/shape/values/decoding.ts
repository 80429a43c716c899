// Fits conversions of text to a rule. The first reads the rule's own text, so the grammar shows whether it can. A later
// one reads what that gave, and can only refuse an input.

import { charsOf, difference, intersection, isWithin, union } from "../../../grammar/charset.js";
import type { Expr } from "../../../grammar/model.js";
import { MOST_EXACT_DIGITS } from "../../../runtime/values/numbers.js";
import { BLANKS, DIGITS, LETTERS, type Traits } from "../traits.js";
import { type Conversion, type ConversionName, type Declared, type Decoding, type Misfit, misfitOf } from "./model.js";
import { isAlways } from "./numerals.js";
import { piecesOf, punctuationOf } from "./pieces.js";
import { readQuotes } from "./quotes.js";

const HEX_LETTERS = charsOf("ABCDEFabcdef");

/** What base64 has besides letters and digits, with the "." and "~" that HTTP's `token68` adds. */
const BASE64_PUNCTUATION = "+/-_=.~";

/** For the conversions that drop the punctuation around a rule, the symbols that they keep as part of the value. */
const OWN_PUNCTUATION: Partial<Record<ConversionName, string>> = {
  integer: "+-.",
  clamped: "+-.",
  number: "+-.",
  base64: BASE64_PUNCTUATION,
};

/** No width is wider, which bounds the forms that `format` tries. */
const MOST_PADDED = 32;

export function planDecoding(traits: Traits, declared: Declared, names: readonly ConversionName[]): Decoding {
  const { rule } = declared;
  const { before, inner, after } = withoutFrame(traits, rule.body, names[0]);
  let gives: Decoding["gives"] = "text";
  const conversions = names.map((name, index): Conversion => {
    const misfit = misfitOf(declared, name);
    const readsRule = names.slice(0, index).every((earlier) => earlier === "lowercase");
    if (gives === "number" || gives === "bytes") misfit(`"${names[index - 1]}" gives it no text`, "put that one last");
    if (name === "unquoted" && !readsRule) misfit("it reads its quotes off the rule", "put it first");
    if (name === "integer" || name === "clamped" || name === "number") gives = "number";
    else if (name === "base64") gives = "bytes";
    else if (name === "percent-decoded") gives = "string";
    return fit(traits, inner, name, readsRule ? misfit : undefined);
  });
  return { rule, before, after, conversions, gives };
}

/** Takes off the punctuation that every match has around its value: `"@" integer`, `":" base64 ":"`. */
function withoutFrame(traits: Traits, body: Expr, name: ConversionName | undefined) {
  const pieces = piecesOf(traits, body);
  const symbols = pieces.map((piece) => punctuationOf(traits, piece));
  // Any symbol can be part of percent-encoded text, as the "/" before a path is, unless quotes show where that is.
  const own = name === "percent-decoded" && symbols.at(-1) === '"' ? "" : name && OWN_PUNCTUATION[name];
  const isInner = (symbol: string): boolean => own === undefined || own.includes(symbol);
  const [first, last] = [symbols.findIndex(isInner), symbols.findLastIndex(isInner)];
  if (own === undefined || first < 0) return { before: "", inner: body, after: "" };
  const inner: Expr = { kind: "sequence", items: pieces.slice(first, last + 1), span: body.span };
  return { before: symbols.slice(0, first).join(""), inner, after: symbols.slice(last + 1).join("") };
}

/** Without `misfit`, the conversion reads what another has made of the text. */
function fit(traits: Traits, text: Expr, name: ConversionName, misfit: Misfit | undefined): Conversion {
  const { measures } = traits;
  const alphabet = traits.alphabet(text);
  const longest = measures.longest(text);
  const width = Math.min(longest < Infinity ? longest : measures.shortest(text), MOST_PADDED);
  switch (name) {
    case "lowercase":
      if (!intersection(alphabet, LETTERS).length) misfit?.("it holds no letters", "take the conversion away");
      return { name, isAscii: misfit !== undefined && isWithin(alphabet, [[0, 0x7f]]) };
    case "unquoted":
      return readQuotes(traits, text, misfit!);
    case "percent-decoded":
      if (!isWithin(union([DIGITS, charsOf("%")]), alphabet)) {
        misfit?.(
          'it cannot hold "%" and two hexadecimal digits',
          "give the conversion to the rule that has the escapes",
        );
      }
      return { name, plain: difference(intersection(alphabet, [[0x20, 0x7e]]), charsOf("%")) };
    case "base64":
      if (
        !["+/", "-_"].some((symbols) => isWithin(union([DIGITS, LETTERS, charsOf(symbols)]), alphabet)) ||
        !isWithin(alphabet, DIGITS, LETTERS, BLANKS, charsOf(BASE64_PUNCTUATION))
      ) {
        misfit?.("its characters are not those of base64", "give the conversion to the rule that has only those");
      }
      return { name };
    default: {
      if (measures.shortest(text) === 0) {
        misfit?.(
          "it can be empty, which is no number",
          "patch it to take at least one digit, and to be optional where it is used",
        );
      }
      const hasHexLetters = isWithin(charsOf("ABCDEF"), alphabet) || isWithin(charsOf("abcdef"), alphabet);
      if (misfit && name === "integer" && hasHexLetters && isWithin(alphabet, DIGITS, HEX_LETTERS)) {
        return { name, width, radix: 16 };
      }
      const numeral = name === "number" ? name : "integer";
      if (misfit && !isAlways(traits, text, numeral)) {
        misfit(
          `it can match text that is no ${numeral}`,
          isAlways(traits, text, "number")
            ? 'use "number"'
            : "give the conversion to the rule that has only the digits, or write a converter",
        );
      }
      const isShort = misfit !== undefined && longest <= MOST_EXACT_DIGITS && isWithin(alphabet, DIGITS);
      const isFixed = measures.shortest(text) === longest;
      return name === "integer" ? { name, width, radix: 10, isShort, isFixed } : { name, width };
    }
  }
}
