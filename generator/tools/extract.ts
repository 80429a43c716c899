import { withNamesakesRenamed } from "../documents/definitions/namesakes.js";
import type { Extraction } from "../documents/extract.js";
import type { Grammar } from "../grammar/model.js";
import { assertUsable, diagnosticsFor, findRule, reachableRules } from "../grammar/select.js";
import { printableLines } from "../grammar/syntax/report.js";

/** The main file's rules as its patches leave them: those that the named rules reach, or else all. */
export function extractResolved(grammar: Grammar, names: readonly string[] = []): Extraction {
  assertUsable(grammar, []);
  const starts = names.length ? names.map((name) => findRule(grammar, name)) : grammar.rules;
  const rules = reachableRules(grammar, starts).filter(({ origin }) => origin === "own");
  return {
    abnf: withNamesakesRenamed(`${rules.map(({ abnf }) => printableLines(abnf)).join("\n\n")}\n`, grammar.names.keys()),
    diagnostics: diagnosticsFor(grammar, rules, names.length ? starts : []).filter(
      ({ severity }) => severity !== "error",
    ),
  };
}
