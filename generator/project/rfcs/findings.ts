/** What the lints find in a module that `add` generates, as far as it bears on the module's results. */

import { inferShapes } from "../../compiler/shape/infer.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { withoutAccepted } from "../../tools/lint/accept.js";
import { checkGrammar } from "../../tools/lint/check.js";
import { LINT_NAMES, type LintName } from "../../tools/lint/names.js";
import type { ModuleConfig } from "../schema.js";
import type { Gap } from "./gaps.js";

/** The others speak of an RFC's style, or of speed. A dead alternative that matters is also an ambiguity. */
const ON_RESULTS: readonly LintName[] = ["matches-nothing", "split-brackets", "ambiguous"];

export interface Findings {
  /** For each start rule, the most harmful one that its result can show. Start rules may share one. */
  readonly ambiguities: readonly Gap[];
  readonly others: readonly Diagnostic[];
}

export async function lintStarts(
  grammar: Grammar,
  starts: readonly Rule[],
  { components, accept }: Pick<ModuleConfig, "components" | "accept"> = {},
): Promise<Findings> {
  if (starts.length === 0) return { ambiguities: [], others: [] };
  const all = await checkGrammar(grammar, {
    rules: starts.map(({ name }) => name),
    imports: true,
    disable: LINT_NAMES.filter((name) => !ON_RESULTS.includes(name)),
  });
  const found = withoutAccepted(grammar, all, accept).kept;
  // Within a part that is given as plain text, it makes no difference how that is read.
  const withFields = inferShapes(grammar, starts, { components }).objects.map(({ rule }) => rule);
  const ambiguities = found.flatMap((problem): Gap[] => {
    const rule = problem.code === "ambiguous" && withFields.find(({ span }) => span === problem.span);
    return rule ? [{ name: rule.name, problem, rule }] : [];
  });
  const worst = starts.map((start) => {
    const reached = new Set(reachableRules(grammar, [start]));
    return ambiguities.find(({ rule }) => reached.has(rule));
  });
  return {
    ambiguities: ambiguities.filter((one) => worst.includes(one)),
    others: found.filter(({ code }) => code !== "ambiguous" && ON_RESULTS.some((name) => name === code)),
  };
}
