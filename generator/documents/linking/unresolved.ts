/** The errors for names and prose that do not resolve, each with the likeliest way out. */

import { didYouMean } from "../../grammar/nearest.js";
import { ambiguity } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Span } from "../../grammar/syntax/source.js";
import { stemOf } from "../../grammar/syntax/source.js";
import type { Definition, ProseTerm } from "../../grammar/syntax/tree.js";
import { leadsFor } from "../citations/citations.js";
import type { Origin } from "../citations/origin.js";
import { isNamed } from "../definitions/file.js";
import { citedDocument, type ProseReference, spell } from "../definitions/prose.js";
import type { Entry, Scope, Scopes } from "./scope.js";

const error = (code: string, message: string, span: Span, hint: string): Diagnostic => ({
  severity: "error",
  code,
  message,
  span,
  hint,
});

const patchHint = (name: string): string => `define it in a file given with --patch: ${name} = …`;

const importHint = (name: string): string => `supply the file that defines "${name}" with --import`;

export function undefinedRule(name: string, span: Span, hint: string | undefined): Diagnostic {
  const way = hint ?? `${importHint(name)}, or ${patchHint(name)}`;
  return error("undefined-rule", `rule "${name}" is not defined`, span, way);
}

/** A hint for an undefined name. In a published document a borrowed rule is likelier than a typo. */
export function guessOrigin(scopes: Scopes, from: Scope, name: string): string | undefined {
  const leads = leadsFor(from.file, name);
  const named = leads.find(({ evidence }) => evidence === "named" || evidence === "beside")?.documents[0];
  const supply = named && supplyHint(scopes, named, name, name);
  const visible = [...[from, ...scopes.imports, scopes.core].map(({ entries }) => entries), scopes.supplied];
  const typo = didYouMean(name, namesOf(visible));
  if (!from.file.isDocument) return typo ?? supply;
  if (supply) return supply;
  const likely = leads
    .flatMap(({ evidence, documents }) => (evidence === "cited" ? [] : documents))
    .find((document) => !scopes.imports.some((scope) => isNamed(scope.file, document)));
  const way = likely && `it may be from ${spell(likely)}: ${supplyHint(scopes, likely, name, name)}`;
  return typo ? `${typo} If not, ${way ?? importHint(name)}` : way;
}

function* namesOf(namespaces: readonly ReadonlyMap<string, Entry>[]): Iterable<string> {
  for (const entries of namespaces) for (const { name } of entries.values()) yield name;
}

export function missingBase({ name, span }: Definition): Diagnostic {
  const hint = `${importHint(name)}, or define it with "="`;
  return error("undefined-rule", `rule "${name}" is extended with "=/" but not defined`, span, hint);
}

export function ambiguousImport(name: string, span: Span, rivals: readonly Entry[]): Diagnostic {
  return ambiguity(
    name,
    span,
    rivals.map(({ parts }) => parts[0]!.definition.span),
  );
}

/** Says why a name is taken from one document, if the evidence is weak. */
export function weakImport(name: string, span: Span, origin: Origin): Diagnostic | undefined {
  const [lender, ...rivals] = origin.lenders;
  if (origin.doubt === undefined || rivals.length > 0) return undefined;
  return {
    severity: "note",
    code: "weak-import",
    message: `rule "${name}" is taken from ${spell(lender!.id ?? stemOf(lender!.source))}: ${origin.doubt}`,
    span,
    hint: `if that is wrong, choose in a patch: ${name} = <${name}, see RFC …>`,
  };
}

export function unresolvedProse(
  scopes: Scopes,
  from: Scope,
  { text, span }: ProseTerm,
  reference: ProseReference | undefined,
  user: string,
): Diagnostic {
  const cited = reference && citedDocument(from.file, reference);
  if (reference && cited) {
    const message = `rule "${reference.name}" is defined in ${spell(cited)}`;
    return error("missing-import", message, span, supplyHint(scopes, cited, reference.name, user));
  }
  const hint = reference
    ? `${importHint(reference.name)}, or ${patchHint(user)}`
    : `write the rule in ABNF, in a file given with --patch: ${user} = …`;
  return error("prose", `rule "${user}" is described in prose: <${text}>`, span, hint);
}

export function undefinedInProse(name: string, { text, span }: ProseTerm, user: string): Diagnostic {
  const hint = `"${name}" is not defined: ${importHint(name)}, or ${patchHint(user)}`;
  return error("prose", `rule "${user}" is described in prose: <${text}>`, span, hint);
}

function supplyHint(scopes: Scopes, document: string, name: string, user: string): string {
  const imported = scopes.imports.find((scope) => isNamed(scope.file, document));
  if (imported) return `${imported.file.source.name} has no "${name}"; ${patchHint(user)}`;
  const example = /^RFC\d+$/.test(document) ? ` ${document.toLowerCase()}.txt` : "";
  return `supply ${spell(document)} with --import${example}, or ${patchHint(user)}`;
}
