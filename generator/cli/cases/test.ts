import { isUtf8 } from "node:buffer";
import { fail } from "../../grammar/syntax/diagnostic.js";
import { locate, printable } from "../../grammar/syntax/report.js";
import type { Source, Span } from "../../grammar/syntax/source.js";
import type { Workspace } from "../../project/drafts.js";
import { loadModule } from "../../project/plan.js";
import type { ModuleConfig } from "../../project/schema.js";
import { BudgetError } from "../../runtime/budget.js";
import { append, obtain } from "../../support/maps.js";
import { type Branch, type Input, measureCoverage } from "../../tools/cases/coverage.js";
import { type Case, readCases, type Update, withUpdates } from "../../tools/cases/file.js";
import type { Outcome } from "../../tools/cases/outcome.js";
import { findDifferences } from "../../tools/cases/printed.js";
import { readBytes, readVerbatim } from "../files.js";
import { dropCoveredText, resultAsJson } from "../match/json.js";
import { createExplainer, type Explainer } from "../match/mismatch.js";
import { writeFiles } from "../output.js";
import { openWorkspace, type WorkspaceOptions } from "../workspace.js";
import { openSubject, type Subject } from "./subject.js";
import { describeDifferences, quoteInput } from "./wording.js";

export interface TestOptions extends Omit<WorkspaceOptions, "module"> {
  /** One module to test, in place of a config file. */
  readonly module?: (Omit<ModuleConfig, "out"> & { readonly out?: string }) | undefined;
  /** Writes `gives` or `failsAt` into each case whose verdict holds, where it lacks that or has it wrong. */
  readonly update?: boolean | undefined;
  readonly coverage?: boolean | undefined;
}

export interface Failure {
  readonly file: string;
  readonly line: number;
  readonly rule: string;
  readonly input: string;
  /** The member of the case that does not hold. */
  readonly member: "matches" | "failsAt" | "gives";
  /** As the command prints it, in several lines. */
  readonly message: string;
}

interface PlacedBranch {
  readonly rule: string;
  readonly kind: Branch["kind"];
  readonly span: Span;
}

export interface ModuleCoverage {
  readonly grammar: string;
  readonly reached: number;
  /** Each with a case that would reach it. */
  readonly missed: readonly (PlacedBranch & { readonly sample: Pick<Case, "rule" | "input"> & { matches?: false } })[];
  /** Those that no sample reaches, since other readings win. They count neither way. */
  readonly shadowed: readonly PlacedBranch[];
}

export interface TestReport {
  /** How many cases were run. */
  readonly total: number;
  readonly failures: readonly Failure[];
  /** With `update`, the files that were written. */
  readonly changed: readonly string[];
  /** With `coverage`, one for each module. */
  readonly coverage: readonly ModuleCoverage[];
}

/** Runs each module's cases on the module as configured, without writing it. */
export async function testCases(options: TestOptions = {}): Promise<TestReport> {
  const module = options.module && { out: "module.ts", ...options.module };
  const { config, workspace, locate } = await openWorkspace({ ...options, module });
  const files = new Map<string, Case[]>();
  const casesOf = ({ cases = [] }: ModuleConfig): Case[] =>
    cases.flatMap((path) => obtain(files, locate(path), () => readCasesFile(path, workspace)));
  const total = config.modules.flatMap(casesOf).length;
  if (total === 0 && !options.coverage) {
    const hint = 'name a file of them under a module\'s "cases", or with --cases; "abnf2ts sample --cases" prints some';
    fail({ code: "no-cases", message: "there are no cases to run", hint });
  }

  const failures: Failure[] = [];
  const coverage: ModuleCoverage[] = [];
  const updates = new Map<Case, Update | undefined>();
  for (const module of config.modules.filter((module) => options.coverage || casesOf(module).length > 0)) {
    workspace.onProgress?.(`Testing ${module.grammar}`);
    const cases = casesOf(module);
    const subject = openSubject(await loadModule(module, workspace), module, cases, config, workspace);
    const explain = createExplainer(subject.program);
    for (const one of cases) {
      const outcome = runCase(subject, one);
      let failure = judge(one, outcome, subject, explain);
      // Of modules that share a file, the first has the say.
      if (options.update && failure?.member !== "matches" && !updates.has(one)) {
        const isKept = !failure && (one.matches ? one.gives : one.failsAt) !== undefined;
        updates.set(one, isKept ? undefined : updateFrom(one, outcome, subject));
        failure = undefined;
      }
      if (failure) failures.push(failure);
    }
    if (options.coverage) coverage.push(coverageOf(subject, cases));
  }
  return { total, failures, changed: save([...updates.values()].flatMap((update) => update ?? [])), coverage };
}

/** Its source keeps a byte-order mark, so that an update does. */
export function readCasesFile(path: string, workspace: Workspace): Case[] {
  const { name } = workspace.read(path);
  // A byte that was replaced would change the input, and an update would write that back.
  if (!isUtf8(readBytes(name))) fail({ code: "bad-case", message: `${name} is not valid UTF-8` });
  return readCases({ name, text: readVerbatim(name) });
}

export function runCase({ ruleOf, outcomeOf }: Subject, one: Case): Outcome {
  try {
    return outcomeOf(ruleOf(one), one.input);
  } catch (error) {
    if (!(error instanceof BudgetError)) throw error;
    return fail({ code: "budget", message: error.message.replace("budget.steps", "--budget"), span: one.span });
  }
}

function judge(one: Case, outcome: Outcome, subject: Subject, explain: Explainer): Failure | undefined {
  const { input, matches, failsAt, gives, span } = one;
  const rule = subject.ruleOf(one);
  const [file, { line }] = [span.source.name, locate(span)];
  const place = printable(`${file}:${line}`);
  const failure = (member: Failure["member"], ...lines: string[]): Failure => {
    return { file, line, rule: rule.name, input, member, message: lines.join("\n") };
  };
  const heading = (problem: string): string => `${place}: error: ${quoteInput(input)} ${problem}`;

  if (outcome.error) {
    const mismatch = (): string => explain(rule, { name: `${place}: input`, text: input }, outcome.error).describe();
    if (matches) return failure("matches", mismatch());
    if (failsAt === undefined || failsAt === outcome.error.offset) return undefined;
    return failure("failsAt", heading(`must fail at offset ${failsAt}, not ${outcome.error.offset}`), mismatch());
  }
  if (!matches) return failure("matches", heading(`matches ${rule.name}, but must be refused`));
  const differences = gives === undefined ? [] : findDifferences(gives, outcome.result);
  if (differences.length === 0) return undefined;
  return failure("gives", heading("gives another result"), ...describeDifferences(differences, "expected", "got"));
}

function updateFrom({ span }: Case, outcome: Outcome, { program }: Subject): Update {
  if (outcome.error) return { span, key: "failsAt", json: String(outcome.error.offset) };
  // In a converter's value, a member named `text` is like any other.
  const result = program.settings.convert === undefined ? dropCoveredText(outcome.result) : outcome.result;
  return { span, key: "gives", json: resultAsJson(result, true) };
}

function save(updates: readonly Update[]): string[] {
  const bySource = new Map<Source, Update[]>();
  for (const update of updates) append(bySource, update.span.source, update);
  const files = [...bySource].map(([{ name, text }, own]) => {
    if (readVerbatim(name) !== text)
      fail({ code: "bad-file", message: `${name} has changed meanwhile, so nothing is written` });
    return { path: name, text: withUpdates(text, own) };
  });
  writeFiles(files);
  return files.map(({ path }) => path);
}

function coverageOf({ program, ruleOf, outcomeOf }: Subject, cases: readonly Case[]): ModuleCoverage {
  const accepts = ({ rule, input }: Input): boolean => !outcomeOf(rule, input).error;
  const inputs = cases.map((one) => ({ rule: ruleOf(one), input: one.input }));
  const { reached, missed, shadowed } = measureCoverage(program, inputs, accepts);
  const placed = ({ rule, kind, span }: Branch): PlacedBranch => ({ rule: rule.name, kind, span });
  return {
    grammar: program.grammar.source.name,
    reached,
    missed: missed.map(({ sample, ...branch }) => ({
      ...placed(branch),
      sample: { rule: sample.rule.name, input: sample.input, ...(accepts(sample) ? {} : { matches: false }) },
    })),
    shadowed: shadowed.map(placed),
  };
}
