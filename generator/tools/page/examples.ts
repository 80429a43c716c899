// The examples of the try-it box. A random match is valid but looks like corruption: ` ,  %'/^''  ; Sc="\u0"`. These are
// written as a person would, `abc/def;ghi=jkl`: words where any characters may stand, and no spare blanks.

import { type Encoding, type EncodingSettings, findEncodings } from "../../compiler/compile/encoding.js";
import { has } from "../../grammar/charset.js";
import type { CharSet, Expr, Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { readableSpeller, type Speller } from "../sample/characters.js";
import { type Random, seededRandom } from "../sample/random.js";
import type { Fork, Shortest } from "../sample/shortest.js";
import { shortestMatch, write } from "../sample/write.js";
import { stringOfValues, wholeCharacters } from "../utf8.js";

const TRIES = 60;
const KEPT = 5;

/** The characters by which an example may be longer than the rule's shortest match. */
const SLACK = 30;
const LONGEST = 500;

const WORD_LENGTH = 3;

/** What a word is best made of, in order. Ones and twos suit most fields of a date or a time. */
const ALPHABETS = ["abcdefghijklmnopqrstuvwxyz", "12", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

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

/** A few words show what a rule is for. Marks that crowd together or dangle, and sheer length, obscure it. */
function appeal(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const words = Math.min(count(/[A-Za-z\d]+/g), 4);
  const marks = count(/[!-/:-@[-`{-~]/g);
  const oddities = count(/^[\s,;]|[ \t,;]$|\\|[^\r\n -~]|[ ,;][,;\])}]| {2}|""|''|\n\s/g);
  return text === "" ? NO_APPEAL : 3 * words - marks / 2 - 4 * oddities - text.length / 8;
}

/** A text box has one kind of line end, and shows no other control character but the tab. */
export function canBeTyped(text: string): boolean {
  return !/[^\P{C}\t]/u.test(text.replaceAll(text.includes("\r") ? "\r\n" : "\n", ""));
}

const alphabetIn = (set: CharSet): number =>
  ALPHABETS.findIndex((alphabet) => [...alphabet].every((character) => has(set, character.charCodeAt(0))));

/** For an expression that can be any one character of an alphabet, the index of the best such. Otherwise Infinity. */
function createAlphabetFinder({ grammar }: Shortest): (expr: Expr) => number {
  const known = new Map<Expr, number>();
  function search(expr: Expr): number {
    switch (expr.kind) {
      case "literal": {
        const index = expr.chars.length === 1 ? alphabetIn(expr.chars[0]!) : -1;
        return index < 0 ? Infinity : index;
      }
      case "reference":
        return alphabetOf(grammar.rules[expr.rule]!.body);
      case "choice":
        return expr.items.reduce((least, item) => Math.min(least, alphabetOf(item)), Infinity);
      case "repeat":
        return expr.min <= 1 && expr.max >= 1 ? alphabetOf(expr.item) : Infinity;
      case "sequence":
        return expr.items.length === 1 ? alphabetOf(expr.items[0]!) : Infinity;
    }
  }
  function alphabetOf(expr: Expr): number {
    // The first value stands while the search is under way, which ends a cycle.
    if (!known.has(expr)) known.set(expr, Infinity).set(expr, search(expr));
    return known.get(expr)!;
  }
  return alphabetOf;
}

/** Spells words from the alphabet in order, and anything else as the grammar does. */
function plainSpeller(): Speller {
  const used = ALPHABETS.map(() => 0);
  const asWritten = readableSpeller((bound) => Math.min(1, bound - 1));
  return (literal) => {
    const index = literal.chars.length === 1 ? alphabetIn(literal.chars[0]!) : -1;
    const alphabet = ALPHABETS[index];
    return alphabet ? alphabet[used[index]!++ % alphabet.length]! : asWritten(literal);
  };
}
