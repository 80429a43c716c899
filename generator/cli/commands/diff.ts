import { diffGrammars, type GrammarDiff } from "../../analysis/diff/diff.js";
import type { Grammar } from "../../grammar/model.js";
import { diagnosticsFor } from "../../grammar/select.js";
import { type Diagnostic, fail } from "../../syntax/diagnostic.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { describeRuleDiff, describeTypeChanges } from "../differences.js";
import { type GrammarFlags, readGrammar } from "../grammar.js";
import { plural, print, reportDiagnostics, showProgress, toJson } from "../terminal.js";

const MOST_SHOWN = 10;

export async function run(oldPath: string, newPath: string | undefined, flags: GrammarFlags): Promise<ExitCode> {
  const rules =
    flags.rule?.map((name) => (/^[^:]+:[^:]+$/.test(name) ? (name.split(":") as [string, string]) : name)) ?? [];
  const comparesNames = rules.some((rule) => typeof rule !== "string");
  if (newPath === undefined && !flags.patch && !comparesNames) {
    fail({
      code: "usage",
      message: "there is nothing to compare the grammar with",
      hint: "give a second one, --patch FILE or --rule OLD:NEW",
    });
  }
  showProgress("Comparing");
  const before = await readGrammar(oldPath, { ...flags, patch: [] });
  const after = await readGrammar(newPath ?? oldPath, flags);
  const diff = diffGrammars(before, after, { rules });
  reportDiagnostics(whyIncomplete(diff, [before, after]), MOST_SHOWN);

  const changed = diff.rules.filter(({ verdict }) => verdict !== "same");
  if (flags.json) print(toJson(diff, 2));
  else {
    const lines = (rules.length ? diff.rules : changed).map(describeRuleDiff);
    const same = diff.rules.length - changed.length;
    if (!rules.length) lines.push(`${plural(same, "rule")} the same (proven)`);
    print([...lines, ...describeTypeChanges(diff.types)].join("\n"));
  }
  if (changed.some(({ verdict }) => verdict !== "incomplete")) return EXIT.no;
  return changed.length ? EXIT.trouble : EXIT.yes;
}

/** The two sides may be one file, whose errors are then told once. */
function whyIncomplete(diff: GrammarDiff, grammars: readonly Grammar[]): Diagnostic[] {
  const incomplete = new Set(diff.rules.flatMap(({ rule, verdict }) => (verdict === "incomplete" ? rule : [])));
  const told = grammars.flatMap((grammar) => {
    const starts = grammar.rules.filter(({ name }) => incomplete.has(name));
    return diagnosticsFor(grammar, starts);
  });
  return [...new Map(told.map((one) => [`${one.span?.source.name} ${one.span?.start} ${one.message}`, one])).values()];
}
