import { spell } from "../../grammar/prose.js";
import { abridge } from "../../support/text.js";
import { fail } from "../../syntax/diagnostic.js";
import { printable } from "../../syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type AddReport, add } from "../rfcs/add.js";
import { diagnosticAsData, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

interface Flags {
  readonly rule?: string[];
  readonly section?: string[];
  readonly out?: string;
  readonly from?: string;
  readonly config?: string;
  readonly json?: boolean;
}

const NAMES_SHOWN = 8;

const list = (names: readonly string[]): string => abridge(names, NAMES_SHOWN);

export async function run(
  number: string,
  { rule: rules, section: sections, out, from, config, json }: Flags,
): Promise<ExitCode> {
  const digits = /^(?:rfc[ -]?)?(\d{1,6})$/i.exec(number)?.[1];
  if (!digits) {
    const hint = 'give one such as 3986; for a file of your own, use "abnf2ts init"';
    fail({ code: "usage", message: `"${number}" is not the number of an RFC`, hint });
  }
  const report = await add({ rfc: Number(digits), rules, sections, out, from, config, onProgress: showProgress });
  if (json) {
    const gaps = report.gaps.map(({ name, problem }) => ({ name, problem: diagnosticAsData(problem) }));
    print(toJson({ ...report, gaps, diagnostics: report.diagnostics.map(diagnosticAsData) }, 2));
  } else show(report);
  return report.pending.length > 0 ? EXIT.no : EXIT.yes;
}

function show({ diagnostics, imports, errata, changed, generated, pending, gaps, gapsFile }: AddReport): void {
  reportDiagnostics(diagnostics);
  const lines = [
    ...imports.map(({ rfc, names }) => `from ${spell(rfc)}: ${list(names)}`),
    ...errata.map(({ rfc, id, rules }) => `erratum ${id} of ${spell(rfc)} corrects ${list(rules)}`),
    ...changed.map((path) => `wrote ${path}`),
    ...(changed.length === 0 ? ["no file changed"] : []),
    ...(generated.length > 0 ? [`start rules: ${list(generated)}`] : []),
  ];
  print(lines.map(printable).join("\n"));
  if (gapsFile === undefined) return;
  reportDiagnostics(gaps.map(({ problem }) => problem));
  warn(printable(`not generated yet: ${list(pending)}`));
  warn(printable(`hint: define ${list(gaps.map(({ name }) => name))} in ${gapsFile}, then run "abnf2ts generate"`));
}
