import { z } from "zod";
import { documentId } from "../../documents/finding/document.js";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { append } from "../../support/maps.js";

export interface FeedRecord {
  readonly id: number;
  readonly rfc: string;
  readonly status: string;
  readonly isEditorial: boolean;
  readonly section: string;
  readonly original: string;
  readonly corrected: string;
  readonly notes: string;
}

/** Each is far above what the real feed has: in all, for one RFC, and in one field. */
const MAX_FEED_LENGTH = 50_000_000;
const MAX_RECORDS = 2_000;
const MAX_TEXT_LENGTH = 250_000;

const text = z.string().max(MAX_TEXT_LENGTH).nullable();
const anyRecord = z.looseObject({ "doc-id": z.string() });
const wholeRecord = z.object({
  errata_id: z.union([z.string().regex(/^\d{1,9}$/), z.int().nonnegative()], { error: "expected a number" }),
  errata_status_code: z.string().max(100),
  errata_type_code: text.optional(),
  section: text.optional(),
  orig_text: text,
  correct_text: text,
  notes: text.optional(),
});

/**
 * The RFC Editor's records for one RFC, oldest first. With no `rfc`, the feed must be about a single one.
 * Other RFCs' records are not examined, so a fault in one of them does no harm.
 */
export function readFeed(feed: Source, rfc: string | undefined): FeedRecord[] {
  const items = parseList(feed);
  const subjects = items.map((item, index) => subjectOf(item, index, feed));
  const [only, ...others] = new Set(subjects);
  const hint = "name the grammar's RFC with --rfc";
  if (rfc === undefined && others.length > 0) {
    fail({ code: "unknown-rfc", message: `${feed.name} covers several RFCs, and the grammar names none`, hint });
  }
  if (rfc !== undefined && only !== undefined && others.length === 0 && only !== rfc) {
    const message = `${feed.name} has the errata of ${only}, but the grammar is from ${rfc}`;
    fail({ code: "wrong-feed", message, hint: `use the feed of ${rfc}, or ${hint}` });
  }

  const records = new Map<number, FeedRecord>();
  subjects.forEach((subject, index) => {
    if (subject !== (rfc ?? only)) return;
    const fields = check(wholeRecord, items[index], index, feed);
    const record = {
      id: Number(fields.errata_id),
      rfc: subject,
      status: fields.errata_status_code.trim(),
      isEditorial: fields.errata_type_code?.trim().toLowerCase() === "editorial",
      section: fields.section?.trim() ?? "",
      original: fields.orig_text ?? "",
      corrected: fields.correct_text ?? "",
      notes: fields.notes ?? "",
    };
    const twin = records.get(record.id);
    if (twin && JSON.stringify(twin) !== JSON.stringify(record)) refuse(feed, `two records have the id ${record.id}`);
    records.set(record.id, record);
    if (records.size > MAX_RECORDS) tooLarge(feed, `${MAX_RECORDS} records for one RFC`);
  });
  return [...records.values()].sort((a, b) => a.id - b.id);
}

/** A feed for each RFC, by its identity, so that the whole is parsed only once for any number of them. */
export function splitFeed(feed: Source): Map<string, Source> {
  const byRfc = new Map<string, unknown[]>();
  for (const [index, item] of parseList(feed).entries()) append(byRfc, subjectOf(item, index, feed), item);
  return new Map(
    [...byRfc].map(([rfc, items]) => [rfc, { name: `${feed.name} for ${rfc}`, text: JSON.stringify(items) }]),
  );
}

function subjectOf(item: unknown, index: number, feed: Source): string {
  const subject = check(anyRecord, item, index, feed)["doc-id"];
  return documentId(subject) ?? subject;
}

function parseList(feed: Source): unknown[] {
  if (feed.text.length > MAX_FEED_LENGTH) tooLarge(feed, `${MAX_FEED_LENGTH} characters`);
  let json: unknown;
  try {
    json = JSON.parse(feed.text.replace(/^\uFEFF/, ""));
  } catch (error) {
    refuse(feed, `it is not JSON (${(error as SyntaxError).message})`);
  }
  return Array.isArray(json) ? json : refuse(feed, "it is not a list of records");
}

function check<T>(schema: z.ZodType<T>, item: unknown, index: number, feed: Source): T {
  const result = schema.safeParse(item);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  return refuse(feed, `record ${[index + 1, ...path].join(", ")}: ${message}`);
}

function refuse({ name }: Source, reason: string): never {
  const hint = "the RFC Editor publishes its feed at https://www.rfc-editor.org/errata.json";
  return fail({ code: "bad-feed", message: `cannot read ${name} as an errata feed: ${reason}`, hint });
}

function tooLarge({ name }: Source, most: string): never {
  return fail({ code: "limit", message: `${name} is too large: a feed has at most ${most}` });
}
