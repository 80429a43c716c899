/** Walks a grammar from its start rules, and finds the RFC for each name that a file leaves undefined. */

import { ABNF_DOCUMENTS } from "../../documents/citations/citations.js";
import { findCoreRival } from "../../documents/citations/core-rivals.js";
import { findOrigin, findOriginIn, type Inquiry, type Origin } from "../../documents/citations/origin.js";
import { ByName } from "../../documents/definitions/by-name.js";
import { definitionsOf, firstOf } from "../../documents/definitions/duplicates.js";
import { withErrata } from "../../documents/definitions/errata.js";
import { coreFile, type GrammarFile } from "../../documents/definitions/file.js";
import { borrowing, citedDocument, readProse } from "../../documents/definitions/prose.js";
import { readOnce } from "../../documents/load.js";
import { readCount } from "../../grammar/counts.js";
import { readException } from "../../grammar/except-prose.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import type { Span } from "../../grammar/syntax/source.js";
import { type Definition, termsOf } from "../../grammar/syntax/tree.js";
import { obtain } from "../../support/maps.js";
import type { Shelf } from "./shelf.js";

/** A name that one file takes from another. */
export interface Loan {
  readonly name: string;
  readonly user: GrammarFile;
  readonly span: Span | undefined;
  /** Nothing if no citation leads to a definition. */
  readonly origin: Origin | undefined;
}

export interface Walk {
  readonly main: GrammarFile;
  readonly starts: readonly string[];
  readonly errata: readonly GrammarFile[];
  /** The user's own. A name that one of them defines is not looked for. */
  readonly patches: readonly GrammarFile[];
  readonly shelf: Shelf;
}

/** A name in a file, with the document that it is said to be in. */
interface Use extends Omit<Loan, "origin"> {
  readonly document?: string | undefined;
  /** Whether its rule has a syntax error, so that it may be no name at all. */
  readonly isGarbled?: boolean;
}

export async function findLoans({ main, starts, errata, patches, shelf }: Walk): Promise<Loan[]> {
  const loans = new Map<string, Loan>();
  const reached = new Set<Definition>();
  const pending: Use[] = starts.map((name) => ({ name, user: main, span: undefined }));

  // To the search, a document that is not to be had is one with nothing to read in it.
  const unavailable = await readOnce({ name: "", text: "" });

  async function search<T>(steps: Inquiry<T>): Promise<T> {
    let step = steps.next();
    while (!step.done) {
      const files = await Promise.all(step.value.map((id) => shelf.get(id)));
      step = steps.next(files.map((file) => (file ? withErrata(file, errata) : unavailable)));
    }
    return step.value;
  }

  const searches = new Map<string, Promise<Origin | undefined>>();
  const keyOf = ({ user, name, document }: Use): string => `${user.source.name} ${user.rules.keyOf(name)} ${document}`;
  const originOf = (use: Use): Promise<Origin | undefined> =>
    obtain(searches, keyOf(use), () => search(searchFor(use)));

  function reach(definitions: readonly Definition[], user: GrammarFile): void {
    for (const definition of definitions) {
      if (!reached.has(definition)) pending.push(...usesIn(definition, user));
      reached.add(definition);
    }
  }

  async function visit(use: Use): Promise<void> {
    const { name, user, document } = use;
    const own = document ? undefined : user.rules.get(name);
    const patched = patches
      .flatMap(({ rules }) => rules.get(name) ?? [])
      .filter((rule) => user.rules.keyOf(firstOf(rule).name) === user.rules.keyOf(name));
    for (const rule of patched) reach(definitionsOf(rule), user);
    reach(own?.increments ?? [], user);
    if (own?.base) return reach([own.base], user);
    const isCited = document && patched.some(({ base }) => base && borrowing(base));
    if (loans.has(keyOf(use)) || (patched.some(({ base }) => base) && !isCited)) return;
    const mayBeCore = isCoreName(name) && (!document || ABNF_DOCUMENTS.has(document.toUpperCase()));
    const found = mayBeCore && document ? undefined : await originOf(use);
    const origin = use.isGarbled && (found?.evidence === "word" || found?.evidence === "cited") ? undefined : found;
    if (mayBeCore && !origin) return reach(definitionsOf(coreFile().rules.get(name)!), coreFile());
    loans.set(keyOf(use), { name, user, span: use.span, origin });
    for (const lender of origin?.lenders ?? []) pending.push({ name, user: lender, span: undefined });
  }

  /** An import's `=/` counts wherever its rule is reached, and must not be laid over a namesake. */
  function visitExtensions(): void {
    const files = new Set([main, ...importsOf([...loans.values()])]);
    const isReached = (file: GrammarFile, key: string): boolean => reached.has(file.rules.get(key)?.base as Definition);
    for (const user of files) {
      for (const [key, { base, increments }] of user.rules) {
        const [first] = increments;
        if (!first || reached.has(first) || (base && !borrowing(base))) continue;
        if ([...files, coreFile()].some((file) => isReached(file, key)))
          pending.push({ name: first.name, user, span: first.span });
      }
    }
  }

  while (pending.length > 0) {
    for (const use of pending) await visit(use);
    pending.length = 0;
    visitExtensions();
  }
  return [...loans.values()];
}

function searchFor({ name, user, document }: Use): Inquiry<Origin | undefined> {
  if (document) return findOriginIn(user, name, document);
  return isCoreName(name) ? findCoreRival(user, name) : findOrigin(user, name);
}

/** The files that must be imported for these loans. */
export function importsOf(loans: readonly Loan[]): GrammarFile[] {
  return [...new Set(loans.flatMap(({ origin }) => (origin ? [...origin.via, ...origin.lenders] : [])))];
}

function usesIn(definition: Definition, user: GrammarFile): Use[] {
  return termsOf(definition.body).flatMap((term): Use | Use[] => {
    const { span } = term;
    if (term.kind === "name") return { name: term.name, user, span, isGarbled: definition.errors.length > 0 };
    if (term.kind !== "prose") return [];
    const reference = readProse(term, definition);
    if (reference) {
      const document = citedDocument(user, reference);
      const isItself = !document && reference.name.toLowerCase() === definition.name.toLowerCase();
      return { name: reference.name, user: isItself ? without(user, reference.name) : user, span, document };
    }
    const { kept = [], excluded = [], restored = [] } = readException(term.text) ?? {};
    const counted = readCount(term.text)?.item ?? [];
    return [kept, excluded, restored, counted].flat().flatMap(({ names, chars }) => {
      const known = names.find((name) => isCoreName(name) || user.rules.has(name));
      return (known ? [known] : chars ? [] : names).map((name) => ({ name, user, span }));
    });
  });
}

/** `port = <port>` says only that the name comes from elsewhere. */
function without(file: GrammarFile, name: string): GrammarFile {
  const rules = new ByName(file.rules.keyOf, file.rules);
  rules.delete(name);
  return { ...file, rules };
}
