// What a grammar means, computed plainly and slowly from its rules. It shares nothing with the automata.
// A rule is given by its id or its name. Input is read as code points, and results are string indexes.

import type { Grammar } from "../../generator/grammar/model.js";
import { findRule } from "../../generator/grammar/select.js";
import { orderProductions } from "../../generator/order/order.js";
import { obtain } from "../../generator/support/maps.js";
import { plainProductions } from "../../generator/terms/terms.js";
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
  const { id } = lookUp(grammar, rule);
  return firstAsWritten(withGuards(grammar, id), id, input);
}

const guarded = new WeakMap<Grammar, Map<number, Grammar>>();

function withGuards(grammar: Grammar, start: number): Grammar {
  if (!guarded.has(grammar)) guarded.set(grammar, new Map());
  return obtain(guarded.get(grammar), start, () => {
    const productions = orderProductions(plainProductions(grammar), [start]);
    return { ...grammar, rules: grammar.rules.map((one) => ({ ...one, body: productions[one.id].body })) };
  });
}

/** The first derivation in the order that the rules are written in, and that any guards on them give. */
export function firstAsWritten(grammar: Grammar, rule: number | string, input: string): Derivation | undefined {
  const values = codePoints(input);
  const indexes = stringIndexes(input);
  const inIndexes = (node: Derivation): Derivation => ({
    rule: node.rule,
    start: indexes[node.start],
    end: indexes[node.end],
    children: node.children.map(inIndexes),
  });
  const root = firstDerivation(grammar, lookUp(grammar, rule).id, values, endsIn(grammar, values));
  return root && inIndexes(root);
}

function covers(grammar: Grammar, rule: number | string, values: number[], openEnded: boolean): boolean {
  return endsIn(grammar, values, openEnded)(lookUp(grammar, rule).body, 0).has(values.length);
}

const lookUp = (grammar: Grammar, rule: number | string) =>
  typeof rule === "number" ? grammar.rules[rule] : findRule(grammar, rule);

const codePoints = (input: string) => Array.from(input, (character) => character.codePointAt(0)!);

/** The string index at which each code point starts, then the string's length. */
function stringIndexes(input: string): number[] {
  const indexes = [0];
  for (const character of input) indexes.push(indexes.at(-1)! + character.length);
  return indexes;
}
