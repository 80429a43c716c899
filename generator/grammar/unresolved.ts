/** The errors for names and prose that do not resolve, each with the likeliest way out. */
import type { Diagnostic } from "../syntax/diagnostic.js";
import type { Span } from "../syntax/source.js";
import type { Definition, ProseTerm } from "../syntax/tree.js";
import { citedDocument, isNamed } from "./lookup.js";
import { didYouMean } from "./nearest.js";
import { type ProseReference, rfcIn, spell } from "./prose.js";
import type { Entry, Scope, Scopes } from "./scope.js";

const error = (code: string, message: string, span: Span, hint: string): Diagnostic => ({
  severity: "error",
  code,
  message,
  span,
  hint,
});

const patchHint = (name: string): string => `define it in a file given with --patch: ${name} = …`;

export function undefinedRule(name: string, span: Span, hint: string | undefined): Diagnostic {
  const supply = `supply the file that defines it with --import, or ${patchHint(name)}`;
  return error("undefined-rule", `rule "${name}" is not defined`, span, hint ?? supply);
}

/** A hint from the document that the text cites beside the name, or from a known name that is near it. */
export function guessOrigin(scopes: Scopes, from: Scope, name: string): string | undefined {
  const cited = citedBeside(from, name);
  if (cited) return supplyHint(scopes, cited, name, name);
  const entries = [from, scopes.main, ...scopes.imports, scopes.core].map((scope) => scope.entries);
  return didYouMean(
    name,
    [...entries, scopes.supplied].flatMap((map) => Array.from(map.values(), (entry) => entry.name)),
  );
}

export function missingBase({ name, span }: Definition): Diagnostic {
  const hint = 'supply the file that defines it with --import, or define it with "="';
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
    hint: `import only one of them, or choose in a patch: ${name} = <${name}, see [FILE NAME WITHOUT EXTENSION]>`,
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
    ? `supply the file that defines "${reference.name}" with --import, or ${patchHint(user)}`
    : `write the rule in ABNF, in a file given with --patch: ${user} = …`;
  return error("prose", `rule "${user}" is described in prose: <${text}>`, span, hint);
}

function supplyHint(scopes: Scopes, document: string, name: string, user: string): string {
  const imported = scopes.imports.find((scope) => isNamed(scope, document));
  if (imported) return `${imported.file.source.name} has no "${name}"; ${patchHint(user)}`;
  const example = /^RFC\d+$/.test(document) ? ` ${document.toLowerCase()}.txt` : "";
  return `supply ${spell(document)} with --import${example}, or ${patchHint(user)}`;
}

/** How far after a name its source is looked for, and how many mentions are tried. */
const citationReach = 200;
const mentionsTried = 50;

/** The document cited soonest after a mention of the name in the same sentence, as in "pchar is from [URI]". */
function citedBeside({ file }: Scope, name: string): string | undefined {
  const { text } = file.source;
  let best: { document: string; distance: number } | undefined;
  let tried = 0;
  for (const { index } of text.matchAll(new RegExp(`(?<![\\w-])${name.slice(0, citationReach)}(?![\\w-])`, "g"))) {
    if (tried++ === mentionsTried) break;
    const after = text.slice(index, index + 2 * citationReach).replace(/\r\n?/g, "\n");
    const sentence = after.slice(0, citationReach).split(/\.\s|\n\s*\n|=/)[0]!;
    for (const match of sentence.matchAll(/RFC\s?\d+|(?<=\[|target=")[\w.-]+(?=[\]"])/g)) {
      const document = file.references.get(match[0].toLowerCase()) ?? rfcIn(match[0]);
      if (document && document !== file.id && match.index < (best?.distance ?? Infinity)) {
        best = { document, distance: match.index };
      }
    }
  }
  return best?.document;
}
