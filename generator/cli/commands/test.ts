import { fail } from "../../grammar/syntax/diagnostic.js";
import { formatDiagnostic, printable } from "../../grammar/syntax/report.js";
import { budget } from "../../runtime/budget.js";
import { type ModuleCoverage, type TestOptions, type TestReport, testCases } from "../cases/test.js";
import { EXIT, type ExitCode } from "../defaults.js";
import { type ModuleFlags, moduleFromFlags } from "../module-flags.js";
import { runTracked } from "../run.js";
import { placeAsData, plural, print, showProgress, toJson, warn } from "../terminal.js";
import { showEachRun } from "../watch.js";

interface Flags extends ModuleFlags {
  readonly update?: boolean;
  readonly watch?: boolean;
  /** The least percentage, if one is given. */
  readonly coverage?: true | number;
  readonly budget?: number;
}

/** One fault in a grammar can fail a whole suite. */
const FAILURES_SHOWN = 100;

export async function run(grammar: string | undefined, flags: Flags): Promise<ExitCode> {
  const module = moduleFromFlags(grammar, flags);
  if (module && !module.cases) {
    fail({ code: "usage", message: "a grammar needs --cases", hint: "name a file with a case on each line" });
  }
  if (flags.budget !== undefined) budget.steps = flags.budget;
  const { config, update } = flags;
  const options: TestOptions = {
    module,
    config,
    update,
    coverage: flags.coverage !== undefined,
    onProgress: showProgress,
  };
  if (!flags.watch) return show(await testCases(options), flags);
  const runOnce = () => runTracked((onInput) => testCases({ ...options, onInput }));
  return showEachRun(runOnce, (report) => show(report, flags), flags.json);
}

/** Rounded down, so that 100 means all. */
function percentage({ reached, missed }: ModuleCoverage): number {
  return missed.length === 0 ? 100 : Math.floor((1000 * reached) / (reached + missed.length)) / 10;
}

function show(report: TestReport, { json, coverage: least }: Flags): ExitCode {
  const { total, failures, changed, coverage } = report;
  const isBelow = ({ reached, missed }: ModuleCoverage): boolean =>
    typeof least === "number" && 100 * reached < least * (reached + missed.length);
  if (json) print(toJson({ ...report, coverage: coverage.map(coverageAsData) }, 2));
  else {
    for (const module of coverage) listBranches(module);
    for (const { message } of failures.slice(0, FAILURES_SHOWN)) warn(message);
    if (failures.length > FAILURES_SHOWN) warn(`and ${failures.length - FAILURES_SHOWN} more`);
    for (const path of changed) print(`wrote ${printable(path)}`);
    print(`${total - failures.length} of ${plural(total, "case")} ${total === 1 ? "holds" : "hold"}`);
    for (const module of coverage) {
      const { grammar, reached, missed } = module;
      const share = `${percentage(module)}%${isBelow(module) ? `, below ${least}%` : ""}`;
      print(
        `${printable(grammar)}: ${reached} of ${reached + missed.length} alternatives and options reached (${share})`,
      );
    }
  }
  return failures.length > 0 || coverage.some(isBelow) ? EXIT.no : EXIT.yes;
}

function listBranches({ missed, shadowed }: ModuleCoverage): void {
  for (const { rule, kind, span } of shadowed) {
    const message = `this ${kind} of "${rule}" does not count, since no input was found whose parse takes it`;
    warn(formatDiagnostic({ severity: "note", code: "shadowed", message, span }));
  }
  for (const { rule, kind, span, sample } of missed) {
    const message = `no case reaches this ${kind} of "${rule}"`;
    warn(
      `${formatDiagnostic({ severity: "warning", code: "not-covered", message, span })}\n  sample: ${toJson(sample)}`,
    );
  }
}

function coverageAsData(module: ModuleCoverage): object {
  const asData = ({ span, ...rest }: ModuleCoverage["shadowed"][number]): object => ({ ...placeAsData(span), ...rest });
  return {
    ...module,
    percent: percentage(module),
    missed: module.missed.map(asData),
    shadowed: module.shadowed.map(asData),
  };
}
