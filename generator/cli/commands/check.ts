import { checkGrammar } from "../../analysis/lint/check.js";
import { LINT_NAMES, type LintName } from "../../analysis/lint/names.js";
import { fail } from "../../syntax/diagnostic.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammar } from "../grammar.js";
import { diagnosticAsData, plural, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

interface Flags extends GrammarFlags {
  readonly disable?: string[];
  readonly all?: boolean;
}

/** Past a few, findings of one kind say more of a grammar's style than of its faults. */
const SHOWN_PER_LINT = 5;

const isLint = (name: string): name is LintName => LINT_NAMES.includes(name as LintName);

/** `--disable` takes all the words after it, so the grammar may be among them. */
function sortWords(grammar: string | undefined, words: readonly string[]): { path: string; disable: LintName[] } {
  const others = words.filter((word) => !isLint(word));
  const path = grammar ?? others.pop();
  if (others.length > 0) {
    fail({ code: "usage", message: `there is no lint "${others[0]}"`, hint: `choose from ${LINT_NAMES.join(", ")}` });
  }
  return { path: path ?? fail({ code: "usage", message: "name the grammar to check" }), disable: words.filter(isLint) };
}

export async function run(grammar: string | undefined, flags: Flags): Promise<ExitCode> {
  const { path, disable } = sortWords(grammar, flags.disable ?? []);
  showProgress(`Checking ${path}`);
  const diagnostics = await checkGrammar(await readGrammar(path, flags), { rules: flags.rule, disable });
  const count = (wanted: string): number => diagnostics.filter(({ severity }) => severity === wanted).length;
  if (flags.json) print(toJson(diagnostics.map(diagnosticAsData), 2));
  else {
    reportDiagnostics(
      diagnostics.filter(({ code }) => !isLint(code)),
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
