import { compile } from "../../compiler/compile/compile.js";
import { type Encoding, findEncodings } from "../../compiler/compile/encoding.js";
import { createParsers } from "../../compiler/emit/in-memory.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { budget } from "../../runtime/budget.js";
import { unlessTooHard } from "../effort.js";
import { edgeSpeller, readableSpeller } from "../sample/characters.js";
import { cover, embedder } from "../sample/cover.js";
import { seededRandom } from "../sample/random.js";
import { findShortest } from "../sample/shortest.js";
import { canWrite, randomMatch, shortestMatch } from "../sample/write.js";
import { FIRST_SYMBOL } from "../symbols.js";
import { stringOfValues, wholeCharacters } from "../utf8.js";
import type { Pair } from "./pairing.js";
import type { Clue, Direction } from "./proof.js";

/** The random strings that one comparison tries, shared among its rules. */
const RANDOM_STRINGS = 4_000;

/** Longer strings are shown as they were found. */
const LONGEST_SHRUNK = 200;

interface Batch {
  readonly texts: readonly (string | undefined)[];
  /** What judging one may take. A random string gets only a search's usual few, since any other is as likely to tell. */
  readonly steps?: number;
}

export type DifferenceSearch = (pair: Pair, direction: Direction, clues: readonly Clue[]) => string | undefined;

/** A bounded search for a string that one rule of a pair has and the other lacks. The real recognizers judge each. */
export function createSearch(
  grammars: readonly [Grammar, Grammar],
  pairs: readonly Pair[],
  open: readonly Pair[],
): DifferenceSearch {
  const shortests = grammars.map(findShortest);
  const encodings = grammars.map((grammar, side) =>
    findEncodings(
      grammar,
      open.map((pair) => pair[side]!),
      {},
    ),
  );
  const recognizers = grammars.map((grammar, side) => {
    const program = compile(grammar, { recognizers: open.map((pair) => pair[side]!) });
    return new Map(createParsers(program).map(({ is }, index) => [program.rules[index]!.rule, is]));
  });

  function* candidates(rule: Rule, side: number, clues: readonly Clue[], encoding: Encoding): Generator<Batch> {
    const shortest = shortests[side]!;
    const embed = embedder(shortest, rule);
    const spell = (code: number): string =>
      code < FIRST_SYMBOL
        ? String.fromCodePoint(code)
        : (shortestMatch(shortest, pairs[code - FIRST_SYMBOL]![side]!) ?? "");
    const texts = clues.map(({ pair, codes }) => embed(pair[side]!, codes.map(spell).join("")));
    yield { texts, steps: budget.steps };
    const random = seededRandom(0);
    const covering = cover(shortest, rule, wholeCharacters(readableSpeller(random), encoding)).texts;
    yield { texts: covering.slice(0, RANDOM_STRINGS / Math.sqrt(open.length)), steps: budget.steps };
    yield {
      texts: Array.from({ length: RANDOM_STRINGS / open.length + 20 }, (_, index) =>
        randomMatch(shortest, rule, random, 4 + (index % 60), wholeCharacters(edgeSpeller(random), encoding)),
      ),
    };
  }

  return (pair, direction, clues) => {
    const side = direction === "gained" ? 1 : 0;
    const [has, lacks] = [side, 1 - side].map((index) => recognizers[index]!.get(pair[index]!)!);
    if (!canWrite(shortests[side]!, pair[side])) return undefined;
    const encoding = encodings[side]!.get(pair[side])!;
    for (const { texts, steps } of candidates(pair[side], side, clues, encoding)) {
      const differs = (text: string): boolean => unlessTooHard(() => !lacks!(text) && has!(text), steps) ?? false;
      const found = [...new Set(texts)]
        .map((values) => values && stringOfValues(values, encoding))
        .filter((text) => text !== undefined)
        .sort((a, b) => a.length - b.length)
        .find(differs);
      if (found !== undefined) return shrink(found, differs);
    }
    return undefined;
  };
}

/** Cuts out spans, the longest first, for as long as the string still shows the difference. */
function shrink(text: string, differs: (text: string) => boolean): string {
  let chars = [...text];
  for (let size = chars.length > LONGEST_SHRUNK ? 0 : Math.min(chars.length, 16); size > 0; size--) {
    for (let at = chars.length - size; at >= 0; at = Math.min(at - 1, chars.length - size)) {
      const shorter = chars.toSpliced(at, size);
      if (differs(shorter.join(""))) chars = shorter;
    }
  }
  return chars.join("");
}
