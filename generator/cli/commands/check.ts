import { loadGrammar } from "../../documents/load.js";
import type { Grammar } from "../../grammar/model.js";
import { type Diagnostic, fail } from "../../grammar/syntax/diagnostic.js";
import { startRulesOf } from "../../project/pending.js";
import { ruleOf, withoutAccepted } from "../../tools/lint/accept.js";
import { checkGrammar } from "../../tools/lint/check.js";
import { LINT_NAMES, type LintName } from "../../tools/lint/names.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { GRAMMAR_FLAGS, type GrammarFlags, readGrammar, refuseStrayFlags } from "../grammar.js";
import { diagnosticAsData, plural, print, reportDiagnostics, showProgress, toJson, warn } from "../terminal.js";

interface Flags extends GrammarFlags {
  readonly disable?: string[];
  readonly all?: boolean;
  readonly strict?: boolean;
  readonly config?: string;
}

/** Past a few, findings of one kind say more of a grammar's style than of its faults. */
const SHOWN_PER_LINT = 5;

const isLint = (name: string): name is LintName => LINT_NAMES.includes(name as LintName);

/** `--disable` takes all the words after it, so the grammar may be among them. */
function sortWords(
  grammar: string | undefined,
  words: readonly string[],
): { path: string | undefined; disable: LintName[] } {
  const others = words.filter((word) => !isLint(word));
  const path = grammar ?? others.pop();
  if (others.length > 0) {
    fail({ code: "usage", message: `there is no lint "${others[0]}"`, hint: `choose from ${LINT_NAMES.join(", ")}` });
  }
  return { path, disable: words.filter(isLint) };
}

async function checkFile(path: string, flags: Flags, disable: LintName[]): Promise<Diagnostic[]> {
  showProgress(`Checking ${path}`);
  return checkGrammar(await readGrammar(path, flags), { rules: flags.rule, disable });
}

/**
 * Checks each module as it is generated. A module may use a small part of an RFC, so the rest is not `unreachable`.
 * The notes on how its documents are read have been told by `add`.
 */
async function checkProject({ config, all, strict }: Flags, disable: LintName[]): Promise<Diagnostic[]> {
  const { Project } = await import("../rfcs/project.js");
  const project = new Project(config);
  project.assertExists("name a grammar");
  const diagnostics: Diagnostic[] = [];
  for (const module of project.modules) {
    showProgress(`Checking ${module.grammar}`);
    const grammar = await loadGrammar(project.inputOf(module));
    const rules = startRulesOf(module);
    const found = await checkGrammar(grammar, { rules, disable: [...disable, "unreachable"] });
    const { kept, idle } = withoutAccepted(grammar, found, module.accept);
    diagnostics.push(...(strict ? kept.map((one) => withWayToAccept(one, grammar)) : kept));
    for (const { code, rule } of idle.filter(({ code }) => !disable.some((name) => name === code))) {
      const message = `${module.out} accepts "${code}" in "${rule}", but there is no such finding`;
      diagnostics.push({ severity: "warning", code: "idle-accept", message, hint: 'take it out of "accept"' });
    }
  }
  return diagnostics.filter(({ severity }) => all || severity !== "note");
}

function withWayToAccept(found: Diagnostic, grammar: Grammar): Diagnostic {
  const rule = found.severity === "warning" && ruleOf(grammar, found);
  if (!rule) return found;
  const way = `to accept it, give the module "accept": { "${found.code}": ["${rule.name}"] }`;
  return { ...found, hint: found.hint ? `${found.hint}; ${way}` : way };
}

export async function run(grammar: string | undefined, flags: Flags): Promise<ExitCode> {
  const { path, disable } = sortWords(grammar, flags.disable ?? []);
  refuseStrayFlags(path, flags, GRAMMAR_FLAGS, ["config"]);
  const diagnostics = await (path === undefined ? checkProject(flags, disable) : checkFile(path, flags, disable));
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
  if (count("error")) return EXIT.trouble;
  return flags.strict && count("warning") ? EXIT.no : EXIT.yes;
}
