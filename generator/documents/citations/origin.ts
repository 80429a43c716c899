/**
 * Follows a document's citations to the one that defines a name.
 *
 * The search is a generator, so that it does not depend on where documents come from: it yields the identities that it
 * wants to read, and is handed the files. The loader answers from the imports, and `add` by downloading.
 */

import { characterNamed } from "../../grammar/characters-prose.js";
import { isCoreName } from "../../grammar/syntax/core.js";
import type { Definition } from "../../grammar/syntax/tree.js";
import { obtain } from "../../support/maps.js";
import type { GrammarFile } from "../definitions/file.js";
import { borrowing, citedDocument, spell } from "../definitions/prose.js";
import { namesIn } from "../definitions/sections.js";
import { agreeOn } from "./agreement.js";
import { type Evidence, leadsFor } from "./citations.js";
import { readMasthead } from "./masthead.js";

export interface Origin {
  /** The file that defines the name, or several that differ on it where nothing decides. */
  readonly lenders: readonly GrammarFile[];
  /** Those with a claim as good and another definition, which a tie-break has passed over. */
  readonly rivals?: readonly GrammarFile[];
  /** The files that only pass it on. */
  readonly via: readonly GrammarFile[];
  readonly evidence: Evidence;
  /** Why a reader might not be sure of it. */
  readonly doubt?: string | undefined;
}

/** Yields identities such as "RFC3986", and takes those of the files that are to be had. */
export type Inquiry<T> = Generator<readonly string[], T, readonly GrammarFile[]>;

const SPEAKS_OF_NAME: readonly Evidence[] = ["named", "beside"];
const SPEAKS_OF_GRAMMAR: readonly Evidence[] = ["above", "grammar"];

/** How many documents may pass a name on. */
const LONGEST_CHAIN = 3;

/** `chain` holds the files that have passed the question on. */
export function* findOrigin(
  user: GrammarFile,
  name: string,
  chain: readonly GrammarFile[] = [],
): Inquiry<Origin | undefined> {
  const onward = [...chain, user];
  const leads = leadsFor(user, name);
  const read = function* (documents: readonly string[]): Inquiry<GrammarFile[]> {
    return (yield documents).filter((file) => !onward.includes(file));
  };
  const named = leads.find(({ evidence }) => evidence === "named")?.documents;
  const citedAbove = leads.find(({ evidence }) => evidence === "above")?.documents ?? [];
  let otherCase: Origin | undefined;
  for (const { evidence, documents } of leads) {
    const isStated = [...SPEAKS_OF_NAME, ...SPEAKS_OF_GRAMMAR].includes(evidence);
    // What the text says of a name may be a slip, but only something else that it says can overrule it.
    if (named && !isStated) break;
    const files = yield* read(documents);
    // The name is said to be from a document that cannot be read, and any other would be a guess.
    if (evidence === "named" && files.length > 0 && files.every(({ rules }) => rules.size === 0)) return undefined;
    // Likewise for one that is cited both with the word and above the rule.
    const twiceCited = evidence === "word" ? documents.filter((document) => citedAbove.includes(document)) : [];
    if (twiceCited.length > 0 && (yield* read(twiceCited)).every(({ rules }) => rules.size === 0)) return undefined;
    const direct = files.filter((file) => definitionIn(file, name)).map((file) => ({ lenders: [file], via: [] }));
    const found = direct.length > 0 || !isStated ? direct : yield* passedOn(files, name, onward);
    if (found.length === 0) continue;
    let origin = decide(user, name, found, evidence);
    if (named && evidence !== "named") origin = withDoubt(origin, `${spell(named[0]!)} is cited for it, but lacks it`);
    const isSpelledSo = origin.lenders.some((file) => definitionIn(file, name)!.name === name);
    if (isSpelledSo || SPEAKS_OF_NAME.includes(evidence)) return origin;
    // HTTP's `Host` is not the `host` of URIs, which a later lead may have.
    if (isStated && !named) otherCase ??= withDoubt(origin, "it spells the name in another case");
  }
  // `SPACE` is sooner the character than some document's `space`.
  if (otherCase || named) return characterNamed(name) === undefined ? otherCase : undefined;
  const normative = leads.find(({ evidence }) => evidence === "normative")?.documents ?? [];
  const found = yield* passedOn(yield* read(normative), name, onward);
  return found.length > 0 ? decide(user, name, found, "normative") : undefined;
}

const withDoubt = (origin: Origin, doubt: string): Origin => ({ ...origin, doubt: origin.doubt ?? doubt });

/** For a name that the user says is in a certain document. */
export function* findOriginIn(
  user: GrammarFile,
  name: string,
  document: string,
  chain: readonly GrammarFile[] = [],
): Inquiry<Origin | undefined> {
  const [file] = yield [document];
  if (!file || chain.includes(file)) return undefined;
  if (definitionIn(file, name)) return { lenders: [file], via: [], evidence: "named" };
  const [found] = yield* passedOn([file], name, [...chain, user]);
  return found && { ...found, evidence: "named" };
}

type Candidate = Pick<Origin, "lenders" | "via" | "doubt">;

/** Where the files that use a name, but do not define it, have it from. */
function* passedOn(files: readonly GrammarFile[], name: string, chain: readonly GrammarFile[]): Inquiry<Candidate[]> {
  const found: Candidate[] = [];
  for (const file of chain.length > LONGEST_CHAIN ? [] : files) {
    const base = file.rules.get(name)?.base;
    const reference = base && borrowing(base);
    if (base ? !reference : isCoreName(name) || !usesName(file, name)) continue;
    const cited = reference && citedDocument(file, reference);
    const origin = yield* cited ? findOriginIn(file, name, cited, chain) : findOrigin(file, name, chain);
    if (origin) found.push({ ...origin, via: [file, ...origin.via] });
  }
  return found;
}

/** The file's own definition, and not one that only borrows the rule. */
export function definitionIn(file: GrammarFile, name: string): Definition | undefined {
  const base = file.rules.get(name)?.base;
  return base && !borrowing(base) ? base : undefined;
}

const usedNamesByFile = new WeakMap<GrammarFile, ReadonlySet<string>>();

export const usesName = (file: GrammarFile, name: string): boolean => usedNames(file).has(file.rules.keyOf(name));

/** By their keys, with those that the file extends. */
function usedNames(file: GrammarFile): ReadonlySet<string> {
  return obtain(usedNamesByFile, file, () => {
    const uses = [...file.rules].flatMap(([key, { base, increments }]) => [
      ...(base ? namesIn(base) : [key]),
      ...increments.flatMap(namesIn),
    ]);
    return new Set(uses.map(file.rules.keyOf));
  });
}

type TieBreak = readonly [reason: string, holds: (lender: GrammarFile, rivals: readonly GrammarFile[]) => boolean];

export function decide(user: GrammarFile, name: string, candidates: readonly Candidate[], evidence: Evidence): Origin {
  const above = leadsFor(user, name).find((lead) => lead.evidence === "above")?.documents ?? [];
  const tieBreaks: TieBreak[] = [
    ["it spells the name as it is used", (lender) => definitionIn(lender, name)!.name === name],
    ["it updates or obsoletes the other", (lender, rivals) => !rivals.some((rival) => supersedes(rival, lender))],
    ["it is the one that is updated", (lender) => supersedes(user, lender)],
    ["it is cited above the rule too", (lender) => above.some((document) => document === lender.id)],
    [
      "other names come from it too",
      (lender, rivals) => onlyIn(lender, rivals, user).some((other) => !hasOwnCitation(user, other)),
    ],
    ["other names come from it too", (lender, rivals) => onlyIn(lender, rivals, user).length > 0],
  ];
  const all = [...new Set(candidates.flatMap((candidate) => candidate.lenders))];
  let lenders = all;
  const differ = (): boolean => lenders.some((lender) => !agreeOn(name, lenders[0]!, lender));
  let doubt = candidates.length === 1 ? candidates[0]!.doubt : undefined;
  if (![...SPEAKS_OF_NAME, ...SPEAKS_OF_GRAMMAR].includes(evidence))
    doubt = "it defines the name, though no text points to it";
  for (const [reason, holds] of tieBreaks) {
    const preferred = lenders.filter((lender) => holds(lender, lenders));
    if (preferred.length === 0 || preferred.length === lenders.length) continue;
    const rival = lenders.find((lender) => !agreeOn(name, preferred[0]!, lender) && !preferred.includes(lender));
    if (rival) doubt = `${spell(rival.id ?? rival.source.name)} defines it differently, but ${reason}`;
    lenders = preferred;
  }
  if (!differ()) lenders = lenders.slice(0, 1);
  const via = lenders.flatMap((lender) => candidates.find((candidate) => candidate.lenders.includes(lender))!.via);
  const rivals = all.filter((other) => !lenders.includes(other) && !agreeOn(name, lenders[0]!, other));
  return { lenders, rivals, via, evidence, doubt };
}

function supersedes(later: GrammarFile, { id }: GrammarFile): boolean {
  const { obsoletes, updates } = readMasthead(later.source);
  return [...obsoletes, ...updates].some((earlier) => earlier === id);
}

/** The names that the user needs, and that of all the rivals only the lender has. */
function onlyIn(lender: GrammarFile, rivals: readonly GrammarFile[], user: GrammarFile): string[] {
  const hasName = (file: GrammarFile, name: string): boolean => definitionIn(file, name) !== undefined;
  return [...usedNames(user)].filter(
    (name) => !isCoreName(name) && [user, ...rivals].every((file) => hasName(file, name) === (file === lender)),
  );
}

/** A document that is cited for one name says little about the others. */
function hasOwnCitation(user: GrammarFile, name: string): boolean {
  return user.rules.get(name)?.base !== undefined || leadsFor(user, name)[0]?.evidence === "named";
}
