// What a term is like as text: its characters, and whether it can vary at all. Shapes are decided from these alone,
// and never from the name of a rule.

import { charsOf, isWithin, sizeOf, union } from "../../grammar/charset.js";
import type { CharSet, Expr, Grammar, Literal, Rule } from "../../grammar/model.js";
import { textAt } from "../../grammar/syntax/source.js";
import { defineSet, findAlphabets, findFirsts, findLasts } from "../terms/characters.js";
import { type Measures, measure, type Property } from "../terms/measure.js";
import { children, plainProductions, type Term } from "../terms/terms.js";
import { findSeparatorChoices } from "./separators.js";

export interface Traits {
  readonly grammar: Grammar;
  readonly measures: Measures;
  /** Every character that a match can hold. */
  readonly alphabet: Property<CharSet>;
  /** The characters that a match can begin with. */
  readonly firsts: Property<CharSet>;
  /** The characters that a match can end with. */
  readonly lasts: Property<CharSet>;
  /** The characters that are a match on their own. */
  readonly singles: Property<CharSet>;
  /** The one text that it matches, but for blanks and the case of letters. Any blanks are written as one space. */
  readonly spelling: Property<string | undefined>;
  /** Whether its length has a bound, not counting parts that are only blanks. */
  readonly isShort: Property<boolean>;
  /** Whether it is a choice of separators, such as `"," / ";"` or `HTAB / LF`, with nothing but blanks around. */
  readonly choosesSeparator: Property<boolean>;
  /** Whether a setting gives a rule within it a value of its own, so that it must not be taken as plain text. */
  readonly holdsValue: Property<boolean>;
}

export const BLANKS: CharSet = charsOf(" \t\r\n");
export const SEPARATORS: CharSet = charsOf(",;");
export const DIGITS: CharSet = [[0x30, 0x39]];
export const LETTERS: CharSet = [
  [0x41, 0x5a],
  [0x61, 0x7a],
];

export const isBlank = ({ alphabet }: Traits, term: Term): boolean => isWithin(alphabet(term), BLANKS);

export const hasWord = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

export const ruleAt = ({ grammar }: Traits, expr: Expr): Rule | undefined =>
  expr.kind === "reference" ? grammar.rules[expr.rule] : undefined;

/** The rules that an expression names. For `<any X except Y>`, that is X. */
export function rulesIn(traits: Traits, expr: Expr): Rule[] {
  const { rules } = traits.grammar;
  if (expr.kind === "reference") return [rules[expr.rule]!];
  if (expr.kind === "sequence" && expr.isText) {
    const source = rules[expr.madeFrom?.[0] ?? -1];
    return source && isWithin(traits.alphabet(expr), traits.alphabet(source.body)) ? [source] : [];
  }
  return children(expr).flatMap((child) => rulesIn(traits, child as Expr));
}

/** Longer fixed text counts as text that varies, which keeps rules that double at each level cheap. */
export const LONGEST_SPELLING = 200;

/** `valued` are the rules that a setting gives a value of their own. */
export function findTraits(grammar: Grammar, valued: Iterable<Rule> = []): Traits {
  const measures = measure(plainProductions(grammar));
  const { shortest } = measures;
  const alphabet = findAlphabets(measures);
  const onlyBlanks = (term: Term): boolean => isWithin(alphabet(term), BLANKS);
  const offersSeparators = findSeparatorChoices(measures, alphabet);
  const choosesSeparator = (term: Term): boolean =>
    isWithin(alphabet(term), BLANKS, SEPARATORS) && offersSeparators(term);

  return {
    grammar,
    measures,
    alphabet,
    firsts: findFirsts(measures),
    lasts: findLasts(measures),
    singles: defineSet(measures, (term, of) => {
      if (shortest(term) > 1) return [];
      if (term.kind === "literal") return term.chars[0] ?? [];
      const solid = term.kind === "sequence" ? term.items.filter((item) => shortest(item) > 0) : [];
      return union((solid.length ? solid : children(term)).map(of));
    }),
    spelling: measures.define<string | undefined>(undefined, (term, of) => {
      if (choosesSeparator(term)) return undefined;
      if (onlyBlanks(term)) return alphabet(term).length ? " " : "";
      const text = spell(term, of);
      return text !== undefined && text.length <= LONGEST_SPELLING ? text.replace(/\s+/g, " ") : undefined;
    }),
    isShort: measures.define(false, (term, of) => {
      if (onlyBlanks(term)) return true;
      return !(term.kind === "repeat" && term.max === Infinity) && children(term).every(of);
    }),
    choosesSeparator,
    holdsValue: reaches(measures, new Set([...valued].map(({ id }) => id))),
  };
}

/** Whether one of the rules can match within a term, at any depth. */
export function reaches(measures: Measures, rules: ReadonlySet<number>): Property<boolean> {
  if (!rules.size) return () => false;
  const uses = (term: Term, of: Property<boolean>): boolean =>
    term.kind === "reference" ? rules.has(term.rule) || of(term) : children(term).some((child) => uses(child, of));
  const holders = measures.define(false, uses);
  return (term) => uses(term, holders);
}

function spell(term: Term, of: Property<string | undefined>): string | undefined {
  if (term.kind === "literal") return spellLiteral(term as Literal);
  const parts = children(term).map(of);
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (term.kind === "choice") return new Set(parts.map((part) => part.trim())).size === 1 ? parts[0] : undefined;
  if (term.kind !== "repeat") return parts.join("");
  return term.min === term.max && term.max <= LONGEST_SPELLING ? parts[0]!.repeat(term.min) : undefined;
}

/** A quoted string keeps the case that the grammar gives it. */
function spellLiteral({ chars, span }: Literal): string | undefined {
  const isOneLetter = (set: CharSet): boolean =>
    sizeOf(set) === 2 && isWithin(set, LETTERS) && set[0]![0] + 0x20 === set[1]?.[0];
  if (!chars.every((set) => (sizeOf(set) === 1 && set[0]![0] <= 0x10ffff) || isOneLetter(set))) return undefined;
  const text = chars.map((set) => String.fromCodePoint(set[0]![0])).join("");
  const quoted = /^(?:%[si])?"(.*)"$/i.exec(textAt(span))?.[1];
  return quoted?.toUpperCase() === text.toUpperCase() ? quoted : text;
}
