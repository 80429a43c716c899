import type { Respelling } from "../../grammar/syntax/excerpt.js";
import { append } from "../../support/maps.js";
import type { Finding, LintContext } from "./lint.js";

/** One finding for each way in which the grammar and its patches stray from ABNF, at the first place where they do. */
export function oldNotation({ grammar }: LintContext): Finding[] {
  const byMessage = new Map<string, Respelling[]>();
  for (const respelling of grammar.respellings) append(byMessage, describe(respelling), respelling);
  return [...byMessage].map(([message, [first, ...others]]) => ({
    message: others.length > 0 ? `${message}, here and in ${others.length} more` : message,
    span: first!.span,
    hint: "other tools may refuse it",
  }));
}

function describe({ written, meant }: Respelling): string {
  if (written === "_") return '"_" in a name is not ABNF, and is read as part of the name';
  if (written === "") return `this document implies blanks between words, which are read as ${meant}`;
  if (written.startsWith("<")) return "angle brackets around a rule's name are not ABNF, and are left out";
  return `${JSON.stringify(written)} is not ABNF, and is read as ${JSON.stringify(meant)}`;
}
