import { CommanderError } from "commander";
import { type Diagnostic, DiagnosticError } from "../grammar/syntax/diagnostic.js";
import { formatDiagnostic, locate, printable, printableLines } from "../grammar/syntax/report.js";
import type { Span } from "../grammar/syntax/source.js";
import { BudgetError } from "../runtime/budget.js";
import { escapeUnit } from "../support/text.js";

/** A run that finds more errors than this shows the first ones. */
const MOST_SHOWN = 100;

/** The controls, line separators and direction marks that `JSON.stringify` leaves as they are. */
const DISTURBING = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}

/** Says what a long run is doing, on a terminal only. The next output replaces it. */
export function showProgress(doing: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\x1b[K${printable(doing).slice(0, (process.stderr.columns || 80) - 4)}...`);
  progressShown = true;
}

/** The text must hold no control characters of the user's: see `printable` and `toJson`. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

/** As `print`, on standard error. */
export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

/** JSON in which nothing can disturb a terminal. */
export function toJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(DISTURBING, escapeUnit);
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Lines up the cells of some rows. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.slice(0, -1).entries()) widths[index] = Math.max(widths[index] ?? 0, cell.length);
  }
  return rows
    .map((row) =>
      row
        .map((cell, index) => cell.padEnd(widths[index] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export function reportDiagnostics(diagnostics: readonly Diagnostic[], most: number = MOST_SHOWN): void {
  clearProgress();
  for (const diagnostic of diagnostics.slice(0, most)) warn(formatDiagnostic(diagnostic));
  if (diagnostics.length > most) warn(`and ${diagnostics.length - most} more`);
}

export const placeAsData = (span: Span): object => ({ file: span.source.name, ...locate(span) });

/** With a file, line and column in place of each span. */
export function diagnosticAsData({ span, related, ...rest }: Diagnostic): object {
  return {
    ...rest,
    ...(span && placeAsData(span)),
    related: related?.map((other) => ({ message: other.message, ...placeAsData(other.span) })),
  };
}

/** Only a fault of the generator's own gets a stack trace. */
export function reportError(error: unknown): void {
  if (error instanceof DiagnosticError || error instanceof BudgetError) reportDiagnostics(diagnosticsOf(error));
  else warn(`internal error, please report it:\n${printableLines(String((error as Error).stack ?? error))}`);
}

/** What `--json` prints in place of a command's report. That of `check` is a list of diagnostics, come what may. */
export function failureAsJson(error: unknown, command: string | undefined): string {
  const found = diagnosticsOf(error);
  const diagnostics = found.map(diagnosticAsData);
  return toJson(command === "check" ? diagnostics : { error: found[0]?.message, diagnostics });
}

function diagnosticsOf(error: unknown): readonly Diagnostic[] {
  if (error instanceof DiagnosticError) return error.diagnostics;
  if (error instanceof BudgetError) {
    return [{ severity: "error", code: "budget", message: error.message.replace("budget.steps", "--budget") }];
  }
  if (error instanceof CommanderError) {
    return [{ severity: "error", code: "usage", message: error.message.replace(/^error: /, "") }];
  }
  return [{ severity: "error", code: "internal", message: String(error) }];
}
