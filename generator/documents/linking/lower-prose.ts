/** Turns prose that has a meaning of its own into an expression. */

import { describedCharacters } from "../../grammar/characters-prose.js";
import { type CountProse, type Counts, readCount } from "../../grammar/counts.js";
import { difference } from "../../grammar/difference.js";
import { type Exception, type Operand, readException } from "../../grammar/except-prose.js";
import type { Expr } from "../../grammar/model.js";
import { Algebra, type Regular, TooLarge } from "../../grammar/regular.js";
import { type Diagnostic, DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import { LIMITS } from "../../grammar/syntax/limits.js";
import type { Span } from "../../grammar/syntax/source.js";
import type { ProseTerm } from "../../grammar/syntax/tree.js";
import { obtain } from "../../support/maps.js";
import { undefinedInProse } from "./unresolved.js";

/** What prose can ask about the grammar around it. */
export interface Surroundings {
  /** What a name means there, or nothing if it is not defined. */
  named(name: string): Expr | Diagnostic | undefined;
  /** Nothing for a rule whose own prose is being worked out. */
  bodyOf(rule: number): Expr | undefined;
  readonly counts: Counts;
  /** How deep the rules being written out are nested. One prose can lead to another, so they share it. */
  readonly nesting: { depth: number };
}

const DEEPEST_NESTING = 300;

/** Gives nothing for prose that is not understood whole. `user` is the rule that it stands in. */
export function lowerProse(term: ProseTerm, user: string, around: Surroundings): Expr | Diagnostic | undefined {
  const { text, span } = term;
  const set = describedCharacters(text);
  if (set) return { kind: "literal", chars: [set], span };
  const count = readCount(text);
  const exception = readException(text);
  try {
    if (count) return lowerCount(count, term, user, around);
    return exception && lowerException(exception, term, user, around);
  } catch (error) {
    if (error instanceof DiagnosticError) return error.diagnostics[0]!;
    if (!(error instanceof TooLarge)) throw error;
    const message = `this prose is too large when written out: it may have ${LIMITS.exceptSize} elements`;
    return { severity: "error", code: "limit", message, span, hint: `write "${user}" in ABNF, or exclude less` };
  }
}

function meaningOf({ names, chars }: Operand, term: ProseTerm, user: string, around: Surroundings): Expr {
  for (const name of names) {
    const meaning = around.named(name);
    if (meaning) return "kind" in meaning ? meaning : fail(meaning);
  }
  return chars ? { kind: "literal", chars, span: term.span } : fail(undefinedInProse(names[0]!, term, user));
}

function lowerCount({ number, item }: CountProse, term: ProseTerm, user: string, around: Surroundings): Expr {
  const rule = meaningOf({ names: [number], chars: undefined }, term, user, around);
  if (rule.kind !== "reference") fail({ code: "bad-count", message: "a rule cannot count itself", span: term.span });
  return around.counts.add(rule.rule, number, meaningOf(item, term, user, around), term.span);
}

function lowerException(exception: Exception, term: ProseTerm, user: string, around: Surroundings): Expr {
  const { span } = term;
  const algebra = new Algebra(LIMITS.exceptSize);
  const madeFrom = new Set<number>();
  const written = new Map<number, Regular | undefined>();

  function writeOutRule(rule: number): Regular {
    const expr = obtain(written, rule, () => {
      written.set(rule, undefined);
      const body = around.bodyOf(rule);
      return body && writeOut(body);
    });
    const message = `"except" takes only rules without recursion, and this leads to one that uses itself`;
    return expr ?? fail({ code: "recursive-except", message, span, hint: `write "${user}" in ABNF` });
  }

  /** The same without references. */
  function writeOut(expr: Expr): Regular {
    try {
      if (++around.nesting.depth > DEEPEST_NESTING) throw new TooLarge();
      switch (expr.kind) {
        case "literal":
          return algebra.sequence(expr.chars.map((set) => algebra.oneOf(set)));
        case "sequence":
          for (const rule of expr.madeFrom ?? []) madeFrom.add(rule);
          return algebra.sequence(expr.items.map(writeOut));
        case "choice":
          return algebra.choice(expr.items.map(writeOut));
        case "repeat":
          if (expr.times !== undefined)
            fail({ code: "bad-count", message: '"except" takes no rule that has a count', span });
          return expr.max === 0 ? algebra.empty : algebra.repeat(expr.min, expr.max, writeOut(expr.item));
        case "reference":
          madeFrom.add(expr.rule);
          return writeOutRule(expr.rule);
      }
    } finally {
      around.nesting.depth--;
    }
  }

  const anyOf = (operands: readonly Operand[]): Regular =>
    algebra.choice(operands.map((operand) => meaningOf(operand, term, user, around)).map(writeOut));
  const rest = difference(algebra, anyOf(exception.kept), anyOf(exception.excluded));
  const items = [placedAt(span, algebra.choice([rest, anyOf(exception.restored)]))];
  return { kind: "sequence", items, isText: true, madeFrom: [...madeFrom], span };
}

function placedAt(span: Span, whole: Regular): Expr {
  const known = new Map<Regular, Expr>();
  const place = (expr: Regular): Expr =>
    obtain(known, expr, (): Expr => {
      if (expr.kind === "repeat") return { kind: "repeat", min: expr.min, max: expr.max, item: place(expr.item), span };
      if ("items" in expr) return { kind: expr.kind, items: expr.items.map(place), span };
      return { kind: "literal", chars: expr.kind === "literal" ? expr.chars : [], span };
    });
  return place(whole);
}
