/** Verified errata as patch files, one each: a new erratum then never means rewriting a file. */

import type { GrammarFile } from "../../documents/definitions/file.js";
import { spell } from "../../documents/definitions/prose.js";
import { type GrammarInput, loadGrammar, readOnce } from "../../documents/load.js";
import type { Rule } from "../../grammar/model.js";
import { isUsable, ownRules } from "../../grammar/select.js";
import { type Diagnostic, DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import type { Source } from "../../grammar/syntax/source.js";
import { judgeErrata } from "../../tools/errata/effects.js";
import { type Erratum, errataPatch, readErrata } from "../../tools/errata/index.js";
import { savedPath } from "./shelf.js";

/** By identity, such as "RFC3986", the feed's records for one RFC. */
export type Feed = ReadonlyMap<string, Source>;

export interface Amendment {
  readonly erratum: Erratum;
  readonly patch: GrammarFile;
  /** Why it cannot be applied. Its file then has its rules as comments, for the user to mend. */
  readonly obstacle?: string;
}

export interface Amendments {
  readonly amendments: readonly Amendment[];
  /** About errata from which no patch could be made. */
  readonly warnings: readonly Diagnostic[];
}

/** The verified errata of `input.grammar` that change its rules, less those that its patches already name. */
export async function findAmendments(input: GrammarInput, feed: Feed): Promise<Amendments> {
  const { id: rfc } = await readOnce(input.grammar, input.sections);
  const records = rfc === undefined ? undefined : feed.get(rfc);
  if (!records) return { amendments: [], warnings: [] };
  const { grammar, imports, sections, patches = [] } = input;
  const amendments: Amendment[] = [];
  const warnings: Diagnostic[] = [];
  const accepted: Erratum[] = [];
  for (const erratum of await readErrata({ grammar, imports, sections }, records, { rfc, verified: true })) {
    const isKnown = patches.some((patch) => isNamedIn(patch, erratum));
    if (erratum.outcome === "unreadable" && !isKnown) warnings.push(notApplied(erratum, erratum.remark!));
    if (erratum.patch === undefined) continue;
    const patch = await readOnce({ name: savedPath(erratum.rfc, `-erratum-${erratum.id}.abnf`), text: erratum.patch });
    const obstacle =
      patch.syntaxErrors.find(({ severity }) => severity === "error")?.message ??
      conflictIn([...accepted, erratum]) ??
      (isKnown ? undefined : await editorialLoss({ grammar, imports, sections }, erratum));
    if (!obstacle) accepted.push(erratum);
    if (!isKnown) amendments.push(obstacle ? await setAside({ erratum, patch }, obstacle) : { erratum, patch });
  }
  return { amendments, warnings };
}

/** A patch of errata has a line such as "; RFC5322 erratum 1908 (Verified)" for each. */
export function isNamedIn({ text }: Source, { rfc, id }: Erratum): boolean {
  return new RegExp(String.raw`^\uFEFF?\s*;+\s*RFC ?${rfc.slice(3)},? erratum ${id}\b`, "im").test(text);
}

function conflictIn(errata: readonly Erratum[]): string | undefined {
  try {
    errataPatch(errata);
    return undefined;
  } catch (error) {
    if (error instanceof DiagnosticError) return error.message;
    throw error;
  }
}

/**
 * An editorial erratum is verified on the understanding that it changes no meaning. If all that it does is to forbid
 * what the RFC allowed, it would reject real data on nobody's technical review, so that is left for the user to choose.
 */
async function editorialLoss(published: GrammarInput, erratum: Erratum): Promise<string | undefined> {
  if (!erratum.isEditorial) return undefined;
  const grammar = await loadGrammar(published);
  const comparable = erratum.rules.filter((name) => {
    const rule = ownRules(grammar).find((own) => own.name.toLowerCase() === name.toLowerCase());
    return rule && isUsable(grammar, rule);
  });
  if (comparable.length === 0) return undefined;
  const [judged] = await judgeErrata(published, [erratum], comparable);
  const effects = judged!.effect?.rules ?? [];
  const narrowed = effects.find(({ verdict }) => verdict === "narrower");
  if (!narrowed || effects.some(({ gained }) => gained !== undefined)) return undefined;
  return `it is filed as editorial, yet ${narrowed.rule} would no longer match ${JSON.stringify(narrowed.lost)}`;
}

export async function setAside({ erratum, patch }: Amendment, obstacle: string): Promise<Amendment> {
  const { name, text } = patch.source;
  const commented = `; NOT APPLIED: ${printable(obstacle)}\n${text.replace(/^(?=[^;\n])/gm, "; ")}`;
  return { erratum, patch: await readOnce({ name, text: commented }), obstacle };
}

export function notApplied({ rfc, id }: Erratum, reason: string): Diagnostic {
  return {
    severity: "warning",
    code: "erratum-not-applied",
    message: `verified erratum ${id} of ${spell(rfc)} is not applied: ${reason}`,
    hint: `read https://www.rfc-editor.org/errata/eid${id}; a patch with the comment "; ${rfc} erratum ${id}" settles it`,
  };
}

/** Those of the rules that an erratum changes, and not their namesakes in other documents. */
export function rulesChangedBy({ erratum }: Amendment, rules: readonly Rule[]): Rule[] {
  const names = erratum.rules.map((name) => name.toLowerCase());
  return rules.filter(({ name, documents }) => names.includes(name.toLowerCase()) && documents.includes(erratum.rfc));
}

/** Each document of a grammar as the main one, which is how its errata are read. */
export function eachDocument({ grammar, imports = [], patches, sections }: GrammarInput): GrammarInput[] {
  const documents = [grammar, ...imports];
  return documents.map((document) => ({
    grammar: document,
    imports: documents.filter((other) => other !== document),
    patches,
    sections: document === grammar ? sections : undefined,
  }));
}
