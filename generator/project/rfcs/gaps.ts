/** What an RFC leaves for the user to write, and the patch file in which to write it. */

import type { Grammar, Rule } from "../../grammar/model.js";
import { reachableRules, rulesNamed } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { locate, printable, printableLines } from "../../grammar/syntax/report.js";
import { stemOf, textAt } from "../../grammar/syntax/source.js";
import { obstaclesTo } from "../obstacles.js";
import { render } from "../render.js";

export interface Gap {
  /** The rule that a patch must define. */
  readonly name: string;
  readonly problem: Diagnostic;
  /** The rule in which the RFC leaves it open. */
  readonly rule: Rule;
}

/** Each name once, in the grammar's order. */
export function findGaps(grammar: Grammar, starts: readonly Rule[]): Gap[] {
  const gaps = new Map<string, Gap>();
  const empty = starts.flatMap((start) => obstaclesTo(grammar, start)).filter(({ code }) => code === "matches-nothing");
  for (const rule of reachableRules(grammar, starts)) {
    const errors = rule.problems.filter(({ severity }) => severity === "error");
    for (const problem of [...errors, ...empty.filter(({ span }) => span === rule.span)]) {
      const missing = missingName(problem);
      // A patch of that name would replace some other document's rule, so it must rewrite the rule that uses the name.
      const isTaken = problem.code !== "ambiguous-import" && rulesNamed(grammar, missing ?? "").length > 0;
      const name = missing === undefined || isTaken ? rule.name : missing;
      if (!gaps.has(name.toLowerCase()))
        gaps.set(name.toLowerCase(), { name, problem: withoutPatchHint(problem), rule });
    }
  }
  return [...gaps.values()];
}

/** Most hints tell how to give a patch on the command line, and here one is ready. */
function withoutPatchHint(problem: Diagnostic): Diagnostic {
  const { hint, ...rest } = problem;
  return hint && /--patch|--import|choose in a patch/.test(hint) ? rest : problem;
}

function missingName({ code, span }: Diagnostic): string | undefined {
  if (!span || !["undefined-rule", "ambiguous-import", "prose"].includes(code)) return undefined;
  return /^<?([a-z][\w-]*)>?$/i.exec(textAt(span))?.[1];
}

/** The patch file, which is all comments. One that is there already keeps its text, and gains the gaps that it lacks. */
export function gapsPatch(gaps: readonly Gap[], earlier: string | undefined): string {
  const listed = new Set(
    Array.from(earlier?.matchAll(/^[;\s]*?([\w-]+) *=/gm) ?? [], ([, name]) => name!.toLowerCase()),
  );
  const added = gaps.filter(({ name }) => !listed.has(name.toLowerCase()));
  if (earlier !== undefined && added.length === 0) return earlier;
  return (
    (earlier?.replace(/(?<!\n)$/, "\n") ?? "") +
    render("gaps", { isNew: earlier === undefined, gaps: added.map(describe) })
  );
}

function describe({ name, problem, rule }: Gap): object {
  const span = problem.span ?? rule.span;
  const rivals = problem.code === "ambiguous-import" ? (problem.related ?? []) : [];
  const choices = rivals.map((rival) => `<${name}, see [${stemOf(rival.span.source).toUpperCase()}]>`);
  return {
    heading: printable(`${span.source.name}:${locate(span).line}: ${problem.message}`),
    lines: printableLines(rule.abnf).split("\n"),
    hint: problem.hint && printable(problem.hint),
    answers: (choices.length > 0 ? choices : ["..."]).map((body) => printable(`${name} = ${body}`)),
  };
}
