import { spell } from "../../documents/definitions/prose.js";
import { printable } from "../../grammar/syntax/report.js";
import { LOCK_PATH } from "../../project/catalog/lock.js";
import { isUnchanged } from "../../tools/diff/diff.js";
import { describeCaseChanges } from "../cases/compare.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { describeRuleDiff, describeTypeChanges } from "../differences.js";
import { type CatalogUpdate, checkErrata, type MissingErratum } from "../rfcs/errata.js";
import { diagnosticAsData, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

export interface ProjectFlags {
  readonly from?: string;
  readonly config?: string;
  readonly apply?: boolean;
  readonly json?: boolean;
}

export async function checkProject({ from, config, apply, json }: ProjectFlags): Promise<ExitCode> {
  const report = await checkErrata({ from, config, apply, onProgress: showProgress });
  const { errata, updates, changed, diagnostics } = report;
  const isStuck = errata.some(({ obstacle }) => obstacle) || updates.some(({ edited }) => edited.length > 0);
  const isBehind = apply ? isStuck : errata.length + updates.length > 0;
  if (json) print(toJson({ ...report, diagnostics: diagnostics.map(diagnosticAsData) }, 2));
  else {
    reportDiagnostics(diagnostics);
    const lines = [
      ...errata.flatMap(describe),
      ...updates.flatMap(describeUpdate),
      ...changed.map((path) => `wrote ${path}`),
    ];
    print(lines.map(printable).join("\n") || "no new verified erratum changes a rule in use");
    if (isBehind && !apply) warn("hint: run the same command with --apply");
  }
  return isBehind ? EXIT.no : EXIT.yes;
}

function describe({ module, rfc, id, rules, effect, cases, obstacle }: MissingErratum): string[] {
  const diffs = effect?.rules.filter((rule) => !isUnchanged(rule)) ?? [];
  const details = [
    ...(obstacle ? [`it cannot be applied as it stands: ${obstacle}`] : []),
    ...diffs.map(describeRuleDiff),
    ...describeTypeChanges(effect?.types ?? []),
    ...describeCaseChanges(cases),
  ];
  return [
    `${module}: erratum ${id} of ${spell(rfc)} corrects ${rules.join(", ")}`,
    ...details.map((line) => `  ${line}`),
  ];
}

function describeUpdate({ module, entry, files, edited }: CatalogUpdate): string[] {
  const waysOut = `delete it to take abnf2ts/abnf/catalog/${entry}, or take it out of ${LOCK_PATH} to keep yours`;
  return [
    `${module}: the catalog has a newer copy of ${files.join(", ")}`,
    ...edited.map((path) => `  ${path} has been edited, so nothing of this is taken: ${waysOut}`),
  ];
}
