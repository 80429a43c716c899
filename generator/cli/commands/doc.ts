import type { Grammar } from "../../grammar/model.js";
import { principalRule } from "../../grammar/principal.js";
import { findRule, startRules } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import { tidy } from "../../project/drafts.js";
import { startRulesOf } from "../../project/pending.js";
import { loadModule } from "../../project/plan.js";
import { withHeader } from "../../project/provenance.js";
import type { ModuleConfig } from "../../project/schema.js";
import { append } from "../../support/maps.js";
import { type PageOptions, renderPage } from "../../tools/page/page.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GrammarFlags, readGrammar, refuseStrayFlags } from "../grammar.js";
import { findStale, writeOutputs } from "../output.js";
import { print, reportDiagnostics, showProgress } from "../terminal.js";
import { openWorkspace } from "../workspace.js";

interface Flags extends GrammarFlags {
  readonly out: string;
  readonly config?: string;
  readonly module?: string;
}

export async function run(path: string | undefined, flags: Flags): Promise<ExitCode> {
  const { out, rule: rules } = flags;
  refuseStrayFlags(path, flags, ["import", "patch", "section", "lists"], ["config", "module"]);
  if (!/\.html?$/.test(out)) {
    fail({ code: "bad-output", message: `cannot write a page to ${out}`, hint: "end the name in .html" });
  }
  showProgress(`Drawing ${out}`);
  const [grammar, options] = path === undefined ? await readModule(flags) : [await readGrammar(path, flags), { rules }];
  const { html, diagnostics } = await renderPage(grammar, options);
  reportDiagnostics(diagnostics);
  const stale = findStale([{ path: out, text: withHeader({ path: out, origin: [], text: html }) }]);
  writeOutputs(stale);
  print(stale.length ? `wrote ${printable(out)}` : `${printable(out)} is up to date`);
  return EXIT.yes;
}

/** The config's module, so that the page gives the verdicts that it gives. */
async function readModule(flags: Flags): Promise<[Grammar, PageOptions]> {
  const { config, workspace } = await openWorkspace({ config: flags.config });
  const module = chooseModule(config.modules, flags.module);
  const grammar = await loadModule(module, workspace);
  const starts = startRulesOf(module);

  const { readCasesFile } = await import("../cases/test.js");
  const examples = new Map<number, string[]>();
  for (const { rule, input, matches } of (module.cases ?? []).flatMap((path) => readCasesFile(path, workspace))) {
    const { id } = rule === undefined ? startRules(grammar, starts)[0]! : findRule(grammar, rule);
    if (matches) append(examples, id, input);
  }
  // The box opens on the first, and `add` lists an RFC's rules in the order that it prints them.
  const named = starts.map((name) => findRule(grammar, name));
  const principal = starts[named.indexOf(principalRule(grammar, named)!)];
  const rules = flags.rule ?? (principal === undefined ? [] : [principal, ...starts]);
  // Typed text stands for the octets of its UTF-8.
  const encoding = module.octets ? "utf-8" : module.encoding;
  return [grammar, { rules, encoding, unfold: module.unfold, examples }];
}

function chooseModule(modules: readonly ModuleConfig[], wanted: string | undefined): ModuleConfig {
  const [module, another] = modules.filter(({ out }) => wanted === undefined || tidy(out) === tidy(wanted));
  if (module && !another) return module;
  const message = another ? "the config has several modules" : `the config has no module ${wanted ?? "yet"}`;
  const choices = modules.map(({ out }) => `--module ${out}`);
  return fail({ code: "usage", message, hint: choices.length > 0 ? `add ${choices.join(" or ")}` : "name a grammar" });
}
