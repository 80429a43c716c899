import { type GrammarInput, loadGrammar } from "../../documents/load.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import { abridge } from "../../support/text.js";
import { isUnchanged } from "../../tools/diff/diff.js";
import { type JudgedErratum, judgeErrata, loadWithErratum } from "../../tools/errata/effects.js";
import { errataPatch, readErrata } from "../../tools/errata/index.js";
import { type CaseChange, compareCasesOf, describeCaseChanges, ifBothCompile } from "../cases/compare.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { describeRuleDiff } from "../differences.js";
import { readSource } from "../files.js";
import { GRAMMAR_FLAGS, type GrammarFlags, readGrammarInput, refuseStrayFlags } from "../grammar.js";
import { plural, print, showProgress, toJson, warn } from "../terminal.js";
import type { ProjectFlags } from "./project-errata.js";

interface Flags extends GrammarFlags, ProjectFlags {
  readonly rfc?: number;
  readonly id?: number[];
  readonly verified?: boolean;
  readonly cases?: string[];
}

type Judgement = JudgedErratum & { readonly cases?: readonly CaseChange[] };

const NAMES_SHOWN = 8;

export async function run(path: string | undefined, feed: string | undefined, flags: Flags): Promise<ExitCode> {
  refuseStrayFlags(path, flags, [...GRAMMAR_FLAGS, "rfc", "id", "verified", "cases"], ["from", "apply", "config"]);
  if (path === undefined) return (await import("./project-errata.js")).checkProject(flags);
  const hint = "name a copy of errata.json after it, or leave the grammar out to check the config's modules";
  return judgeGrammar(path, feed ?? fail({ code: "usage", message: "a grammar needs a feed", hint }), flags);
}

async function judgeGrammar(path: string, feed: string, flags: Flags): Promise<ExitCode> {
  const input = readGrammarInput(path, flags);
  const errata = await readErrata(input, readSource(feed), { rfc: flags.rfc, ids: flags.id, verified: flags.verified });
  if (flags.id || flags.verified) {
    print(errataPatch(errata).trimEnd() || "; No erratum is verified.");
    const missing = errata.filter(
      ({ id, outcome }) => outcome === "unreadable" || (outcome === "no-rule" && flags.id?.includes(id)),
    );
    for (const { id, remark } of missing) {
      warn(`warning: the patch has no rule for erratum ${id}: ${printable(remark ?? "it changes none")}`);
    }
    return missing.some(({ id }) => flags.id?.includes(id)) ? EXIT.no : EXIT.yes;
  }
  showProgress(`Judging ${plural(errata.length, "record")}`);
  const judged = await withCases(input, await judgeErrata(input, errata, flags.rule), flags);
  if (flags.json) {
    const records = judged.map(({ changes: _, ...erratum }) => erratum);
    print(toJson(records, 2));
  } else print(judged.flatMap((erratum) => describe(erratum, flags.rule !== undefined)).join("\n") || "no errata");
  return EXIT.yes;
}

async function withCases(input: GrammarInput, errata: JudgedErratum[], { rule, cases }: Flags): Promise<Judgement[]> {
  if (!cases) return errata;
  const compare = await compareCasesOf(input.grammar.name, rule, cases);
  const before = await loadGrammar(input);
  const judged: Judgement[] = [];
  for (const erratum of errata) {
    const after = erratum.patch === undefined ? before : await loadWithErratum(input, erratum);
    judged.push({ ...erratum, cases: ifBothCompile(compare, before, after) });
  }
  return judged;
}

/** Without chosen rules it shows those that the erratum rewrites, and counts the others that change with them. */
function describe(
  { id, status, section, outcome, remark, rules, effect, problem, cases = [] }: Judgement,
  showsAll: boolean,
): string[] {
  const summary = {
    "changes-rules": `changes ${rules.join(", ")}`,
    "no-rule": "changes no rule",
    unreadable: "seems to change a rule, but cannot be read",
  }[outcome];
  const rewritten = new Set(rules.map((name) => name.toLowerCase()));
  const diffs = effect?.rules ?? [];
  const shown = diffs.filter(({ rule }) => showsAll || rewritten.has(rule.toLowerCase()));
  const others = diffs.filter((diff) => !shown.includes(diff) && !isUnchanged(diff) && diff.verdict !== "incomplete");
  const list = (names: readonly string[]): string => abridge(names, NAMES_SHOWN);
  const details = [
    ...(remark ? [remark] : []),
    ...(problem ? [`its effect is unknown: ${problem}`] : []),
    ...shown.filter(({ verdict }) => !problem || verdict !== "incomplete").map(describeRuleDiff),
    ...(others.length ? [`also affects ${list(others.map(({ rule }) => rule))}`] : []),
    ...(effect?.types.length ? [`changes the generated types ${list(effect.types.map(({ type }) => type))}`] : []),
    ...describeCaseChanges(cases),
  ];
  return [
    `${id} (${status}${section ? `, section ${section}` : ""}): ${summary}`,
    ...details.map((line) => `  ${line}`),
  ].map(printable);
}
