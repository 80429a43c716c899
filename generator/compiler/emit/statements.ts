import type { PropertyView } from "./values.js";

/** One of these is set. */
export interface StatementView {
  readonly code?: string;
  /** With `code`: the type that the value which it assigns is asserted to have. */
  readonly asserted?: string;
  readonly variable?: { readonly name: string; readonly type: string; readonly isAssigned?: boolean };
  readonly returns?: readonly PropertyView[];
  /** With `returns`: whether the object gets a line for each property. */
  readonly isLong?: boolean;
  readonly repeats?: { readonly test: string; readonly body: readonly StatementView[] };
  readonly branches?: {
    readonly test: string;
    readonly ifTrue: readonly StatementView[];
    readonly ifFalse: readonly StatementView[];
  };
  readonly selects?: { readonly subject: string; readonly cases: readonly CaseView[] };
}

interface CaseView {
  /** Undefined for the default. */
  readonly label: string | undefined;
  readonly body: readonly StatementView[];
  readonly breaks: boolean;
}
