// The library: everything that the command line does. Failures that a user can mend are thrown as DiagnosticError.

export { type DiffOptions, diffGrammars, type GrammarDiff, type RuleDiff } from "./analysis/diff/diff.js";
export type { TypeChange } from "./analysis/diff/types.js";
export { type JudgedErratum, judgeErrata } from "./analysis/errata/effects.js";
export { type ErrataOptions, type Erratum, errataPatch, readErrata } from "./analysis/errata/index.js";
export { createOpenRuleFinder, type OpenRule, type OpenRuleFinder } from "./analysis/explain.js";
export { extractResolved } from "./analysis/extract.js";
export { type CheckOptions, checkGrammar } from "./analysis/lint/check.js";
export type { LintName } from "./analysis/lint/names.js";
export { type SampleOptions, type Samples, sample, sampleInvalid } from "./analysis/sample/sample.js";
export { readSource } from "./cli/files.js";
export { type GenerateOptions, type GenerateReport, generate } from "./cli/generate.js";
export { compile } from "./compile/compile.js";
export { compileParser, type Parser, type ParserSettings } from "./compile/parser.js";
export type { Program, Settings } from "./compile/program.js";
export { type EngineSummary, summarize } from "./compile/summary.js";
export { type JavaScript, toJavaScript } from "./emit/javascript.js";
export { emitModule } from "./emit/module.js";
export { type Extraction, extractAbnf } from "./grammar/extract.js";
export { type GrammarInput, loadGrammar } from "./grammar/load.js";
export type { Grammar, Rule } from "./grammar/model.js";
export { findRule } from "./grammar/select.js";
export type { Config, ModuleConfig } from "./project/schema.js";
export { BudgetError, budget } from "./runtime/budget.js";
export { ParseError } from "./runtime/error.js";
export { type Diagnostic, DiagnosticError } from "./syntax/diagnostic.js";
export { formatDiagnostic } from "./syntax/report.js";
export type { Source, Span } from "./syntax/source.js";
