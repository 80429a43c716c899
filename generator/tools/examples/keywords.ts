// What a rule spells out, by which a text can be told to be meant for it. Case and punctuation are left out, so that
// `"a=" "rtcp-fb" ":"` and `%s"a=rtcp-fb:"` have the same keyword.

import { findFirsts, WORD_CHARACTERS } from "../../compiler/terms/characters.js";
import { measure } from "../../compiler/terms/measure.js";
import { children, plainProductions } from "../../compiler/terms/terms.js";
import { overlaps } from "../../grammar/charset.js";
import type { CharSet, Expr, Grammar, Literal, Rule } from "../../grammar/model.js";
import { reachableRules } from "../../grammar/select.js";
import { append, obtain } from "../../support/maps.js";

/** Shorter words, such as "urn" and "a", begin the texts of too many other rules: what follows them is taken along. */
const TELLING_LENGTH = 4;

/** No opening that is worth knowing has more words. */
const MOST_WORDS = 8;

/** The character that a set stands for, if it is one character in either case. */
function characterOf(set: CharSet): string | undefined {
  const spellings = set.map(([first, last]) =>
    first === last ? String.fromCodePoint(first).toLowerCase() : undefined,
  );
  return spellings.every((one) => one === spellings[0]) ? spellings[0] : undefined;
}

function textOf({ chars }: Literal): string | undefined {
  const characters = chars.map(characterOf);
  return characters.includes(undefined) ? undefined : characters.join("");
}

const squeezed = (text: string): string => text.toLowerCase().replace(/[^a-z\d]+/g, "");

/** The keywords that a text could begin with, the longest first, each with the length that it takes up. A letter is one only before `=`. */
function openingsOfText(text: string): { opening: string; length: number }[] {
  const ends = Array.from(text.slice(0, 200).matchAll(/[A-Za-z\d]+/g), ({ 0: word, index }) => index + word.length);
  return ends
    .slice(0, MOST_WORDS)
    .map((length) => ({ opening: squeezed(text.slice(0, length)), length }))
    .filter(({ opening, length }) => opening.length > 1 || text[length] === "=")
    .reverse();
}

export type Spelled = "word" | "punctuation" | undefined;

export interface Keywords {
  /** The rules that open with the words that a text does: of those with the longest, the ones with the fewest others first. */
  rulesOpening(text: string): { rule: Rule; length: number }[];
  /** Whether a text has a word, or else punctuation, that the document's own part of the rule spells. */
  spells(rule: Rule, text: string): Spelled;
}

export function findKeywords(grammar: Grammar, rules: readonly Rule[]): Keywords {
  const imports = new Set(grammar.imports);
  const isOwn = ({ span }: Expr): boolean => !imports.has(span.source);
  const measures = measure(
    plainProductions(grammar),
    rules.map(({ id }) => id),
  );
  const firstsOf = findFirsts(measures);
  const startsWord = (expr: Expr): boolean => overlaps(firstsOf(expr), WORD_CHARACTERS);

  /** The letters and digits of a part that always has the same ones. Blanks, punctuation and comments have none. */
  function fixedWords(expr: Expr): string | undefined {
    if (expr.kind === "literal") return (textOf(expr) ?? (startsWord(expr) ? undefined : ""))?.replace(/[^a-z\d]/g, "");
    if (expr.kind === "reference" && !measures.cycleOf(expr.rule))
      return obtain(fixedByRule, expr.rule, () => fixedWords(grammar.rules[expr.rule]!.body));
    if (expr.kind !== "sequence") return startsWord(expr) ? undefined : "";
    const parts = expr.items.map(fixedWords);
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  const fixedByRule = new Map<number, string | undefined>();

  const openingsByRule = new Map<number, string[]>();
  function openingsOf(expr: Expr): string[] {
    if (expr.kind === "reference") {
      if (!openingsByRule.has(expr.rule)) {
        // Left recursion adds no opening.
        openingsByRule.set(expr.rule, []);
        openingsByRule.set(expr.rule, [...new Set(openingsOf(grammar.rules[expr.rule]!.body))]);
      }
      return openingsByRule.get(expr.rule)!;
    }
    if (expr.kind === "literal") return isOwn(expr) && expr.chars.length > 1 ? [fixedWords(expr) || []].flat() : [];
    if (expr.kind !== "sequence") return (children(expr) as Expr[]).flatMap(openingsOf);
    const found: string[] = [];
    let fixed = "";
    let hasOwn = false;
    for (const item of expr.items) {
      const words = fixedWords(item);
      const further = words === undefined && fixed.length < TELLING_LENGTH ? openingsOf(item) : [];
      if (words !== undefined) {
        fixed += words;
        hasOwn ||= words !== "" && (openingsOf(item).length > 0 || (item.kind === "literal" && isOwn(item)));
        continue;
      }
      found.push(...further.map((opening) => fixed + opening));
      if (further.length > 0 && measures.shortest(item) > 0) return found;
      if (fixed || measures.shortest(item) > 0) break;
    }
    return hasOwn ? [...found, fixed] : found;
  }

  const byOpening = new Map<string, Rule[]>();
  const openings = new Map(
    rules.map((rule) => [rule, openingsOf({ kind: "reference", rule: rule.id, span: rule.span })]),
  );
  for (const [rule, own] of [...openings].sort(([, a], [, b]) => a.length - b.length)) {
    for (const opening of own) if (/[a-z]/.test(opening)) append(byOpening, opening, rule);
  }

  const literalsIn = (expr: Expr): string[] =>
    expr.kind === "literal"
      ? [(isOwn(expr) && textOf(expr)) || []].flat()
      : (children(expr) as Expr[]).flatMap(literalsIn);
  const tokensOf = (text: string): string[] =>
    text
      .toLowerCase()
      .match(/[a-z][\w-]*[a-z\d]|[^\w\s]/g)
      ?.concat(text.includes("-") ? "-" : []) ?? [];
  const spelled = new Map<Rule, Set<string>>();

  return {
    rulesOpening: (text) =>
      openingsOfText(text).flatMap(({ opening, length }) =>
        (byOpening.get(opening) ?? []).map((rule) => ({ rule, length })),
      ),
    spells(rule, text) {
      const own = obtain(spelled, rule, () => {
        const literals = reachableRules(grammar, [rule]).flatMap(({ body }) => literalsIn(body));
        return new Set(literals.flatMap(tokensOf));
      });
      const shared = tokensOf(text).filter((token) => own.has(token));
      if (shared.length === 0) return undefined;
      return shared.some((token) => token.length > 2) ? "word" : "punctuation";
    },
  };
}
