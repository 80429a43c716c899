import type { Span } from "./source.js";

export interface Diagnostic {
  readonly severity: "error" | "warning" | "note";
  /** A stable name for the kind of problem, such as `undefined-rule`. */
  readonly code: string;
  readonly message: string;
  readonly span?: Span;
  /** The way out. */
  readonly hint?: string;
  readonly related?: readonly { readonly message: string; readonly span: Span }[];
}

/** Trouble that the user can mend: a bad grammar, setting or file. It is shown without a stack trace. */
export class DiagnosticError extends Error {
  override readonly name = "DiagnosticError";
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.message).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** Stops with a single error. */
export function fail(diagnostic: Omit<Diagnostic, "severity">): never {
  throw new DiagnosticError([{ severity: "error", ...diagnostic }]);
}
