import { loadGrammar } from "../../documents/load.js";
import type { Grammar } from "../../grammar/model.js";
import { diagnosticsFor, ownRules } from "../../grammar/select.js";
import { type Diagnostic, fail } from "../../grammar/syntax/diagnostic.js";
import { diffGrammars, type GrammarDiff, isUnchanged } from "../../tools/diff/diff.js";
import { soundRules } from "../../tools/sound.js";
import { compareCasesOf, describeCaseChanges } from "../cases/compare.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { describeRuleDiff, describeTypeChanges } from "../differences.js";
import { readSource } from "../files.js";
import { type GrammarFlags, readGrammar, readGrammarInput } from "../grammar.js";
import { plural, print, reportDiagnostics, showProgress, toJson } from "../terminal.js";

interface Flags extends GrammarFlags {
  readonly oldPatch?: string[];
  readonly cases?: string[];
}

const MOST_SHOWN = 10;

export async function run(oldPath: string, newPath: string | undefined, flags: Flags): Promise<ExitCode> {
  const rules =
    flags.rule?.map((name) => (/^[^:]+:[^:]+$/.test(name) ? (name.split(":") as [string, string]) : name)) ?? [];
  const comparesNames = rules.some((rule) => typeof rule !== "string");
  if (newPath === undefined && !flags.patch && !flags.oldPatch && !comparesNames) {
    fail({
      code: "usage",
      message: "there is nothing to compare the grammar with",
      hint: "give a second one, --patch FILE or --rule OLD:NEW",
    });
  }
  showProgress("Comparing");
  const before = await readOldSide(oldPath, newPath !== undefined, flags);
  const after = await readGrammar(newPath ?? oldPath, flags);
  const diff = diffGrammars(before, after, { rules });
  reportDiagnostics(whyIncomplete(diff, [before, after]), MOST_SHOWN);

  const changed = diff.rules.filter((rule) => !isUnchanged(rule));
  const starts = rules.filter((rule) => typeof rule === "string");
  const cases = flags.cases && (await compareCasesOf(oldPath, starts, flags.cases))(before, after);
  if (flags.json) print(toJson({ ...diff, cases }, 2));
  else {
    const lines = (rules.length ? diff.rules : changed).map(describeRuleDiff);
    const same = diff.rules.length - changed.length;
    if (!rules.length) lines.push(`${plural(same, "rule")} the same (proven)`);
    print([...lines, ...describeTypeChanges(diff.types), ...describeCaseChanges(cases ?? [])].join("\n"));
  }
  if (cases?.length || changed.some(({ verdict }) => verdict !== "incomplete")) return EXIT.no;
  return changed.length ? EXIT.trouble : EXIT.yes;
}

/** Two revisions often share a gap. So unless the old side is given its own patches, it gets those that fill a gap in it. */
async function readOldSide(path: string, isAnotherFile: boolean, flags: Flags): Promise<Grammar> {
  const input = readGrammarInput(path, { ...flags, patch: flags.oldPatch ?? [] });
  let grammar = await loadGrammar(input);
  for (const name of isAnotherFile && !flags.oldPatch ? (flags.patch ?? []) : []) {
    const patched = await loadGrammar({ ...input, patches: [...grammar.patches, readSource(name)] });
    if (countUnsound(patched) >= countUnsound(grammar)) continue;
    grammar = patched;
    const message = `${name} fills a gap in ${path} too, so it applies to both sides`;
    reportDiagnostics([
      { severity: "note", code: "shared-patch", message, hint: "--old-patch names the old side's patches" },
    ]);
  }
  return grammar;
}

function countUnsound(grammar: Grammar): number {
  const sound = soundRules(grammar);
  return ownRules(grammar).filter((rule) => !sound.has(rule)).length;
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
