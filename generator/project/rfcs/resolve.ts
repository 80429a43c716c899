/** From an RFC's number to a grammar: the RFC, those that it needs, and their errata. It writes nothing. */
import { corrects, isErrata, withErrata } from "../../grammar/errata.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../grammar/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, isUsable, reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../syntax/diagnostic.js";
import type { Source } from "../../syntax/source.js";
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
import { findGaps, type Gap } from "./gaps.js";
import { findLoans, importsOf, type Loan } from "./imports.js";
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
  readonly gaps: readonly Gap[];
  readonly diagnostics: readonly Diagnostic[];
}

type Attempt = Omit<Resolution, "diagnostics">;

export async function resolveRfc(request: Request): Promise<Resolution> {
  const errata = new Map<Source, Corrections>();
  const corrected = await withAllErrata(request, errata);
  const final = await withoutIdleErrata(request, await withoutHarmfulErrata(request, corrected));
  const { source, imports } = final.grammar;
  const diagnostics = [
    ...[source, ...imports].flatMap((document) => errata.get(document)?.warnings ?? []),
    ...final.corrections.flatMap(({ erratum, obstacle }) => (obstacle ? notApplied(erratum, obstacle) : [])),
    ...(await remarksOn(final, request.shelf)),
  ];
  return { ...final, diagnostics };
}

/** An erratum can call for another import, which has errata of its own. `errata` gathers those of each document. */
async function withAllErrata(request: Request, errata: Map<Source, Corrections>): Promise<Attempt> {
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
async function withoutHarmfulErrata(request: Request, first: Attempt): Promise<Attempt> {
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
async function withoutIdleErrata(request: Request, current: Attempt): Promise<Attempt> {
  const main = await readOnce(request.input.grammar, request.input.sections);
  const inUse = reachableRules(current.grammar, current.starts);
  const kept = current.corrections.filter(
    (correction) => corrects(correction.patch, main) || rulesChangedBy(correction, inUse).length > 0,
  );
  return kept.length < current.corrections.length ? attempt(request, kept) : current;
}

async function attempt(request: Request, corrections: readonly Correction[]): Promise<Attempt> {
  const { input, rules, takesDefaults, shelf } = request;
  const published = await readOnce(input.grammar, input.sections);
  const earlier = await Promise.all((input.patches ?? []).map((patch) => readOnce(patch)));
  const errata = [...earlier, ...corrections.map(({ patch }) => patch)];
  const main = withErrata(published, errata);
  const names = [...rules, ...(takesDefaults ? defaultStarts(main) : [])];
  const patches = earlier.filter((patch) => !isErrata(patch));
  const loans = await findLoans({ main, starts: names, errata, patches, shelf });

  const needed = importsOf(loans).filter(({ id }) => id !== main.id);
  const imports = [...new Set([...(input.imports ?? []), ...needed.map(({ source }) => source)])];
  const documents = [main, ...(await Promise.all(imports.map((source) => readOnce(source))))];
  const applied = errata.filter((patch) => !isErrata(patch) || documents.some((file) => corrects(patch, file)));
  const grammar = await loadGrammar({ ...input, imports, patches: applied.map(({ source }) => source) });
  assertUsable(grammar, []);
  const starts = [...new Set(names.map((name) => findRule(grammar, name)))];
  const ready = starts.filter((rule) => isUsable(grammar, rule));
  const waiting = starts.filter((rule) => !ready.includes(rule));
  return { grammar, starts, ready, waiting, loans, corrections, gaps: findGaps(grammar, starts) };
}
