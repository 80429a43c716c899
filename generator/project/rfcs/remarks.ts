/** What a user should hear about the imports that were found for them. */

import { readMasthead } from "../../documents/citations/masthead.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { spell } from "../../documents/definitions/prose.js";
import { weakImport } from "../../documents/linking/unresolved.js";
import { readOnce } from "../../documents/load.js";
import type { Grammar } from "../../grammar/model.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Span } from "../../grammar/syntax/source.js";
import type { Loan } from "./imports.js";
import type { Shelf } from "./shelf.js";

export async function remarksOn(
  { grammar, loans }: { grammar: Grammar; loans: readonly Loan[] },
  shelf: Shelf,
): Promise<Diagnostic[]> {
  const documents = await Promise.all([grammar.source, ...grammar.imports].map((source) => readOnce(source)));
  const seen = await shelf.all();
  const doubts = loans.flatMap(({ name, span, user, origin }) => {
    if (!span) return [];
    if (origin) return weakImport(name, span, origin) ?? [];
    // The loader takes a name from any import that has it.
    const lender = documents.slice(1).find(({ id, rules }) => id !== user.id && rules.get(name)?.base);
    return lender ? uncited(name, span, lender) : [];
  });
  const obsolete = documents.flatMap(({ id }): Diagnostic[] => {
    const successors = seen.filter(({ source }) => readMasthead(source).obsoletes.includes(id!));
    const names = successors.map((successor) => spell(successor.id!)).join(" and ");
    return names ? [{ severity: "note", code: "obsolete-rfc", message: `${spell(id!)} is obsoleted by ${names}` }] : [];
  });
  return [...doubts, ...obsolete];
}

function uncited(name: string, span: Span, { id, source }: GrammarFile): Diagnostic {
  return {
    severity: "warning",
    code: "weak-import",
    message: `rule "${name}" is taken from ${id ? spell(id) : source.name}, which has it, but no citation leads there`,
    span,
    hint: `if that is wrong, define it in a patch: ${name} = …`,
  };
}
