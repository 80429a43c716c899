import { readGrammarFile } from "../../documents/definitions/file.js";
import { documentId } from "../../documents/finding/document.js";
import { blanksOf } from "../../documents/finding/index.js";
import { type GrammarInput, loadGrammar } from "../../documents/load.js";
import { assertUsable } from "../../grammar/select.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { append } from "../../support/maps.js";
import { findChanges, namesUsedBy, type Published } from "./changes.js";
import type { Erratum } from "./erratum.js";
import type { FeedRecord } from "./feed.js";
import { errataPatch } from "./patch.js";
import { definitionsIn } from "./quotation.js";
import { meaningOf, Unreadable, type Version } from "./revise.js";
import { textsOf } from "./texts.js";
import { wording } from "./tokens.js";

export type { Erratum } from "./erratum.js";
export { errataPatch } from "./patch.js";

export interface ErrataOptions {
  /** Whose errata to read, as 3986 or "RFC3986". By default the grammar's document or file name tells. */
  readonly rfc?: string | number | undefined;
  /** With either of these, only the errata that one of them chooses are given. */
  readonly ids?: readonly number[] | undefined;
  readonly verified?: boolean | undefined;
}

/** What each record of the feed does to the grammar as published, that is, without its patches. Oldest first. */
export async function readErrata(input: GrammarInput, feed: Source, options: ErrataOptions = {}): Promise<Erratum[]> {
  const file = await readGrammarFile(input.grammar, input.sections);
  const grammar = await loadGrammar(input);
  assertUsable(grammar, []);
  // zod is slow to load, and nothing else here needs it.
  const { readFeed } = await import("./feed.js");
  const records = readFeed(feed, rfcOf(options.rfc, file.id));

  const definitions = [...file.rules.values()].flatMap(({ base, increments }) => [base ?? [], increments].flat());
  const versions = new Map<string, Version[]>();
  const published: Published = {
    rules: file.rules,
    defined: new Set([...grammar.names.keys()].map((name) => name.toLowerCase())),
    used: new Set(definitions.flatMap(namesUsedBy)),
    wordings: new Map(definitions.map((definition) => [definition, wording(definition.abnf)])),
    versions,
    addBlanks: await blanksOf(input.grammar),
    text: input.grammar.text.replace(/\s+/g, " "),
  };
  const errata = records.map((record) => {
    const erratum = examine(record, published);
    for (const { name, abnf, amends } of erratum.changes.filter(({ replaces }) => replaces)) {
      const version = { meaning: meaningOf(definitionsIn(abnf)[0]!), errata: [...amends, record.id] };
      append(versions, file.rules.keyOf(name), version);
    }
    return erratum;
  });
  return choose(errata, options, feed);
}

function rfcOf(option: ErrataOptions["rfc"], ownId: string | undefined): string | undefined {
  if (option === undefined) return ownId?.startsWith("RFC") ? ownId : undefined;
  const number = /^(?:RFC ?)?(\d+)$/i.exec(String(option))?.[1];
  const hint = "give its number, such as 3986";
  return documentId(`RFC${number}`) ?? fail({ code: "unknown-rfc", message: `"${option}" is not an RFC`, hint });
}

function examine(record: FeedRecord, published: Published): Erratum {
  const { original: _original, corrected: _corrected, ...about } = record;
  const unchanged = { ...about, rules: [], changes: [], patch: undefined };
  try {
    const { changes, remarks } = findChanges(textsOf(record), published);
    const remark = remarks.join("; ") || undefined;
    if (changes.length === 0) return { ...unchanged, outcome: "no-rule", remark };
    const found = { ...about, outcome: "changes-rules", remark, changes } as const;
    return { ...found, rules: changes.map(({ name }) => name), patch: errataPatch([found]) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...unchanged, outcome: "unreadable", remark: error.message };
  }
}

function choose(errata: Erratum[], { ids = [], verified = false }: ErrataOptions, feed: Source): Erratum[] {
  if (ids.length === 0 && !verified) return errata;
  const missing = ids.find((id) => !errata.some((erratum) => erratum.id === id));
  if (missing !== undefined) {
    fail({ code: "unknown-erratum", message: `${feed.name} has no erratum ${missing} for this grammar's RFC` });
  }
  return errata.filter(({ id, status }) => ids.includes(id) || (verified && status.toLowerCase() === "verified"));
}
