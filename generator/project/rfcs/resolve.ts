/** From an RFC's number to a grammar: the RFC, those that it needs, and their errata. It writes nothing. */
import { corrects, isErrata, isPublished, withErrata } from "../../documents/definitions/errata.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { documentId } from "../../documents/finding/document.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../documents/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { stemOf } from "../../grammar/syntax/source.js";
import { correctionsFor } from "../catalog/catalog.js";
import { tidy } from "../drafts.js";
import { isReady } from "../obstacles.js";
import {
  type Amendment,
  type Amendments,
  eachDocument,
  type Feed,
  findAmendments,
  notApplied,
  rulesChangedBy,
  setAside,
} from "./amendments.js";
import { chooseByExamples } from "./choices.js";
import { countReadings } from "./counts.js";
import { findGaps, type Gap } from "./gaps.js";
import { findLoans, importsOf, type Loan } from "./imports.js";
import { hasWorked, type ReadingPatch, readingsOf } from "./readings.js";
import { remarksOn } from "./remarks.js";
import type { Shelf } from "./shelf.js";
import { defaultStarts } from "./starts.js";

export interface Request {
  /** The RFC, with the imports and patches that its module already has. */
  readonly input: GrammarInput;
  readonly rules: readonly string[];
  /** Whether to take the RFC's own start rules as well. */
  readonly takesDefaults: boolean;
  /** Whether to leave out the catalog's corrections. */
  readonly asPrinted: boolean;
  readonly shelf: Shelf;
  readonly feed: Feed;
}

export interface Resolution {
  readonly grammar: Grammar;
  readonly starts: readonly Rule[];
  /** The start rules that reach no gap, and those that do. */
  readonly ready: readonly Rule[];
  readonly waiting: readonly Rule[];
  readonly loans: readonly Loan[];
  /** Those that the module does not have yet. */
  readonly amendments: readonly Amendment[];
  readonly corrections: readonly Source[];
  readonly readings: readonly ReadingPatch[];
  readonly gaps: readonly Gap[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Trial extends Request {
  readonly readings: readonly ReadingPatch[];
  /** The corrections for each document that has come up, where the module lacks them. It grows as attempts go on. */
  readonly offered: Map<string, GrammarFile>;
}

interface Attempt extends Omit<Resolution, "readings" | "diagnostics"> {
  /** The RFC and its imports, as their errata and readings leave them. */
  readonly documents: readonly GrammarFile[];
}

/** Each reading that is tried loads the grammar again. */
const MOST_READINGS = 30;

export async function resolveRfc(request: Request): Promise<Resolution> {
  const errata = new Map<Source, Amendments>();
  const final = await withReadings(request, errata);
  const { source, imports } = final.grammar;
  const diagnostics = [
    ...[source, ...imports].flatMap((document) => errata.get(document)?.warnings ?? []),
    ...final.amendments.flatMap(({ erratum, obstacle }) => (obstacle ? notApplied(erratum, obstacle) : [])),
    ...final.readings.flatMap(({ remark }) => remark ?? []),
    ...(await remarksOn(final, request.shelf)),
  ];
  return { ...final, diagnostics };
}

/** Tries each reading of a gap, and keeps those that close it. Then lets the examples choose imports, and reads the counts. */
async function withReadings(
  request: Request,
  errata: Map<Source, Amendments>,
): Promise<Omit<Resolution, "diagnostics">> {
  const { input, shelf } = request;
  const offered = new Map<string, GrammarFile>();
  const resolveWith = async (readings: readonly ReadingPatch[]) => {
    const patched = { ...request, readings, offered };
    const corrected = await withoutHarmfulErrata(patched, await withAllErrata(patched, errata));
    return { ...(await withoutIdleErrata(patched, corrected)), readings };
  };
  // A reading that the user has emptied stays so.
  const tried = new Set(input.patches?.map(({ name }) => name));
  let triesLeft = MOST_READINGS;
  let current = await resolveWith([]);
  for (let before: Attempt | undefined; current !== before && current.gaps.length > 0; ) {
    before = current;
    for await (const reading of readingsOf(before, shelf)) {
      if (tried.has(reading.patch.name) || triesLeft-- <= 0) continue;
      tried.add(reading.patch.name);
      const next = await resolveWith([...current.readings, reading]);
      if (!hasWorked(reading, next)) continue;
      current = next;
      break;
    }
  }
  current = await chooseByExamples(current, resolveWith, tried);
  const counts = countReadings(current.grammar, current.starts, current.documents).filter(
    ({ patch }) => !tried.has(patch.name),
  );
  if (counts.length > 0) current = await resolveWith([...current.readings, ...counts]);
  // A later reading may have done away with the document that an earlier one is for.
  return { ...current, readings: current.readings.filter(({ patch }) => current.grammar.patches.includes(patch)) };
}

/** An erratum can call for another import, which has errata of its own. `errata` gathers those of each document. */
async function withAllErrata(request: Trial, errata: Map<Source, Amendments>): Promise<Attempt> {
  for (let current = await attempt(request, []); ; ) {
    for (const document of eachDocument({ ...request.input, imports: current.grammar.imports })) {
      if (!errata.has(document.grammar)) errata.set(document.grammar, await findAmendments(document, request.feed));
    }
    const amendments = [...errata.values()].flatMap((found) => found.amendments);
    if (amendments.length === current.amendments.length) return current;
    current = await attempt(request, amendments);
  }
}

/** Sets aside each erratum that opens a gap. */
async function withoutHarmfulErrata(request: Trial, first: Attempt): Promise<Attempt> {
  let current = first;
  for (const suspect of first.amendments) {
    const gap = current.gaps.find(({ problem }) => problem.span?.source === suspect.patch.source);
    if (!gap) continue;
    const aside = await setAside(suspect, gap.problem.message);
    const without = await attempt(
      request,
      current.amendments.map((other) => (other === suspect ? aside : other)),
    );
    if (without.gaps.length < current.gaps.length) current = without;
  }
  return current;
}

/** Of an import's errata, keeps only those that change a rule in use. */
async function withoutIdleErrata(request: Trial, current: Attempt): Promise<Attempt> {
  const main = await readOnce(request.input.grammar, request.input.sections);
  const inUse = reachableRules(current.grammar, current.starts);
  const kept = current.amendments.filter(
    (amendment) => corrects(amendment.patch, main) || rulesChangedBy(amendment, inUse).length > 0,
  );
  return kept.length < current.amendments.length ? attempt(request, kept) : current;
}

/** Gives whether the catalog has corrections for any of these that were not yet on offer. */
async function offerCorrections({ input, asPrinted, offered }: Trial, files: readonly GrammarFile[]): Promise<boolean> {
  const isKnown = ({ name }: Source): boolean =>
    offered.has(name) || (input.patches ?? []).some((patch) => tidy(patch.name) === name);
  const found = asPrinted ? [] : files.flatMap(({ id }) => correctionsFor(id) ?? []).filter((one) => !isKnown(one));
  for (const source of found) offered.set(source.name, await readOnce(source));
  return found.length > 0;
}

/** Whether a patch has a rule that is among these. */
function changesAny(patch: GrammarFile, rules: readonly Rule[]): boolean {
  const isChanged = ({ name, documents }: Rule): boolean =>
    patch.rules.has(name) && documents.includes(documentId(stemOf(patch.source))!);
  return rules.some(isChanged);
}

/** A rule that a patch only takes from elsewhere is that other document's, so only the loan shows that the patch is in use. */
const redirectsAny = (patch: GrammarFile, loans: readonly Loan[]): boolean =>
  loans.some(({ name, user }) => corrects(patch, user) && patch.rules.has(name));

async function attempt(request: Trial, amendments: readonly Amendment[]): Promise<Attempt> {
  const { input, rules, takesDefaults, shelf } = request;
  const published = await readOnce(input.grammar, input.sections);
  const earlier = await Promise.all((input.patches ?? []).map((patch) => readOnce(patch)));
  const readings = await Promise.all(request.readings.map(({ patch }) => readOnce(patch)));
  await offerCorrections(request, [published]);
  const offered = [...request.offered.values()];
  const errata = [...earlier, ...amendments.map(({ patch }) => patch), ...offered, ...readings];
  const main = withErrata(published, errata);
  // A rule that a correction or a reading leaves unused is no more what the RFC is about than it was.
  const asCorrected = takesDefaults ? defaultStarts(withErrata(published, errata.filter(isPublished))) : [];
  const names = [...rules, ...defaultStarts(main).filter((name) => asCorrected.includes(name))];
  const patches = earlier.filter((patch) => !isErrata(patch));
  const loans = await findLoans({ main, starts: names, errata, patches, shelf });

  const needed = importsOf(loans).filter(({ id }) => id !== main.id);
  const imports = [...new Set([...(input.imports ?? []), ...needed.map(({ source }) => source)])];
  const documents = [
    main,
    ...(await Promise.all(imports.map(async (source) => withErrata(await readOnce(source), errata)))),
  ];
  if (await offerCorrections(request, documents)) return attempt(request, amendments);
  const applied = errata.filter((patch) => !isErrata(patch) || documents.some((file) => corrects(patch, file)));
  const grammar = await loadGrammar({ ...input, imports, patches: applied.map(({ source }) => source) });
  assertUsable(grammar, []);
  const starts = [...new Set(names.map((name) => findRule(grammar, name)))];
  const ready = starts.filter((rule) => isReady(grammar, rule));
  const waiting = starts.filter((rule) => !ready.includes(rule));
  const inUse = reachableRules(grammar, starts);
  const corrections = offered
    .filter((patch) => corrects(patch, main) || changesAny(patch, inUse) || redirectsAny(patch, loans))
    .map(({ source }) => source);
  return {
    grammar,
    documents,
    starts,
    ready,
    waiting,
    loans,
    amendments,
    corrections,
    gaps: findGaps(grammar, starts),
  };
}
