import { isCoreName } from "../../grammar/syntax/core.js";
import { agreeOn } from "../citations/agreement.js";
import { ABNF_DOCUMENTS, leadsFor } from "../citations/citations.js";
import { coreRivals } from "../citations/core-rivals.js";
import { readMasthead } from "../citations/masthead.js";
import { findOrigin, type Origin, usesName } from "../citations/origin.js";
import { type GrammarFile, isNamed } from "../definitions/file.js";
import { borrowing, citedDocument, type ProseReference } from "../definitions/prose.js";
import type { Entry, Scope, Scopes } from "./scope.js";

/**
 * What a name means in a file: the file's own rule, a patch's, a core rule unless it has a rival, or an import's.
 * Every look-up gives no entry if there is none, and several if imports differ.
 */
export function lookUp(scopes: Scopes, from: Scope, name: string, visited?: Set<Entry>): Entry[] {
  const near = from.entries.get(name) ?? scopes.supplied.get(name);
  if (near) return [follow(scopes, near, visited)];
  const core = scopes.core.entries.get(name);
  const lenders = core ? lendersOverCore(scopes, from, name) : likelyLenders(scopes, from, name);
  return core && lenders.length === 0 ? [core] : distinct(entriesIn(scopes, lenders, name, visited));
}

function lendersOverCore({ imports, core }: Scopes, from: Scope, name: string): readonly Scope[] {
  const rivals =
    from === core
      ? []
      : coreRivals(
          from.file,
          name,
          imports.map(({ file }) => file),
        );
  return imports.filter(({ file }) => rivals.includes(file));
}

/** Of the imports that have a name, those that a file's citations leave in question. */
function likelyLenders(scopes: Scopes, from: Scope, name: string): readonly Scope[] {
  const holders = scopes.imports.filter(({ entries }) => entries.has(name));
  // The user chose the imports for the main file's sake. An imported document may know better.
  const isWary = from !== scopes.main && from.file.isDocument;
  if (holders.length < (isWary ? 1 : 2)) return holders;
  const origin = originAmongImports(scopes, from, name);
  if (origin) return holders.filter(({ file }) => origin.lenders.includes(file));
  const [lead] = leadsFor(from.file, name);
  if (!isWary || lead?.evidence !== "named") return holders;
  const standsIn = ({ id, source }: GrammarFile): boolean =>
    id === undefined || [id, ...readMasthead(source).obsoletes].some((other) => lead.documents.includes(other));
  return holders.filter(({ file }) => standsIn(file));
}

/** The import that a file's citations point to for a name. */
export function originAmongImports(scopes: Scopes, from: Scope, name: string): Origin | undefined {
  const search = findOrigin(from.file, name);
  const filesOf = (document: string) =>
    scopes.imports.flatMap((scope) => (isNamed(scope.file, document) ? scope.file : []));
  let step = search.next();
  while (!step.done) step = search.next(step.value.flatMap(filesOf));
  return step.value;
}

/**
 * What a prose reference in the rule `user` means. One that cites a document never means a rule of the citing file.
 * `visited` holds the borrowers already followed, since files may borrow from one another in a circle.
 */
export function lookUpProse(
  scopes: Scopes,
  from: Scope,
  reference: ProseReference,
  user: Entry,
  visited = new Set([user]),
): Entry[] {
  const { name, citation } = reference;
  const { keyOf } = from.entries;
  if (citation === undefined && keyOf(name) !== keyOf(user.name)) return lookUp(scopes, from, name);
  const cited = citedDocument(from.file, reference);
  const core = scopes.core.entries.get(name);
  if (core && core !== user && (cited === undefined || ABNF_DOCUMENTS.has(cited.toUpperCase()))) return [core];

  const others = scopes.imports.filter((scope) => scope !== from);
  const named = [...others, scopes.main].filter(
    (scope) => scope !== from && cited !== undefined && isNamed(scope.file, cited),
  );
  const possible = named.length > 0 ? named : others.filter((scope) => couldBe(scope, cited, name));
  let found = distinct(entriesIn(scopes, possible, name, visited).filter((entry) => !borrowed(entry)));
  // The cited document may use the rule without printing it: it is a core rule, or comes from further on.
  const silent = named.find((scope) => !scope.entries.has(name) && (core || usesName(scope.file, name)));
  if (found.length === 0 && silent && !scopes.supplied.has(name)) {
    found = lookUp(scopes, silent, name, visited).filter((entry) => entry !== user && !borrowed(entry));
  }
  const supplied = scopes.supplied.get(name);
  return supplied && supplied !== user && found.length !== 1 && !borrowed(supplied) ? [supplied] : found;
}

/** The rule that an entry borrows, or else the entry itself. */
export function follow(scopes: Scopes, entry: Entry, visited = new Set<Entry>()): Entry {
  const reference = borrowed(entry);
  if (!reference || visited.has(entry)) return entry;
  const found = lookUpProse(scopes, entry.parts[0]!.scope, reference, entry, visited.add(entry));
  return found.length === 1 ? found[0]! : entry;
}

/** The reference, if the entry only borrows its rule and has nothing of its own to add or report. */
export function borrowed({ parts, problems }: Entry): ProseReference | undefined {
  return parts.length === 1 && problems.length === 0 ? borrowing(parts[0]!.definition) : undefined;
}

/** The rules of a name in some files. One that only borrows or extends a missing rule counts if there is no other. */
export function entriesIn(scopes: Scopes, among: readonly Scope[], name: string, visited?: Set<Entry>): Entry[] {
  const entries = among.flatMap((scope) => scope.entries.get(name) ?? []);
  const found = [...new Set(entries.map((entry) => follow(scopes, entry, visited)))];
  const defined = found.filter((entry) => !borrowed(entry) && entry.parts[0]?.definition.incremental === false);
  return defined.length > 0 ? defined : found.slice(0, 1);
}

/** A file's rules, and those of others that it may pass on: a citation can lead through a document that only uses a name. */
export function suppliedBy(scopes: Scopes, { file, entries }: Scope): Entry[] {
  const passedOn = scopes.imports.flatMap((other) =>
    [...other.entries.values()].filter(
      ({ name }) => file.isDocument && !entries.has(name) && !isCoreName(name) && usesName(file, name),
    ),
  );
  return [...entries.values(), ...passedOn]
    .map((entry) => follow(scopes, entry))
    .filter(({ home }) => home !== scopes.core);
}

/** Leaves out each entry that an earlier one is a copy of. */
export function distinct(entries: readonly Entry[]): Entry[] {
  return entries.filter((entry, index) =>
    entries.slice(0, index).every((earlier) => !agreeOn(entry.name, earlier.home.file, entry.home.file)),
  );
}

/**
 * Where no file is known to be the cited document, one that is not known to be another may be. It must spell the name
 * as the reference does: that keeps `<host, see [URI]>` from HTTP's `Host`.
 */
function couldBe({ file, entries }: Scope, cited: string | undefined, name: string): boolean {
  if (cited === undefined) return true;
  const isAnother = file.id !== undefined && /^(RFC\d|draft-)/.test(cited);
  return !isAnother && entries.get(name)?.name === name;
}
