// What a grammar means, computed plainly and slowly from its rules. It imports nothing of the compiler but types.
// A rule is given by its id or its name. Input is read as code points, and results are string indexes.

import type { Grammar } from "../../generator/grammar/model.js";
import { endsIn } from "./reference/ends.js";
import { type Derivation, firstDerivation } from "./reference/first-derivation.js";

export function referenceMatches(grammar: Grammar, rule: number | string, input: string): boolean {
  return covers(grammar, rule, codePoints(input), false);
}

/** The length of the longest prefix that could still begin a match; 0 if the rule matches nothing. */
export function referenceOffset(grammar: Grammar, rule: number | string, input: string): number {
  const values = codePoints(input);
  // Each prefix of a viable prefix is viable, so bisection finds the longest.
  let viable = 0;
  let hopeless = values.length + 1;
  while (hopeless - viable > 1) {
    const middle = (viable + hopeless) >> 1;
    if (covers(grammar, rule, values.slice(0, middle), true)) viable = middle;
    else hopeless = middle;
  }
  return stringIndexes(input)[viable];
}

/** The first derivation of the whole input, with a node for each rule. */
export function referenceParse(grammar: Grammar, rule: number | string, input: string): Derivation | undefined {
  return derive(grammar, rule, input, false);
}

/** The derivation that would be first if only the order in which the rules are written counted. */
export function firstAsWritten(grammar: Grammar, rule: number | string, input: string): Derivation | undefined {
  return derive(grammar, rule, input, true);
}

function derive(grammar: Grammar, rule: number | string, input: string, isByOrderAlone: boolean) {
  const values = codePoints(input);
  const indexes = stringIndexes(input);
  const inIndexes = (node: Derivation): Derivation => ({
    rule: node.rule,
    start: indexes[node.start],
    end: indexes[node.end],
    children: node.children.map(inIndexes),
  });
  const root = firstDerivation(grammar, lookUp(grammar, rule).id, values, endsIn(grammar, values), isByOrderAlone);
  return root && inIndexes(root);
}

function covers(grammar: Grammar, rule: number | string, values: number[], openEnded: boolean): boolean {
  return endsIn(grammar, values, openEnded)(lookUp(grammar, rule).body, 0).has(values.length);
}

const lookUp = (grammar: Grammar, rule: number | string) =>
  typeof rule === "number" ? grammar.rules[rule] : grammar.rules[grammar.names.get(rule.toLowerCase())[0]];

const codePoints = (input: string) => Array.from(input, (character) => character.codePointAt(0)!);

/** The string index at which each code point starts, then the string's length. */
function stringIndexes(input: string): number[] {
  const indexes = [0];
  for (const character of input) indexes.push(indexes.at(-1)! + character.length);
  return indexes;
}
