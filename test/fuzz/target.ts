import assert from "node:assert/strict";
import { type Diagnostic, DiagnosticError } from "../../generator/grammar/syntax/diagnostic.js";
import { formatDiagnostic } from "../../generator/grammar/syntax/report.js";
import { type Random, seededRandom } from "../../generator/tools/sample/random.js";

export interface Target<Input = unknown> {
  make(random: Random): Input;
  /** Throws on a fault. Otherwise it tells whether the input was accepted, to show that runs get past the errors. */
  check(input: Input): Promise<boolean> | boolean;
}

export const TARGETS = ["abnf", "documents", "feeds", "config", "uri"];

/** A case's number is its seed, so the number alone brings it back. */
export async function loadTarget(name: string) {
  const { target }: { target: Target } = await import(`./targets/${name}.js`);
  return { check: target.check, make: (number: number) => target.make(seededRandom(number)) };
}

/** Each must lie within its file, and be safe to show on a terminal. */
export function checkDiagnostics(diagnostics: readonly Diagnostic[]) {
  for (const diagnostic of diagnostics.slice(0, 100)) {
    const { span } = diagnostic;
    if (span) assert(0 <= span.start && span.start <= span.source.text.length, "a diagnostic points outside its file");
    assert.doesNotMatch(formatDiagnostic(diagnostic), /[^\n\P{Cc}]|\p{Cf}/u, "a diagnostic holds a control character");
  }
}

/** Undefined if the work ends in an error that a user can mend. Any other error is a fault. */
export async function unlessRefused<Result>(work: () => Result | Promise<Result>) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DiagnosticError)) throw error;
    checkDiagnostics(error.diagnostics);
    return undefined;
  }
}

export const asOnWindows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

/** Whether `asOnWindows` would change more than the way that it is saved. */
export const hasMixedSaving = (text: string) => /\r|^\uFEFF/.test(text);
