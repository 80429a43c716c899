import { checkGrammar } from "../../analysis/lint/check.js";
import { LINT_NAMES, type LintName } from "../../analysis/lint/names.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammar } from "../grammar.js";
import { diagnosticAsData, plural, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

interface Flags extends GrammarFlags {
  readonly disable?: LintName[];
  readonly all?: boolean;
}

/** Past a few, findings of one kind say more of a grammar's style than of its faults. */
const SHOWN_PER_LINT = 5;

export async function run(path: string, flags: Flags): Promise<ExitCode> {
  showProgress(`Checking ${path}`);
  const diagnostics = await checkGrammar(await readGrammar(path, flags), { rules: flags.rule, disable: flags.disable });
  const count = (wanted: string): number => diagnostics.filter(({ severity }) => severity === wanted).length;
  if (flags.json) print(toJson(diagnostics.map(diagnosticAsData), 2));
  else {
    reportDiagnostics(
      diagnostics.filter(({ code }) => !LINT_NAMES.includes(code as LintName)),
      flags.all ? Infinity : undefined,
    );
    for (const lint of LINT_NAMES) {
      const findings = diagnostics.filter(({ code }) => code === lint);
      const shown = flags.all ? findings : findings.slice(0, SHOWN_PER_LINT);
      reportDiagnostics(
        shown.map((finding) => ({ ...finding, message: `${finding.message} [${lint}]` })),
        Infinity,
      );
      if (shown.length < findings.length) {
        warn(`and ${findings.length - shown.length} more [${lint}]: see them with --all, or use --disable ${lint}`);
      }
    }
    print(`${plural(count("error"), "error")}, ${plural(count("warning"), "warning")}`);
  }
  return count("error") ? EXIT.trouble : EXIT.yes;
}
