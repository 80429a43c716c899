// Runs a module's cases on two versions of its grammar. What the cases expect plays no part.

import type { Grammar } from "../../grammar/model.js";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { locate, printable } from "../../grammar/syntax/report.js";
import type { ModuleConfig } from "../../project/schema.js";
import { obtain } from "../../support/maps.js";
import type { Outcome } from "../../tools/cases/outcome.js";
import { findDifferences } from "../../tools/cases/printed.js";
import { type OpenWorkspace, openWorkspace } from "../workspace.js";
import { openSubject } from "./subject.js";
import { readCasesFile, runCase } from "./test.js";
import { describeDifferences, quoteInput } from "./wording.js";

export interface CaseChange {
  readonly file: string;
  readonly line: number;
  readonly input: string;
  readonly change: "now matches" | "no longer matches" | "gives another result";
  /** For another result, the members that differ, as they are printed. */
  readonly details: readonly string[];
}

export type CaseComparer = (before: Grammar, after: Grammar) => CaseChange[];

export function createCaseComparer(module: ModuleConfig, { config, workspace }: OpenWorkspace): CaseComparer {
  const cases = (module.cases ?? []).flatMap((path) => readCasesFile(path, workspace));
  const known = new Map<Grammar, Outcome[]>();
  const outcomesOn = (grammar: Grammar): Outcome[] =>
    obtain(known, grammar, () => {
      const subject = openSubject(grammar, module, cases, config, workspace);
      return cases.map((one) => runCase(subject, one));
    });

  return (before, after) =>
    cases.flatMap(({ input, span }, index): CaseChange | [] => {
      const [old, current] = [outcomesOn(before)[index]!, outcomesOn(after)[index]!];
      const about = { file: span.source.name, line: locate(span).line, input, details: [] };
      if (old.error) return current.error ? [] : { ...about, change: "now matches" };
      if (current.error) return { ...about, change: "no longer matches" };
      const details = describeDifferences(findDifferences(old.result, current.result, true), "was", "is now");
      return details.length > 0
        ? { ...about, change: "gives another result", details: details.map((line) => line.trim()) }
        : [];
    });
}

/** For a grammar that is named on the command line. */
export async function compareCasesOf(
  grammar: string,
  rules: string[] | undefined,
  cases: string[],
): Promise<CaseComparer> {
  const module = { grammar, out: "module.ts", rules, cases };
  return createCaseComparer(module, await openWorkspace({ module }));
}

/** An erratum may be what fills a gap, or may open one. Then one side has no parser, and there is nothing to show. */
export function ifBothCompile(compare: CaseComparer, before: Grammar, after: Grammar): CaseChange[] {
  try {
    return compare(before, after);
  } catch (error) {
    const isInGrammar = ({ code }: Diagnostic): boolean =>
      !["bad-case", "unknown-rule", "bad-converters"].includes(code);
    if (error instanceof DiagnosticError && error.diagnostics.every(isInGrammar)) return [];
    throw error;
  }
}

export function describeCaseChanges(changes: readonly CaseChange[]): string[] {
  return changes.flatMap(({ file, line, input, change, details }) => [
    `${printable(file)}:${line}: ${quoteInput(input)} ${change}`,
    ...details.map((detail) => `  ${detail}`),
  ]);
}
