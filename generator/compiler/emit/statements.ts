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
  readonly branches?: Branch & { readonly elseIfs?: readonly Branch[]; readonly ifFalse: readonly StatementView[] };
  readonly selects?: { readonly subject: string; readonly cases: readonly CaseView[] };
}

interface Branch {
  readonly test: string;
  readonly ifTrue: readonly StatementView[];
}

interface CaseView {
  /** Undefined for the default. */
  readonly label: string | undefined;
  readonly body: readonly StatementView[];
  readonly breaks: boolean;
}

/** An `else` that holds only an `if` becomes `else if`. */
export function withElseIfs(statements: readonly StatementView[]): StatementView[] {
  return statements.map((statement) => {
    const { repeats, branches, selects } = statement;
    if (repeats) return { repeats: { ...repeats, body: withElseIfs(repeats.body) } };
    if (selects)
      return { selects: { ...selects, cases: selects.cases.map((one) => ({ ...one, body: withElseIfs(one.body) })) } };
    if (!branches) return statement;
    const [ifTrue, ifFalse] = [withElseIfs(branches.ifTrue), withElseIfs(branches.ifFalse)];
    const only = ifFalse.length === 1 ? ifFalse[0]!.branches : undefined;
    const elseIfs = only ? [only, ...(only.elseIfs ?? [])] : [];
    return { branches: { test: branches.test, ifTrue, elseIfs, ifFalse: only?.ifFalse ?? ifFalse } };
  });
}
