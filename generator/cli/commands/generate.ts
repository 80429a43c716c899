import type { ModuleConfig } from "../../project/schema.js";
import { fail } from "../../syntax/diagnostic.js";
import { printable } from "../../syntax/report.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type GenerateOptions, type GenerateReport, generate } from "../generate.js";
import type { GrammarFlags } from "../grammar.js";
import {
  columns,
  diagnosticAsData,
  failureAsJson,
  plural,
  print,
  reportDiagnostics,
  reportError,
  showProgress,
  toJson,
  warn,
} from "../terminal.js";
import { watch } from "../watch.js";

interface Flags extends GrammarFlags, Pick<ModuleConfig, (typeof SETTING_FLAGS)[number]> {
  readonly out?: string;
  readonly config?: string;
  readonly check?: boolean;
  readonly watch?: boolean;
  readonly verbose?: boolean;
}

/** The flags that have the name and the value of a module's setting. */
const SETTING_FLAGS = ["octets", "positions", "encoding", "unfold", "values", "convert", "with"] as const;

const MODULE_FLAGS = ["out", "rule", "import", "patch", "section", "lists", ...SETTING_FLAGS] as const;

export async function run(grammar: string | undefined, flags: Flags): Promise<ExitCode> {
  const options: GenerateOptions = { ...whatToGenerate(grammar, flags), check: flags.check, onProgress: showProgress };
  return flags.watch ? keepGenerating(options, flags) : show(await generate(options), flags);
}

/** The watcher keeps the process alive until it is interrupted. */
async function keepGenerating(options: GenerateOptions, flags: Flags): Promise<ExitCode> {
  await watch({
    ...options,
    onRun({ report, error }) {
      if (report) show(report, flags);
      else {
        reportError(error);
        if (flags.json) print(failureAsJson(error, "generate"));
      }
      warn("watching for changes");
    },
    onWatchError: ({ message }) => warn(`error: cannot watch: ${printable(message)}`),
  });
  return EXIT.yes;
}

function whatToGenerate(grammar: string | undefined, flags: Flags): GenerateOptions {
  if (grammar === undefined) {
    const stray = MODULE_FLAGS.find((flag) => flags[flag] !== undefined);
    if (stray) {
      fail({
        code: "usage",
        message: `--${stray} needs a grammar`,
        hint: "name one, or put the setting in the config",
      });
    }
    return { config: flags.config };
  }
  if (flags.config) fail({ code: "usage", message: "give a grammar or --config, not both" });
  const { out, rule: rules, import: imports, patch: patches, section: sections, lists } = flags;
  const settings = Object.fromEntries(SETTING_FLAGS.map((flag) => [flag, flags[flag]]));
  if (!out) {
    fail({ code: "usage", message: "a grammar needs --out", hint: "name the module to write, as in --out parser.ts" });
  }
  return { module: { grammar, out, rules, imports, patches, sections, lists, ...settings } };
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
