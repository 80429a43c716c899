/** The errors for names and prose that do not resolve, each with the likeliest way out. */

import type { Diagnostic } from "../syntax/diagnostic.js";
import { documentId } from "../syntax/documents/document.js";
import type { Span } from "../syntax/source.js";
import type { Definition, ProseTerm } from "../syntax/tree.js";
import { type GrammarFile, stemOf } from "./file.js";
import { citedDocument, isNamed } from "./lookup.js";
import { didYouMean } from "./nearest.js";
import { type ProseReference, spell } from "./prose.js";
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
  const cited = citedBeside(from.file, name);
  const supply = cited && supplyHint(scopes, cited, name, name);
  const visible = [...[from, ...scopes.imports, scopes.core].map(({ entries }) => entries), scopes.supplied];
  const typo = didYouMean(name, namesOf(visible));
  if (!from.file.isDocument) return typo ?? supply;
  return supply ?? (typo && `${typo} If not, ${importHint(name)}`);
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

export function ambiguity(name: string, span: Span | undefined, rivals: readonly Span[]): Diagnostic {
  return {
    severity: "error",
    code: "ambiguous-import",
    message: `rule "${name}" differs between ${rivals.map(({ source }) => source.name).join(" and ")}`,
    ...(span && { span }),
    hint: `import only one of them, or choose in a patch: ${name} = <${name}, see [${stemOf(rivals[0]!.source)}]>`,
    related: rivals.map((rival) => ({ message: "defined here", span: rival })),
  };
}

export function unresolvedProse(
  scopes: Scopes,
  from: Scope,
  { text, span }: ProseTerm,
  reference: ProseReference | undefined,
  user: string,
): Diagnostic {
  const cited = reference && citedDocument(from, reference);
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
  const imported = scopes.imports.find((scope) => isNamed(scope, document));
  if (imported) return `${imported.file.source.name} has no "${name}"; ${patchHint(user)}`;
  const example = /^RFC\d+$/.test(document) ? ` ${document.toLowerCase()}.txt` : "";
  return `supply ${spell(document)} with --import${example}, or ${patchHint(user)}`;
}

/** How far from a name its source is looked for, and how many mentions are tried. */
const CITATION_REACH = 200;
const MENTIONS_TRIED = 50;

const CITATION = /RFC\s?\d+|(?<=\[|target=")[\w.-]+(?=[\]"])/g;

/** The document cited nearest to a mention of the name, as in "pchar is from [URI]" or "from [URI] (pchar, port)". */
function citedBeside({ source, references, id }: GrammarFile, name: string): string | undefined {
  const text = source.text.replaceAll("\r\n", "\n");
  const around = (start: number, end: number): string => text.slice(Math.max(start, 0), end);
  let best: { document: string; distance: number } | undefined;
  let tried = 0;
  for (const { index } of text.matchAll(new RegExp(`(?<![\\w-])${name.slice(0, CITATION_REACH)}(?![\\w-])`, "g"))) {
    if (tried++ === MENTIONS_TRIED) break;
    const beforeBracket = /(\[[\w.-]+\])\s*\([^()]*$/.exec(around(index - CITATION_REACH, index))?.[1];
    const restOfSentence = around(index, index + CITATION_REACH).split(/\.\s|\n\s*\n|=/)[0]!;
    for (const { 0: cited, index: distance } of (beforeBracket ?? restOfSentence).matchAll(CITATION)) {
      const document = references.get(cited.toLowerCase()) ?? documentId(cited);
      if (document && document !== id && distance < (best?.distance ?? Infinity)) best = { document, distance };
    }
  }
  return best?.document;
}
