import { spell } from "../../grammar/prose.js";
import { printable } from "../../syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { describeRuleDiff, describeTypeChanges } from "../differences.js";
import { checkErrata, type MissingErratum } from "../rfcs/errata.js";
import { diagnosticAsData, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

export interface ProjectFlags {
  readonly from?: string;
  readonly config?: string;
  readonly apply?: boolean;
  readonly json?: boolean;
}

export async function checkProject({ from, config, apply, json }: ProjectFlags): Promise<ExitCode> {
  const report = await checkErrata({ from, config, apply, onProgress: showProgress });
  const { errata, changed, diagnostics } = report;
  const isBehind = errata.some(({ obstacle }) => !apply || obstacle);
  if (json) print(toJson({ ...report, diagnostics: diagnostics.map(diagnosticAsData) }, 2));
  else {
    reportDiagnostics(diagnostics);
    const lines = [...errata.flatMap(describe), ...changed.map((path) => `wrote ${path}`)];
    print(lines.map(printable).join("\n") || "no new verified erratum changes a rule in use");
    if (isBehind && !apply) warn("hint: run the same command with --apply");
  }
  return isBehind ? EXIT.no : EXIT.yes;
}

function describe({ module, rfc, id, rules, effect, obstacle }: MissingErratum): string[] {
  const diffs = effect?.rules.filter(({ verdict }) => verdict !== "same") ?? [];
  const details = [
    ...(obstacle ? [`it cannot be applied as it stands: ${obstacle}`] : []),
    ...diffs.map(describeRuleDiff),
    ...describeTypeChanges(effect?.types ?? []),
  ];
  return [
    `${module}: erratum ${id} of ${spell(rfc)} corrects ${rules.join(", ")}`,
    ...details.map((line) => `  ${line}`),
  ];
}
