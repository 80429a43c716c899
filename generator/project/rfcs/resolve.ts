/** From an RFC's number to a grammar: the RFC, those that it needs, and their errata. It writes nothing. */
import { corrects, isErrata, withErrata } from "../../grammar/errata.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../grammar/load.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, isUsable, reachableRules } from "../../grammar/select.js";
import type { Diagnostic } from "../../syntax/diagnostic.js";
import {
  type Correction,
  type Corrections,
  type Feed,
  findCorrections,
  notApplied,
  setAside,
  touches,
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
  /** The start rules that reach no gap. */
  readonly ready: readonly Rule[];
  readonly loans: readonly Loan[];
  /** Those that the module does not have yet. */
  readonly corrections: readonly Correction[];
  readonly gaps: readonly Gap[];
  readonly diagnostics: readonly Diagnostic[];
}

type Attempt = Omit<Resolution, "diagnostics">;

export async function resolveRfc(request: Request): Promise<Resolution> {
  const { input, feed, shelf } = request;
  let current = await attempt(request, []);
  // An erratum can call for another import, which has errata of its own.
  const errata = new Map<string, Corrections>();
  for (;;) {
    const documents = [input.grammar, ...current.grammar.imports];
    const unread = documents.filter(({ name }) => !errata.has(name));
    for (const grammar of unread) {
      const imports = documents.filter((other) => other !== grammar);
      const sections = grammar === input.grammar ? input.sections : undefined;
      errata.set(grammar.name, await findCorrections({ grammar, imports, sections, patches: input.patches }, feed));
    }
    const corrections = [...errata.values()].flatMap((found) => found.corrections);
    if (corrections.length === current.corrections.length) break;
    current = await attempt(request, corrections);
  }

  for (const suspect of current.corrections) {
    const gap = current.gaps.find(({ problem }) => problem.span?.source === suspect.patch.source);
    if (!gap) continue;
    const aside = await setAside(suspect, gap.problem.message);
    const without = await attempt(
      request,
      current.corrections.map((other) => (other === suspect ? aside : other)),
    );
    if (without.gaps.length < current.gaps.length) current = without;
  }

  const reached = reachableRules(current.grammar, current.starts);
  const documents = [input.grammar, ...current.grammar.imports];
  const main = await readOnce(input.grammar, input.sections);
  const corrections = current.corrections.filter(
    (correction) => corrects(correction.patch, main) || touches(correction, reached),
  );
  const final = corrections.length < current.corrections.length ? await attempt(request, corrections) : current;
  const diagnostics = [
    ...documents.flatMap(({ name }) => errata.get(name)?.warnings ?? []),
    ...corrections.flatMap(({ erratum, obstacle }) => (obstacle ? notApplied(erratum, obstacle) : [])),
    ...(await remarksOn(final, shelf)),
  ];
  return { ...final, diagnostics };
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
  return { grammar, starts, ready, loans, corrections, gaps: findGaps(grammar, starts) };
}
