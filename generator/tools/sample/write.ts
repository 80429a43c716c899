import { hasCount } from "../../grammar/counts.js";
import type { Expr, NumberEdge, Rule } from "../../grammar/model.js";
import { edgeSpeller, readableSpeller, type Speller } from "./characters.js";
import { numberValue } from "./numbers.js";
import { type Random, seededRandom } from "./random.js";
import type { Fork, Shortest } from "./shortest.js";

/** No match is written if the shortest one is longer than this many characters. */
export const MAX_LENGTH = 100_000;

/** After this many steps a walk only takes shortest options, so that it ends even in cycles that write nothing. */
const MAX_FREE_STEPS = 5_000;

/** Options forced on a walk, one for each expression on a path down. In a sequence it is the item to follow. */
export interface Route {
  readonly option: number;
  readonly next?: Route | undefined;
  /** Written in place of the expression. */
  readonly text?: string;
}

export interface Walk {
  readonly spell: Speller;
  /** How many characters `choose` may add to the shortest match. */
  readonly slack: number;
  /** An option whose cost is at most `slack`, or undefined for the shortest. */
  readonly choose: (fork: Fork, slack: number) => number | undefined;
  readonly route?: Route | undefined;
}

export const canWrite = (shortest: Shortest, rule: Rule): boolean => shortest.length(rule.body) <= MAX_LENGTH;

/** A shortest string that the rule matches, if there is one within MAX_LENGTH. */
export function shortestMatch(
  shortest: Shortest,
  rule: Rule,
  route?: Route,
  spell: Speller = readableSpeller(seededRandom(0)),
): string | undefined {
  if (!canWrite(shortest, rule)) return undefined;
  return write(shortest, rule, { spell, slack: 0, choose: () => undefined, route });
}

/** A random match of a rule that `canWrite`, at most `slack` characters longer than its shortest. */
export function randomMatch(
  shortest: Shortest,
  rule: Rule,
  random: Random,
  slack: number,
  spell: Speller = edgeSpeller(random),
  route?: Route,
): string | undefined {
  function anyOption(fork: Fork): number {
    if (fork.kind === "choice") return random(fork.items.length);
    if (fork.max < Infinity && random(5) === 0) return fork.max;
    return fork.min + random(Math.min(fork.max - fork.min, 3) + 1);
  }
  // Drawing again, rather than listing what fits, keeps a choice among thousands as cheap as one between two.
  function choose(fork: Fork, left: number): number | undefined {
    for (let draws = 0; draws < 4; draws++) {
      const option = anyOption(fork);
      if (shortest.cost(fork, option) <= left) return option;
    }
    return undefined;
  }
  return write(shortest, rule, { spell, slack, choose, route });
}

const leastDigits: Speller = ({ chars }) => chars.map((set) => String.fromCharCode(set[0]![0])).join("");

/** Where a route through a sequence comes to the count of a number, if it does. */
function routeAtCount(expr: Expr, route: Route | undefined, number: number): Route | undefined {
  if (!route || expr.kind === "literal" || expr.kind === "reference") return undefined;
  if (expr.kind !== "repeat") return routeAtCount(expr.items[route.option]!, route.next, number);
  return expr.times === number ? route : routeAtCount(expr.item, route.next, number);
}

/**
 * Derives one string from left to right, on a stack of its own. There is none if the walk is led to a number whose
 * count would pass MAX_LENGTH.
 */
export function write(shortest: Shortest, rule: Rule, walk: Walk): string | undefined {
  const pending: [Expr, Route | undefined][] = [[rule.body, walk.route]];
  let { slack } = walk;
  let steps = 0;
  let text = "";
  /** The numbers that have been written, for as long as a count can use them. */
  const numbers: { number: number; value: number }[] = [];

  function decide(fork: Fork): number {
    const option = (steps < MAX_FREE_STEPS ? walk.choose(fork, slack) : undefined) ?? shortest.option(fork);
    slack -= shortest.cost(fork, option);
    return option;
  }

  /** Decides on the turns of its count first, unless the route leads into the number itself. */
  function writeNumber({ number, radix }: NumberEdge, turnsOnRoute: number | undefined): void {
    const [body, route] = pending.pop()!;
    const { count, spellings } = shortest.numbers.get(number)!;
    const turns = turnsOnRoute ?? decide(count);
    const digits = route
      ? shortestMatch(shortest, { ...rule, body }, route, leastDigits)!
      : (spellings.find(({ value }) => value >= turns) ?? spellings.at(-1)!).digits;
    numbers.push({ number, value: numberValue(digits, radix) });
    text += digits;
  }

  /** A count's length depends on its number, so it may not be empty this time. */
  const mayBeLeftOut = (expr: Expr): boolean => shortest.length(expr) === 0 && !(numbers.length && hasCount(expr));

  for (let task = pending.pop(); task; task = pending.pop()) {
    const [expr, route] = task;
    if (route?.text !== undefined) {
      text += route.text;
      continue;
    }
    if (expr.kind === "literal" && expr.numberEdge) {
      if (expr.numberEdge.edge === "open") writeNumber(expr.numberEdge, route?.option);
      if (expr.numberEdge.edge === "drop") numbers.pop();
      continue;
    }
    // Even the empty string can have a derivation of exponential size.
    if (!route && ++steps >= MAX_FREE_STEPS && mayBeLeftOut(expr)) continue;
    switch (expr.kind) {
      case "literal":
        text += walk.spell(expr);
        break;
      case "reference":
        pending.push([shortest.grammar.rules[expr.rule]!.body, route?.next]);
        break;
      case "sequence":
        for (let index = expr.items.length - 1; index >= 0; index--) {
          const item = expr.items[index]!;
          if (item.kind === "literal" && item.numberEdge)
            pending.push([item, routeAtCount(expr, route, item.numberEdge.number)]);
          else pending.push([item, index === route?.option ? route.next : undefined]);
        }
        break;
      case "choice":
        pending.push([expr.items[route?.option ?? decide(expr)]!, route?.next]);
        break;
      case "repeat": {
        const counted = numbers.findLast(({ number }) => number === expr.times)?.value;
        if (counted && text.length + counted * shortest.length(expr.item) > MAX_LENGTH) return undefined;
        const count = counted ?? route?.option ?? decide(expr);
        // Any number of repeats can be left out if they may be empty.
        const written = mayBeLeftOut(expr.item) ? Math.min(count, 4) : count;
        for (let left = written; left > 0; left--) pending.push([expr.item, left === 1 ? route?.next : undefined]);
      }
    }
  }
  return text;
}
