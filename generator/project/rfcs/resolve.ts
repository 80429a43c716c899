/** From an RFC's number to a grammar: the RFC, those that it needs, and their errata. It writes nothing. */
import { corrects, isErrata, isReading, withErrata } from "../../grammar/errata.js";
import type { GrammarFile } from "../../grammar/file.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../grammar/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../syntax/diagnostic.js";
import type { Source } from "../../syntax/source.js";
import { isReady } from "../obstacles.js";
import {
  type Correction,
  type Corrections,
  eachDocument,
  type Feed,
  findCorrections,
  notApplied,
  rulesChangedBy,
  setAside,
} from "./corrections.js";
import { countReadings } from "./counts.js";
import { findGaps, type Gap } from "./gaps.js";
import { findLoans, importsOf, type Loan } from "./imports.js";
import { hasWorked, type Reading, readingsOf } from "./readings.js";
import { remarksOn } from "./remarks.js";
import type { Shelf } from "./shelf.js";
import { defaultStarts } from "./starts.js";

export interface Request {
  /** The RFC, with the imports and patches that its module already has. */
  readonly input: GrammarInput;
  readonly rules: readonly string[];
  /** Whether to take the RFC's own start rules as well. */
  readonly takesDefaults: boolean;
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
  readonly corrections: readonly Correction[];
  readonly readings: readonly Reading[];
  readonly gaps: readonly Gap[];
  readonly diagnostics: readonly Diagnostic[];
}

interface Trial extends Request {
  readonly readings: readonly Reading[];
}

interface Attempt extends Omit<Resolution, "readings" | "diagnostics"> {
  /** The RFC and its imports, as their errata and readings leave them. */
  readonly documents: readonly GrammarFile[];
}

/** Each reading that is tried loads the grammar again. */
const MOST_READINGS = 30;

export async function resolveRfc(request: Request): Promise<Resolution> {
  const errata = new Map<Source, Corrections>();
  const final = await withReadings(request, errata);
  const { source, imports } = final.grammar;
  const diagnostics = [
    ...[source, ...imports].flatMap((document) => errata.get(document)?.warnings ?? []),
    ...final.corrections.flatMap(({ erratum, obstacle }) => (obstacle ? notApplied(erratum, obstacle) : [])),
    ...final.readings.flatMap(({ remark }) => remark ?? []),
    ...(await remarksOn(final, request.shelf)),
  ];
  return { ...final, diagnostics };
}

/** Tries each reading of a gap, and keeps those that close it. Then reads the counts. */
async function withReadings(
  request: Request,
  errata: Map<Source, Corrections>,
): Promise<Omit<Resolution, "diagnostics">> {
  const { input, shelf } = request;
  const resolveWith = async (readings: readonly Reading[]) => {
    const patched = { ...request, readings };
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
  const counts = countReadings(current.grammar, current.starts, current.documents).filter(
    ({ patch }) => !tried.has(patch.name),
  );
  if (counts.length > 0) current = await resolveWith([...current.readings, ...counts]);
  // A later reading may have done away with the document that an earlier one is for.
  return { ...current, readings: current.readings.filter(({ patch }) => current.grammar.patches.includes(patch)) };
}

/** An erratum can call for another import, which has errata of its own. `errata` gathers those of each document. */
async function withAllErrata(request: Trial, errata: Map<Source, Corrections>): Promise<Attempt> {
  for (let current = await attempt(request, []); ; ) {
    for (const document of eachDocument({ ...request.input, imports: current.grammar.imports })) {
      if (!errata.has(document.grammar)) errata.set(document.grammar, await findCorrections(document, request.feed));
    }
    const corrections = [...errata.values()].flatMap((found) => found.corrections);
    if (corrections.length === current.corrections.length) return current;
    current = await attempt(request, corrections);
  }
}

/** Sets aside each erratum that opens a gap. */
async function withoutHarmfulErrata(request: Trial, first: Attempt): Promise<Attempt> {
  let current = first;
  for (const suspect of first.corrections) {
    const gap = current.gaps.find(({ problem }) => problem.span?.source === suspect.patch.source);
    if (!gap) continue;
    const aside = await setAside(suspect, gap.problem.message);
    const without = await attempt(
      request,
      current.corrections.map((other) => (other === suspect ? aside : other)),
    );
    if (without.gaps.length < current.gaps.length) current = without;
  }
  return current;
}

/** Of an import's errata, keeps only those that change a rule in use. */
async function withoutIdleErrata(request: Trial, current: Attempt): Promise<Attempt> {
  const main = await readOnce(request.input.grammar, request.input.sections);
  const inUse = reachableRules(current.grammar, current.starts);
  const kept = current.corrections.filter(
    (correction) => corrects(correction.patch, main) || rulesChangedBy(correction, inUse).length > 0,
  );
  return kept.length < current.corrections.length ? attempt(request, kept) : current;
}

async function attempt(request: Trial, corrections: readonly Correction[]): Promise<Attempt> {
  const { input, rules, takesDefaults, shelf } = request;
  const published = await readOnce(input.grammar, input.sections);
  const earlier = await Promise.all((input.patches ?? []).map((patch) => readOnce(patch)));
  const readings = await Promise.all(request.readings.map(({ patch }) => readOnce(patch)));
  const errata = [...earlier, ...corrections.map(({ patch }) => patch), ...readings];
  const main = withErrata(published, errata);
  // A rule that a reading leaves unused is no more what the RFC is about than it was.
  const asCorrected = takesDefaults
    ? defaultStarts(
        withErrata(
          published,
          errata.filter((patch) => !isReading(patch)),
        ),
      )
    : [];
  const names = [...rules, ...defaultStarts(main).filter((name) => asCorrected.includes(name))];
  const patches = earlier.filter((patch) => !isErrata(patch));
  const loans = await findLoans({ main, starts: names, errata, patches, shelf });

  const needed = importsOf(loans).filter(({ id }) => id !== main.id);
  const imports = [...new Set([...(input.imports ?? []), ...needed.map(({ source }) => source)])];
  const documents = [
    main,
    ...(await Promise.all(imports.map(async (source) => withErrata(await readOnce(source), errata)))),
  ];
  const applied = errata.filter((patch) => !isErrata(patch) || documents.some((file) => corrects(patch, file)));
  const grammar = await loadGrammar({ ...input, imports, patches: applied.map(({ source }) => source) });
  assertUsable(grammar, []);
  const starts = [...new Set(names.map((name) => findRule(grammar, name)))];
  const ready = starts.filter((rule) => isReady(grammar, rule));
  const waiting = starts.filter((rule) => !ready.includes(rule));
  return { grammar, documents, starts, ready, waiting, loans, corrections, gaps: findGaps(grammar, starts) };
}
