// What the definition of the first parse says of a grammar: which characters are text, and which repeats have boundaries.

import type { CharSet, Expr, Grammar, Repeat } from "../../../generator/grammar/model.js";

const WORD_RANGES = [
  [0x30, 0x39],
  [0x41, 0x5a],
  [0x61, 0x7a],
];

export const isInWord = (value: number | undefined) => WORD_RANGES.some(([low, high]) => low <= value && value <= high);

const holdsWordCharacter = ([first, last]) => WORD_RANGES.some(([low, high]) => first <= high && low <= last);

const holdsOtherCharacter = ([first, last]) => !WORD_RANGES.some(([low, high]) => low <= first && last <= high);

const holdsSpacing = ([first, last]) => [0x09, 0x0d, 0x20].some((code) => first <= code && code <= last);

const partsOf = (expr: Expr): readonly Expr[] => expr.items ?? (expr.item && expr.max > 0 ? [expr.item] : []);

/**
 * The longest run of letters and digits that a match can be, begin with, end with and hold. NONE if there is no such match.
 * No word of a test's grammar is as long as ENDLESS unless it can be of any length.
 */
type Words = [whole: number, start: number, end: number, anywhere: number];
const NONE = -Infinity;
const ENDLESS = 2000;
const NO_MATCH: Words = [NONE, NONE, NONE, NONE];
const EMPTY: Words = [0, 0, 0, 0];

const either = (a: Words, b: Words) => a.map((length, index) => Math.max(length, b[index])) as Words;

function joined([whole, start, end, anywhere]: Words, b: Words): Words {
  if (anywhere === NONE || b[3] === NONE) return NO_MATCH;
  const lengths = [
    whole + b[0],
    Math.max(start, whole + b[1]),
    Math.max(b[2], end + b[0]),
    Math.max(anywhere, b[3], end + b[1]),
  ];
  return lengths.map((length) => Math.min(length, ENDLESS)) as Words;
}

function repeated(item: Words, times: number): Words {
  if (times === 0) return EMPTY;
  const half = repeated(item, Math.floor(times / 2));
  return joined(joined(half, half), times % 2 ? item : EMPTY);
}

function wordsOfSet(set: CharSet): Words {
  if (!set.length) return NO_MATCH;
  return set.some(holdsWordCharacter) ? [1, 1, 1, 1] : [NONE, 0, 0, 0];
}

export function treatmentIn({ rules }: Grammar) {
  /** The least solution of a recursive definition, by evaluating every rule again until none changes. */
  function define<T>(initial: T, evaluate: (expr: Expr, of: (expr: Expr) => T) => T) {
    const values = rules.map(() => initial);
    const of = (expr: Expr): T => (expr.kind === "reference" ? values[expr.rule] : evaluate(expr, of));
    for (const stale = new Set(rules); stale.size; ) {
      for (const rule of [...stale]) {
        stale.delete(rule);
        const value = of(rule.body);
        if (String(value) !== String(values[rule.id])) for (const user of users[rule.id]) stale.add(user);
        values[rule.id] = value;
      }
    }
    const known = new Map<Expr, T>();
    return (expr: Expr) => known.get(expr) ?? known.set(expr, of(expr)).get(expr);
  }
  const users = rules.map(() => new Set());
  const noteUses = (user, expr) =>
    expr.kind === "reference" ? users[expr.rule].add(user) : partsOf(expr).map((part) => noteUses(user, part));
  for (const rule of rules) noteUses(rule, rule.body);

  const canBeEmpty = define(false, (expr, of) => {
    if (expr.kind === "literal") return expr.chars.length === 0;
    return expr.kind === "choice" ? expr.items.some(of) : expr.min === 0 || partsOf(expr).every(of);
  });
  /** In a match that has no word, and not counting those that can be blanks or a CR. */
  const fewestLiterals = define(Infinity, (expr, of) => {
    if (expr.kind === "literal") {
      if (!expr.chars.every((set) => set.some(holdsOtherCharacter))) return Infinity;
      return expr.chars.every((set) => set.some(holdsSpacing)) ? 0 : 1;
    }
    if (expr.kind === "choice") return Math.min(...expr.items.map(of));
    return expr.min === 0 ? 0 : (expr.min ?? 1) * partsOf(expr).reduce((all, part) => all + of(part), 0);
  });
  const mayRead = define(false, (expr, of) => expr.chars?.length > 0 || partsOf(expr).some(of));

  const words = define(NO_MATCH, (expr, of): Words => {
    if (expr.kind === "literal") return expr.chars.map(wordsOfSet).reduce(joined, EMPTY);
    if (expr.kind === "sequence") return expr.items.map(of).reduce(joined, EMPTY);
    if (expr.kind === "choice") return expr.items.map(of).reduce(either, NO_MATCH);
    const item = of(expr.item);
    return joined(repeated(item, expr.min), repeated(either(item, EMPTY), Math.min(expr.max - expr.min, ENDLESS)));
  });

  /** The parts of an expression that each match all of it. */
  function optionsOf(expr: Expr): readonly Expr[] {
    if (expr.kind === "repeat") return expr.min === 1 && expr.max === 1 ? [expr.item] : [];
    if (expr.kind !== "sequence") return partsOf(expr);
    return expr.items.filter(mayRead).length === 1 ? expr.items.filter(mayRead) : [];
  }
  const isClassRange = (range) => range[0] < range[1] && (holdsWordCharacter(range) || range[1] > 0x7f);
  const offersClass = define(false, (expr, of) =>
    expr.kind === "literal" ? expr.chars.length === 1 && expr.chars[0].some(isClassRange) : optionsOf(expr).some(of),
  );

  const isFree = (expr: Expr) => expr.kind === "repeat" && expr.times === undefined;
  const isItem = (expr: Expr) => isFree(expr) && expr.min === 0 && words(expr)[3] > 0;
  const endsInItem = define(false, (expr, of) => {
    const parts = partsOf(expr);
    const canBeLast = (index: number) => expr.kind !== "sequence" || parts.slice(index + 1).every(canBeEmpty);
    return isItem(expr) || parts.some((part, index) => of(part) && canBeLast(index));
  });

  return {
    optionsOf,
    offersClass,
    /** Whether two of its turns that meet inside a word cut it. */
    cutsWords: ({ item }: Repeat) => words(item)[3] >= ENDLESS,
    /** Whether it is an empty item where it takes no turn. */
    isItem,
    /** Whether a turn can be one separator and an empty item. */
    isList: (expr: Repeat) => isFree(expr) && expr.max > 1 && endsInItem(expr.item) && fewestLiterals(expr.item) <= 1,
  };
}
