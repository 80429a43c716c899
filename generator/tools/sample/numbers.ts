// The number of a count says how much text must follow it, so a sample takes one of its smallest values.

import { measure, type Property } from "../../compiler/terms/measure.js";
import { children, plainProductions, type Term } from "../../compiler/terms/terms.js";
import { listCharacters } from "../../grammar/charset.js";
import { countsIn } from "../../grammar/counts.js";
import type { Expr, Grammar, Repeat } from "../../grammar/model.js";

/** The N of `<N times X>`. */
export interface CountedNumber {
  /** The first count that it governs. */
  readonly count: Repeat;
  /** Its shortest and smallest matches, the least first. */
  readonly spellings: readonly { readonly digits: string; readonly value: number }[];
}

/** The spellings of a sequence multiply, so only the shortest few of each part are kept. */
const MOST_SPELLINGS = 16;

/** A number that needs more digits than this is not written. */
const MOST_DIGITS = 1_000;

export const numberValue = (digits: string, radix: number): number => Number.parseInt(digits || "0", radix);

/** By `NumberEdge.number`. */
export function findNumbers(grammar: Grammar): Map<number, CountedNumber> {
  const numbers = new Map<number, CountedNumber>();
  const counts = grammar.rules.flatMap(({ body }) => countsIn(body));
  if (!counts.length) return numbers;
  const elements = grammar.rules.flatMap(({ body }) => numbersIn(body));
  const roots = elements.flatMap(({ element }) => (element.kind === "reference" ? element.rule : []));
  const spellingsOf = measure(plainProductions(grammar), roots).define(
    [],
    spell,
    (a, b) => JSON.stringify(a) === JSON.stringify(b),
  );
  for (const { number, radix, element } of elements) {
    const spellings = spellingsOf(element).map((digits) => ({ digits, value: numberValue(digits, radix) }));
    const count = counts.find(({ times }) => times === number);
    if (count) numbers.set(number, { count, spellings: spellings.sort((a, b) => a.value - b.value) });
  }
  return numbers;
}

function numbersIn(expr: Expr): { number: number; radix: number; element: Expr }[] {
  return (children(expr) as Expr[]).flatMap((item, index, items) =>
    item.kind === "literal" && item.numberEdge?.edge === "open"
      ? { ...item.numberEdge, element: items[index + 1]! }
      : numbersIn(item),
  );
}

const earliest = (texts: readonly string[]): string[] =>
  [...new Set(texts)]
    .sort()
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_SPELLINGS);

const joined = (parts: readonly (readonly string[])[]): string[] =>
  parts.reduce<string[]>(
    (heads, tails) =>
      earliest(heads.flatMap((head) => tails.map((tail) => head + tail))).filter(({ length }) => length <= MOST_DIGITS),
    [""],
  );

function spell(term: Term, of: Property<string[]>): string[] {
  if (term.kind === "literal") return joined(term.chars.map(listCharacters));
  if (term.kind === "choice") return earliest(term.items.flatMap(of));
  if (term.kind !== "repeat") return joined(children(term).map(of));
  if (term.max === 0) return [""];
  const item = of(term.item);
  const required = Array(Math.min(term.min, MOST_DIGITS + 1)).fill(item);
  return joined(term.max > term.min ? [...required, ["", ...item]] : required);
}
