import type { Measures } from "../../compiler/terms/measure.js";
import { children } from "../../compiler/terms/terms.js";
import type { Choice, Expr, Grammar, Rule } from "../../grammar/model.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";

export interface LintContext {
  readonly grammar: Grammar;
  readonly measures: Measures;
  /** The start rules that were given, if any. */
  readonly starts: readonly Rule[];
  /** The rules to lint: they are in use, and reach no error. */
  readonly rules: readonly Rule[];
}

export type Finding = Omit<Diagnostic, "severity" | "code">;

export type Lint = (context: LintContext) => Finding[] | Promise<Finding[]>;

/** Each once, though a `#` list has its element in several places. */
export function choicesIn(expr: Expr): Choice[] {
  return [...new Set([...(expr.kind === "choice" ? [expr] : []), ...(children(expr) as Expr[]).flatMap(choicesIn)])];
}
