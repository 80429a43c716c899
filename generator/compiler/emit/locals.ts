// A builder that reads in one pass keeps the position in the variable `at`, and hands it to the cursor around each call.

import type { RuntimeUse } from "./runtime.js";
import type { StatementView } from "./statements.js";

export const HAND_OVER: StatementView = { code: "cursor.at = at" };
export const TAKE_BACK: StatementView = { code: "at = cursor.at" };

/** Every expression in some statements. */
function expressionsIn(statements: readonly StatementView[]): string[] {
  return statements.flatMap(({ code, returns = [], repeats, branches, selects }) => [
    ...[code, repeats?.test, branches?.test, selects?.subject].flatMap((one) => one ?? []),
    ...returns.flatMap(({ value }) => value ?? []),
    ...[repeats?.body, branches?.ifTrue, branches?.ifFalse].flatMap((body = []) => expressionsIn(body)),
    ...(selects?.cases.flatMap(({ body }) => expressionsIn(body)) ?? []),
  ]);
}

const COMMENT_OR_STRING = /\/\*.*?\*\/|"(?:[^"\\]|\\.)*"/g;

/** Whether a variable is named, with `after` right after it. */
function uses(statements: readonly StatementView[], name: string, after = "\\b"): boolean {
  const pattern = new RegExp(`(?<![.\\w])${name}${after}`);
  return expressionsIn(statements).some((code) => pattern.test(code.replace(COMMENT_OR_STRING, "")));
}

/** The body, with the variables that it uses declared, and with no handing over that changes nothing. */
export function withLocals(
  statements: readonly StatementView[],
  hasStart: boolean,
  runtime: RuntimeUse,
): StatementView[] {
  const body = withoutIdleHandOvers(statements, true, true);
  const constants = ["input", "end"].filter((name) => uses(body, name));
  const isMoved = uses(body, "at", "(?: = | \\+= |\\+\\+)");
  if (!isMoved && uses(body, "at")) constants.push("at");
  if (hasStart) constants.push("at: start");
  return [
    ...(uses(body, "bytes") ? [{ code: `const { bytes } = ${runtime.use("inputCopy")}` }] : []),
    ...(constants.length ? [{ code: `const { ${constants.join(", ")} } = cursor` }] : []),
    ...(isMoved ? [{ code: hasStart ? "let at = start" : "let { at } = cursor" }] : []),
    ...body,
  ];
}

/** `isInStep` says that the cursor has the position at the start, and `isLast` that nothing comes after. */
function withoutIdleHandOvers(
  statements: readonly StatementView[],
  isInStep: boolean,
  isLast: boolean,
): StatementView[] {
  const kept: StatementView[] = [];
  let agrees = isInStep;
  for (const statement of statements) {
    if (statement === HAND_OVER && agrees) continue;
    const inner = (body: readonly StatementView[], start = agrees): StatementView[] =>
      withoutIdleHandOvers(body, start, isLast && statement === statements.at(-1) && !statement.repeats);
    const { repeats, branches, selects } = statement;
    // Before an option that is only a call, one handing over serves whether it is taken or not.
    const isCall = branches?.ifTrue[0] === HAND_OVER && branches.ifTrue[2] === TAKE_BACK;
    const staysInStep = isCall && branches.ifTrue.length === 3 && !branches.ifFalse.length;
    if (staysInStep && !agrees) kept.push(HAND_OVER);
    agrees ||= staysInStep;
    if (repeats) kept.push({ repeats: { ...repeats, body: inner(repeats.body, false) } });
    else if (branches)
      kept.push({ branches: { ...branches, ifTrue: inner(branches.ifTrue), ifFalse: inner(branches.ifFalse) } });
    else if (selects)
      kept.push({ selects: { ...selects, cases: selects.cases.map((one) => ({ ...one, body: inner(one.body) })) } });
    else kept.push(statement);
    const onlyDeclares = statement.variable !== undefined || /^const \w+ = at$/.test(statement.code ?? "");
    agrees = statement === HAND_OVER || statement === TAKE_BACK || staysInStep || (agrees && onlyDeclares);
  }
  // The position need not be taken back if it is taken again before it is used, or never used.
  return kept.filter((statement, index) => {
    if (statement !== TAKE_BACK) return true;
    const next = kept.indexOf(TAKE_BACK, index + 1);
    return (next < 0 && !isLast) || uses(kept.slice(index + 1, next < 0 ? undefined : next), "at");
  });
}
