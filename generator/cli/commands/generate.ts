import { fail } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GenerateOptions, type GenerateReport, generate } from "../generate.js";
import { type ModuleFlags, moduleFromFlags } from "../module-flags.js";
import { runGenerate } from "../run.js";
import {
  columns,
  diagnosticAsData,
  plural,
  print,
  reportDiagnostics,
  showProgress,
  toJson,
  warn,
} from "../terminal.js";
import { showEachRun } from "../watch.js";

interface Flags extends ModuleFlags {
  readonly check?: boolean;
  readonly watch?: boolean;
  readonly verbose?: boolean;
}

export async function run(grammar: string | undefined, flags: Flags): Promise<ExitCode> {
  const { out, config, check, json } = flags;
  const settings = moduleFromFlags(grammar, flags);
  if (settings && !out) {
    fail({ code: "usage", message: "a grammar needs --out", hint: "name the module to write, as in --out parser.ts" });
  }
  const options: GenerateOptions = {
    module: settings && { ...settings, out: out! },
    config,
    check,
    onProgress: showProgress,
  };
  if (!flags.watch) return show(await generate(options), flags);
  const runOnce = () => runGenerate(options);
  return showEachRun(runOnce, (report) => show(report, flags), json);
}

function show(report: GenerateReport, { check, verbose, json }: Flags): ExitCode {
  const { changed, outputs, diagnostics, engines } = report;
  const isStale = check && changed.length > 0;
  if (json) print(toJson({ ...report, diagnostics: diagnostics.map(diagnosticAsData) }, 2));
  else {
    reportDiagnostics(diagnostics);
    if (verbose) print(describeEngines(engines));
    if (isStale) {
      for (const path of changed) warn(`stale: ${printable(path)}`);
      warn("hint: run the same command without --check");
    } else if (!changed.length) print(`${plural(outputs.length, "file")} up to date`);
    else print(changed.map((path) => `${outputs.includes(path) ? "wrote" : "removed"} ${printable(path)}`).join("\n"));
  }
  return isStale ? EXIT.no : EXIT.yes;
}

function describeEngines(engines: GenerateReport["engines"]): string {
  const rows = engines.map(({ module, rule, job, engine, states, bytes, worstCase, reason = "" }) =>
    [printable(module), rule, job, engine, states, bytes, worstCase, reason].map(String),
  );
  return columns([["module", "rule", "job", "engine", "states", "bytes", "worst case", ""], ...rows]);
}
