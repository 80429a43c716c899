import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Span } from "../../grammar/syntax/source.js";

/** By the code of a warning, such as a lint's name, the rules in which it is accepted. */
export type Accepted = Readonly<Record<string, readonly string[]>>;

const holds = (outer: Span, { source, start }: Span): boolean =>
  outer.source === source && outer.start <= start && start < outer.end;

/** The rule in whose definition a warning stands. */
export function ruleOf({ rules }: Grammar, { span }: Diagnostic): Rule | undefined {
  // Alternatives that `=/` adds lie outside their choice's span.
  const partsOf = (body: Expr): readonly Expr[] => (body.kind === "choice" ? [body, ...body.items] : [body]);
  return span && rules.find((rule) => [rule, ...partsOf(rule.body)].some((part) => holds(part.span, span)));
}

/** Leaves out the accepted warnings, and gives the entries that accept none. An error cannot be accepted. */
export function withoutAccepted(
  grammar: Grammar,
  diagnostics: readonly Diagnostic[],
  accepted: Accepted = {},
): { kept: Diagnostic[]; idle: { code: string; rule: string }[] } {
  const entries = Object.entries(accepted).flatMap(([code, rules]) => rules.map((rule) => ({ code, rule })));
  const entriesFor = (found: Diagnostic): typeof entries =>
    entries.filter(
      ({ code, rule }) =>
        found.severity !== "error" &&
        code === found.code &&
        rule.toLowerCase() === ruleOf(grammar, found)?.name.toLowerCase(),
    );
  const used = new Set(diagnostics.flatMap(entriesFor));
  return {
    kept: diagnostics.filter((found) => entriesFor(found).length === 0),
    idle: entries.filter((entry) => !used.has(entry)),
  };
}
