import type { Choice, Expr, Grammar, Repeat } from "../../grammar/model.js";
import { isWritable } from "./characters.js";
import { type CountedNumber, findNumbers } from "./numbers.js";

/** Where a derivation decides. An option there is an alternative's index, or a number of repeats. */
export type Fork = Choice | Repeat;

/** The shortest way through every expression of a grammar. */
export interface Shortest {
  readonly grammar: Grammar;
  readonly numbers: ReadonlyMap<number, CountedNumber>;
  /** In characters; Infinity where no text matches. */
  length(expr: Expr): number;
  /** Always taking this option gives a shortest match, and never goes round a cycle. */
  option(fork: Fork): number;
  /** How many characters longer than the shortest an option makes a match, at the least. */
  cost(fork: Fork, option: number): number;
}

/** Lengths start at Infinity and fall: when a rule's does, the rules that use it are measured again. */
export function findShortest(grammar: Grammar): Shortest {
  const lengths = new Map<Expr, number>();
  const options = new Map<Choice, number>();
  const users = grammar.rules.map(() => new Set<number>());
  const length = (expr: Expr) => lengths.get(expr) ?? Infinity;
  const numbers = findNumbers(grammar);
  const fewestTurns = ({ min, times }: Repeat): number =>
    times === undefined ? min : (numbers.get(times)?.spellings[0]?.value ?? Number.MAX_SAFE_INTEGER);

  function measure(expr: Expr, user: number): number {
    const shortest = measureParts(expr, user);
    lengths.set(expr, shortest);
    return shortest;
  }

  function measureParts(expr: Expr, user: number): number {
    switch (expr.kind) {
      case "literal":
        return isWritable(expr) ? expr.chars.length : Infinity;
      case "sequence":
        return expr.items.reduce((sum, item) => add(sum, measure(item, user)), 0);
      case "repeat":
        return times(fewestTurns(expr), measure(expr.item, user));
      case "reference":
        users[expr.rule]!.add(user);
        return length(grammar.rules[expr.rule]!.body);
      case "choice":
        // Only a strictly shorter alternative takes over, so it never depends on the choice itself.
        return expr.items.reduce((least, item, index) => {
          const itemLength = measure(item, user);
          if (itemLength < least) options.set(expr, index);
          return Math.min(least, itemLength);
        }, length(expr));
    }
  }

  const stale = new Set(grammar.rules.keys());
  for (const id of stale) {
    stale.delete(id);
    const { body } = grammar.rules[id]!;
    const before = length(body);
    if (measure(body, id) < before) for (const user of users[id]!) stale.add(user);
  }

  return {
    grammar,
    numbers,
    length,
    option: (fork) => (fork.kind === "choice" ? options.get(fork)! : fewestTurns(fork)),
    cost: (fork, option) =>
      fork.kind === "choice"
        ? length(fork.items[option]!) - length(fork)
        : times(Math.max(0, option - fewestTurns(fork)), length(fork.item)),
  };
}

// Lengths stop growing where they stop being exact, so that Infinity only ever means "no match".
const saturate = (length: number) => Math.min(length, Number.MAX_SAFE_INTEGER);

const add = (a: number, b: number) => (a === Infinity || b === Infinity ? Infinity : saturate(a + b));

function times(count: number, length: number): number {
  if (count === 0) return 0;
  return length === Infinity ? Infinity : saturate(count * length);
}
