// The library: everything that the command line does. Failures that a user can mend are thrown as DiagnosticError.

export type { CaseChange } from "./cli/cases/compare.js";
export { type Failure, type ModuleCoverage, type TestOptions, type TestReport, testCases } from "./cli/cases/test.js";
export { readSource } from "./cli/files.js";
export { type GenerateOptions, type GenerateReport, generate } from "./cli/generate.js";
export { type InitOptions, init } from "./cli/init.js";
export { type AddOptions, type AddReport, add } from "./cli/rfcs/add.js";
export {
  type CatalogUpdate,
  type CheckErrataOptions,
  checkErrata,
  type ErrataReport,
  type MissingErratum,
} from "./cli/rfcs/errata.js";
export type { Run } from "./cli/run.js";
export { type Watching, type WatchOptions, watch } from "./cli/watch.js";
export { compile } from "./compiler/compile/compile.js";
export { type Regex, type RegexOptions, toRegex } from "./compiler/compile/pattern.js";
export type { Program, Settings } from "./compiler/compile/program.js";
export { type EngineSummary, summarize } from "./compiler/compile/summary.js";
export { type Converters, compileParser, type Parser, type ParserSettings } from "./compiler/emit/in-memory.js";
export { type JavaScript, toJavaScript } from "./compiler/emit/javascript.js";
export { emitModule } from "./compiler/emit/module.js";
export { type Extraction, extractAbnf } from "./documents/extract.js";
export { type GrammarInput, loadGrammar } from "./documents/load.js";
export type { Grammar, Rule } from "./grammar/model.js";
export { findRule } from "./grammar/select.js";
export { type Diagnostic, DiagnosticError } from "./grammar/syntax/diagnostic.js";
export { formatDiagnostic } from "./grammar/syntax/report.js";
export type { Source, Span } from "./grammar/syntax/source.js";
export { listFormats } from "./project/catalog/catalog.js";
export { type ExampleCase, extractExamples } from "./project/rfcs/examples.js";
export type { Config, ModuleConfig } from "./project/schema.js";
export { BudgetError, budget } from "./runtime/budget.js";
export { ParseError } from "./runtime/error.js";
export { FormatError } from "./runtime/format/table.js";
export type { Prefix } from "./runtime/prefix.js";
export type { Schema } from "./runtime/schema.js";
export type { Reader, ReaderOptions } from "./runtime/stream.js";
export type { Completion } from "./runtime/words/completion.js";
export { type DiffOptions, diffGrammars, type GrammarDiff, type RuleDiff } from "./tools/diff/diff.js";
export type { ParseChange } from "./tools/diff/parses.js";
export type { TypeChange } from "./tools/diff/types.js";
export { type JudgedErratum, judgeErrata } from "./tools/errata/effects.js";
export { type ErrataOptions, type Erratum, errataPatch, readErrata } from "./tools/errata/index.js";
export { createOpenRuleFinder, type OpenRule, type OpenRuleFinder } from "./tools/explain.js";
export { extractResolved } from "./tools/extract.js";
export { inspect } from "./tools/inspect/inspect.js";
export { type CheckOptions, checkGrammar } from "./tools/lint/check.js";
export type { LintName } from "./tools/lint/names.js";
export { type Page, type PageOptions, renderPage } from "./tools/page/page.js";
export { type SampleOptions, type Samples, sample, sampleInvalid } from "./tools/sample/sample.js";
