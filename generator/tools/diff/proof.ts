import type { Dfa } from "../../compiler/automata/dfa.js";
import { withLoops } from "../../compiler/automata/loops.js";
import { type Encoding, findEncodings } from "../../compiler/compile/encoding.js";
import { type Measures, measure } from "../../compiler/terms/measure.js";
import { plainProductions, reference, referencesIn } from "../../compiler/terms/terms.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import { compareLanguages, type Difference, regularLanguage } from "../languages.js";
import { abstractGrammar } from "../symbols.js";
import { isWrittenAlike, type Pair } from "./pairing.js";

export type Direction = keyof Difference;

/** A pair's difference if some other pairs are taken to be equal. Those can stand in it, as symbols. */
interface Lemma {
  readonly difference: Difference | undefined;
  readonly assumed: readonly Pair[];
}

/** A string that one rule of a pair seems to have and the other to lack. A symbol in it is an index into the pairs. */
export interface Clue {
  readonly pair: Pair;
  readonly codes: readonly number[];
}

export interface Prover {
  /** The whole truth about the strings of a pair, if its rules are regular or written alike. */
  exact(pair: Pair): Difference | undefined;
  /** Whether there is surely no string in that direction. If not, there may be clues to one. */
  ruleOut(pair: Pair, direction: Direction): { proven: boolean; clues: Clue[] };
}

function remember<T>(work: (pair: Pair) => T): (pair: Pair) => T {
  const known = new Map<Pair, T>();
  return (pair) => obtain(known, pair, () => work(pair));
}

/** Kept with the grammar, since errata are each compared with the same one. */
const languages = new WeakMap<Grammar, { looped: Measures; known: Map<string, Dfa | undefined> }>();

function languageOf(grammar: Grammar, { id }: Rule, encoding: Encoding | undefined): Dfa | undefined {
  const { looped, known } = obtain(languages, grammar, () => ({
    looped: measure(withLoops(plainProductions(grammar))),
    known: new Map(),
  }));
  return obtain(known, `${id} ${encoding}`, () => regularLanguage(looped, reference(id), encoding));
}

/**
 * Regular rules are compared as automata. For the rest it goes by induction: a rule gains nothing if its body gains
 * nothing while the rules in it are taken as opaque, and the same holds of each of those.
 */
export function createProver(grammars: readonly [Grammar, Grammar], pairs: readonly Pair[]): Prover {
  const plain = grammars.map((grammar) => measure(plainProductions(grammar)));

  const encodings = grammars.map((grammar) => findEncodings(grammar, grammar.rules, {}));
  const encodingsOf = (pair: Pair): Encoding[] => pair.map((rule, side) => encodings[side]!.get(rule)!);

  function compare(pair: Pair, [old, current]: readonly Encoding[] = []): Difference | undefined {
    if (isWrittenAlike(...grammars, pair)) return { gained: undefined, lost: undefined };
    const before = languageOf(grammars[0], pair[0], old);
    return compareLanguages(before, before && languageOf(grammars[1], pair[1], current));
  }
  // The induction is over values, since a rule within a UTF-8 one may match only part of a character.
  const exactValues = remember(compare);
  const exact = remember((pair) =>
    encodingsOf(pair).includes("utf-8") ? compare(pair, encodingsOf(pair)) : exactValues(pair),
  );

  const lemmaWith = (isOpaque: (pair: Pair) => boolean): ((pair: Pair) => Lemma) => {
    const symbols = grammars.map(() => new Map<Rule, number>());
    for (const [index, pair] of pairs.entries()) {
      if (isOpaque(pair)) for (const side of [0, 1]) symbols[side]!.set(pair[side]!, index);
    }
    const abstractions = grammars.map((grammar, side) => abstractGrammar(grammar, (rule) => symbols[side]!.get(rule)));
    return remember((pair) => {
      const [before, after] = abstractions.map(({ measures }, side) =>
        regularLanguage(measures, reference(pair[side]!.id)),
      );
      const assumed = new Set<Pair>();
      for (const [side, { rules }] of grammars.entries()) {
        const reached = referencesIn(pair[side]!.body);
        for (const id of reached) {
          const symbol = symbols[side]!.get(rules[id]!);
          if (symbol === undefined) referencesIn(rules[id]!.body, reached);
          else assumed.add(pairs[symbol]!);
        }
      }
      return { difference: compareLanguages(before, after), assumed: [...assumed] };
    });
  };
  const byBodies = lemmaWith(() => true);
  const byRecursion = lemmaWith((pair) => pair.some(({ id }, side) => plain[side]!.cycleOf(id)));

  function ruleOut(start: Pair, direction: Direction): { proven: boolean; clues: Clue[] } {
    const holds = ({ difference }: Lemma): boolean => difference !== undefined && !difference[direction];
    const lemmasFor = (pair: Pair): Lemma[] => {
      const difference = exactValues(pair);
      if (difference) return [{ difference, assumed: [] }];
      return holds(byBodies(pair)) ? [byBodies(pair)] : [byBodies(pair), byRecursion(pair)];
    };
    const clues: Clue[] = [];
    // The same values are other strings in another encoding.
    let proven = new Set(encodingsOf(start)).size === 1;
    const needed = new Set([start]);
    for (const pair of needed) {
      const tried = lemmasFor(pair);
      const proof = tried.find(holds);
      proven &&= proof !== undefined;
      for (const lemma of proof ? [proof] : tried) {
        const codes = lemma.difference?.[direction];
        if (codes) clues.push({ pair, codes });
        for (const other of lemma.assumed) needed.add(other);
      }
    }
    return { proven, clues };
  }
  return { exact, ruleOut };
}
