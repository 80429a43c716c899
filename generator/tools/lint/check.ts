import { measure } from "../../compiler/terms/measure.js";
import { plainProductions } from "../../compiler/terms/terms.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { diagnosticsFor, findRule, ownRules, reachableRules } from "../../grammar/select.js";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { soundRules } from "../sound.js";
import { ambiguous } from "./ambiguous.js";
import { deadAlternative } from "./dead-alternative.js";
import type { Lint } from "./lint.js";
import { LINT_NAMES, type LintName } from "./names.js";
import { oldNotation } from "./old-notation.js";
import { coreRedefined, matchesNothing, slowEngine, unreachable } from "./rules.js";
import { splitBrackets } from "./split-brackets.js";

export interface CheckOptions {
  /** The start rules. By default every rule is checked. */
  readonly rules?: readonly string[] | undefined;
  /** Whether to lint the imported rules that they reach as well. */
  readonly imports?: boolean | undefined;
  readonly disable?: readonly LintName[] | undefined;
}

const LINTS: Record<LintName, Lint> = {
  "matches-nothing": matchesNothing,
  "split-brackets": splitBrackets,
  "dead-alternative": deadAlternative,
  unreachable,
  "core-redefined": coreRedefined,
  "old-notation": oldNotation,
  "slow-engine": slowEngine,
  ambiguous,
};

/** A grammar's errors, then its lints as warnings whose code is the lint's name. */
export async function checkGrammar(
  grammar: Grammar,
  { rules: names = [], imports = false, disable = [] }: CheckOptions = {},
): Promise<Diagnostic[]> {
  const hasSyntaxErrors = grammar.diagnostics.some(({ severity }) => severity === "error");
  const starts = hasSyntaxErrors ? [] : names.map((name) => findRule(grammar, name));
  const roots = starts.length ? starts : ownRules(grammar);
  const diagnostics = diagnosticsFor(grammar, roots, starts);
  if (hasSyntaxErrors) return diagnostics;

  const sound = soundRules(grammar);
  const isLinted = ({ origin }: Rule): boolean => origin === "own" || (imports && origin === "import");
  const rules = reachableRules(grammar, roots).filter((rule) => isLinted(rule) && sound.has(rule));
  const context = { grammar, measures: measure(plainProductions(grammar)), starts, rules };
  for (const code of LINT_NAMES.filter((name) => !disable.includes(name))) {
    try {
      for (const finding of await LINTS[code](context)) diagnostics.push({ severity: "warning", code, ...finding });
    } catch (error) {
      // A lint that compiles the grammar can meet a limit, which is one more thing to report.
      if (!(error instanceof DiagnosticError)) throw error;
      diagnostics.push(...error.diagnostics);
    }
  }
  return diagnostics;
}
