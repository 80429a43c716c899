// The examples of the try-it box. A random match is valid but looks like corruption: ` ,  %'/^''  ; Sc="\u0"`. These are
// written as a person would, `abc/def;ghi=jkl`: words where any characters may stand, and no spare blanks.

import { type Encoding, type EncodingSettings, findEncodings } from "../../compiler/compile/encoding.js";
import { measure, type Property } from "../../compiler/terms/measure.js";
import { children, type LiteralTerm, plainProductions } from "../../compiler/terms/terms.js";
import { charsOf, isWithin } from "../../grammar/charset.js";
import type { Expr, Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { readableSpeller, type Speller } from "../sample/characters.js";
import { type Random, seededRandom } from "../sample/random.js";
import type { Fork, Shortest } from "../sample/shortest.js";
import { shortestMatch, write } from "../sample/write.js";
import { stringOfValues, wholeCharacters } from "../utf8.js";

/** Each try is random, and the few that read best are kept. */
const TRIES = 60;
const KEPT = 5;

/** The characters by which an example may be longer than the rule's shortest match. */
const SLACK = 30;
const LONGEST = 500;

/** Long enough to read as a word, and no longer. */
const WORD_LENGTH = 3;

/** What a word is best made of, in order. Ones and twos suit most fields of a date or a time. */
const ALPHABETS = ["abcdefghijklmnopqrstuvwxyz", "12", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const ALPHABET_SETS = ALPHABETS.map(charsOf);

/** Gives a finder of a few matches for each rule, the plainest first. */
export function createExampleFinder(shortest: Shortest, settings: EncodingSettings = {}): (rule: Rule) => string[] {
  const alphabetOf = createAlphabetFinder(shortest);
  const encodings = findEncodings(shortest.grammar, shortest.grammar.rules, settings);
  const blanks = new Map<Expr, boolean>();

  /** Such as `WSP`, or `CFWS`, whose comments are no help in an example. */
  const isBlank = (expr: Expr, rule: Rule): boolean =>
    obtain(
      blanks,
      expr,
      () => shortest.length(expr) === 1 && /[ \t]/.test(shortestMatch(shortest, { ...rule, body: expr })!),
    );

  function preferred(fork: Fork, rule: Rule, random: Random): number {
    if (fork.kind === "choice") {
      if (alphabetOf(fork) < Infinity) return fork.items.findIndex((item) => alphabetOf(item) === alphabetOf(fork));
      if (isBlank(fork, rule)) return shortest.option(fork);
      // Grammars tend to list the usual form first, and the obsolete one last.
      return random(2) > 0 ? 0 : random(fork.items.length);
    }
    const { min, max, item } = fork;
    const clamp = (count: number): number => Math.max(min, Math.min(max, count));
    if (alphabetOf(item) < Infinity) return clamp(item.kind === "repeat" ? 1 : WORD_LENGTH);
    return isBlank(item, rule) ? min : clamp(random(2));
  }

  function writeOne(rule: Rule, random: Random, encoding: Encoding): { text: string; score: number }[] {
    let unusual = 0;
    const choose = (fork: Fork, slack: number): number | undefined => {
      const option = preferred(fork, rule, random);
      if (shortest.cost(fork, option) > slack) return undefined;
      if (fork.kind === "choice" && option > 0 && alphabetOf(fork) === Infinity) unusual++;
      return option;
    };
    const values = write(shortest, rule, { spell: wholeCharacters(plainSpeller(), encoding), slack: SLACK, choose });
    const text = values && stringOfValues(values, encoding);
    return text === undefined ? [] : [{ text, score: appeal(text) - unusual * 0.75 }];
  }

  return (rule) => {
    if (shortest.length(rule.body) > LONGEST) return [];
    const random = seededRandom(0);
    const tries = Array.from({ length: TRIES }, () => writeOne(rule, random, encodings.get(rule)!))
      .flat()
      .sort((a, b) => b.score - a.score);
    return [...new Set(tries.map(({ text }) => text))].filter(canBeTyped).slice(0, KEPT);
  };
}

/** The score of the empty string, which shows nothing. */
const NO_APPEAL = -100;

/** A few words show what a rule is for. Punctuation that crowds together or dangles, and sheer length, obscure it. */
function appeal(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const words = Math.min(count(/[A-Za-z\d]+/g), 4);
  const punctuation = count(/[!-/:-@[-`{-~]/g);
  const oddities = count(/^[\s,;]|[ \t,;]$|\\|[^\r\n -~]|[ ,;][,;\])}]| {2}|""|''|\n\s/g);
  return text === "" ? NO_APPEAL : 3 * words - punctuation / 2 - 4 * oddities - text.length / 8;
}

/** A text box has one kind of line end, and shows no other control character but the tab. */
export function canBeTyped(text: string): boolean {
  return !/[^\P{C}\t]/u.test(text.replaceAll(text.includes("\r") ? "\r\n" : "\n", ""));
}

const alphabetIn = ({ chars }: LiteralTerm): number =>
  chars.length === 1 ? ALPHABET_SETS.findIndex((alphabet) => isWithin(alphabet, chars[0]!)) : -1;

/** For an expression that can be any one character of an alphabet, the index of the best such. Otherwise Infinity. */
function createAlphabetFinder({ grammar }: Shortest): Property<number> {
  return measure(plainProductions(grammar)).define(Infinity, (term, of) => {
    if (term.kind === "literal") {
      const index = alphabetIn(term);
      return index < 0 ? Infinity : index;
    }
    const parts = children(term);
    const canBeOnePart = term.kind === "choice" || (term.kind === "repeat" ? term.min <= 1 : parts.length === 1);
    return canBeOnePart ? parts.reduce((least, part) => Math.min(least, of(part)), Infinity) : Infinity;
  });
}

/** Spells words from the alphabet in order, and anything else as the grammar does. */
function plainSpeller(): Speller {
  const used = ALPHABETS.map(() => 0);
  const asWritten = readableSpeller((bound) => Math.min(1, bound - 1));
  return (literal) => {
    const index = alphabetIn(literal);
    const alphabet = ALPHABETS[index];
    return alphabet ? alphabet[used[index]!++ % alphabet.length]! : asWritten(literal);
  };
}
