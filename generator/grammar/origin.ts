/**
 * Follows a document's citations to the one that defines a name.
 *
 * The search is a generator, so that it does not depend on where documents come from: it yields the identities that it
 * wants to read, and is handed the files. The loader answers from the imports, and `add` by downloading.
 */

import { obtain } from "../support/maps.js";
import { agreeOn } from "./agreement.js";
import { type Evidence, leadsFor } from "./citations.js";
import type { GrammarFile } from "./file.js";
import { readMasthead } from "./masthead.js";
import { borrowing, citedDocument } from "./prose.js";
import { namesIn } from "./sections.js";

export interface Origin {
  /** The file that defines the name, or several that differ on it where nothing decides. */
  readonly lenders: readonly GrammarFile[];
  /** The files that only pass it on. */
  readonly via: readonly GrammarFile[];
  readonly evidence: Evidence;
  /** What told the lender from others that are cited alike and differ from it. */
  readonly tieBreak?: string;
}

/** Yields identities such as "RFC3986", and takes those of the files that are to be had. */
export type Search<T> = Generator<readonly string[], T, readonly GrammarFile[]>;

export const isWeak = ({ evidence, tieBreak }: Origin): boolean =>
  tieBreak !== undefined || !["named", "beside", "grammar"].includes(evidence);

/** How many documents may pass a name on. */
const LONGEST_CHAIN = 3;

/** `chain` holds the files that have passed the question on. */
export function* findOrigin(
  user: GrammarFile,
  name: string,
  chain: readonly GrammarFile[] = [],
): Search<Origin | undefined> {
  const onward = [...chain, user];
  const postponed: { files: readonly GrammarFile[]; evidence: Evidence }[] = [];
  let otherCase: Origin | undefined;
  for (const { evidence, documents } of leadsFor(user, name)) {
    const files = (yield documents).filter((file) => !onward.includes(file));
    const isAboutName = evidence === "named" || evidence === "beside";
    const direct = files.filter((file) => definitionIn(file, name)).map((file) => ({ lenders: [file], via: [] }));
    const followsNow = isAboutName || evidence === "grammar";
    const found = direct.length > 0 || !followsNow ? direct : yield* passedOn(files, name, onward);
    if (!followsNow) postponed.push({ files, evidence });
    if (found.length === 0) continue;
    const origin = decide(user, name, found, evidence);
    // HTTP's `Host` is not the `host` of URIs, which a later lead may have.
    if (isAboutName || origin.lenders.some((file) => definitionIn(file, name)!.name === name)) return origin;
    otherCase ??= origin;
  }
  if (otherCase) return otherCase;
  for (const { files, evidence } of postponed.filter(({ evidence }) => evidence === "normative")) {
    const found = yield* passedOn(files, name, onward);
    if (found.length > 0) return decide(user, name, found, evidence);
  }
  return undefined;
}

/** For a name that the user says is in a certain document. */
export function* findOriginIn(
  user: GrammarFile,
  name: string,
  document: string,
  chain: readonly GrammarFile[] = [],
): Search<Origin | undefined> {
  const [file] = yield [document];
  if (!file || chain.includes(file)) return undefined;
  if (definitionIn(file, name)) return { lenders: [file], via: [], evidence: "named" };
  const [found] = yield* passedOn([file], name, [...chain, user]);
  return found && { ...found, evidence: "named" };
}

type Candidate = Pick<Origin, "lenders" | "via">;

/** Where the files that use a name, but do not define it, have it from. */
function* passedOn(files: readonly GrammarFile[], name: string, chain: readonly GrammarFile[]): Search<Candidate[]> {
  const found: Candidate[] = [];
  for (const file of chain.length > LONGEST_CHAIN ? [] : files) {
    const base = file.rules.get(name.toLowerCase())?.base;
    const cited = base && citedDocument(file, borrowing(base)!);
    if (!base && !usedNames(file).has(name.toLowerCase())) continue;
    const origin = yield* cited ? findOriginIn(file, name, cited, chain) : findOrigin(file, name, chain);
    if (origin) found.push({ lenders: origin.lenders, via: [file, ...origin.via] });
  }
  return found;
}

function definitionIn(file: GrammarFile, name: string) {
  const base = file.rules.get(name.toLowerCase())?.base;
  return base && !borrowing(base) ? base : undefined;
}

const usedNamesByFile = new WeakMap<GrammarFile, ReadonlySet<string>>();

/** In lower case, with those that the file extends. */
export function usedNames(file: GrammarFile): ReadonlySet<string> {
  return obtain(usedNamesByFile, file, () => {
    const uses = [...file.rules].flatMap(([key, { base, increments }]) => [
      ...(base ? namesIn(base) : [key]),
      ...increments.flatMap(namesIn),
    ]);
    return new Set(uses);
  });
}

type TieBreak = readonly [reason: string, holds: (lender: GrammarFile, rivals: readonly GrammarFile[]) => boolean];

function decide(user: GrammarFile, name: string, candidates: readonly Candidate[], evidence: Evidence): Origin {
  const tieBreaks: TieBreak[] = [
    ["only it spells the name so", (lender) => definitionIn(lender, name)!.name === name],
    ["it updates or obsoletes the other", (lender, rivals) => !rivals.some((rival) => supersedes(rival, lender))],
    ["it is the one that this RFC updates", (lender) => supersedes(user, lender)],
    ["other names are said to come from it", (lender) => isNamedLender(user, lender)],
  ];
  let lenders = [...new Set(candidates.flatMap((candidate) => candidate.lenders))];
  const differ = (): boolean => lenders.some((lender) => !agreeOn(name, lenders[0]!, lender));
  let tieBreak: string | undefined;
  for (const [reason, holds] of tieBreaks) {
    const preferred = lenders.filter((lender) => holds(lender, lenders));
    if (preferred.length === 0 || preferred.length === lenders.length) continue;
    if (differ()) tieBreak = reason;
    lenders = preferred;
  }
  if (!differ()) lenders = lenders.slice(0, 1);
  const via = lenders.flatMap((lender) => candidates.find((candidate) => candidate.lenders.includes(lender))!.via);
  return { lenders, via, evidence, ...(tieBreak && { tieBreak }) };
}

function supersedes(later: GrammarFile, { id }: GrammarFile): boolean {
  const { obsoletes, updates } = readMasthead(later.source);
  return [...obsoletes, ...updates].some((earlier) => earlier === id);
}

function isNamedLender(user: GrammarFile, lender: GrammarFile): boolean {
  return [...usedNames(user)].some((name) => {
    if (definitionIn(user, name) || !definitionIn(lender, name)) return false;
    const base = user.rules.get(name)?.base;
    if (base) return citedDocument(user, borrowing(base)!) === lender.id;
    const [lead] = leadsFor(user, name);
    return lead?.evidence === "named" && lead.documents.every((document) => document === lender.id);
  });
}
