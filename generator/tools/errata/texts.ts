/** Sorts what a record says into the old text and the new, which early records do not keep in their own fields. */
import type { FeedRecord } from "./feed.js";

/** A line that leads to a quotation: "OLD:", "Section 9 says:", "NEW:", "It should say:". */
const LEAD =
  /^.*(?:(?<new>\bshould (?:say|read|be)|^[ \t]*new(?: text)?)|\b(?:says|reads)|^[ \t]*old(?: text)?):[ \t]*$/gim;

const NO_CORRECTION = /^\W*(see (above|below|notes)|not (submitted|supplied))?\W*$/i;

export type Texts = Pick<FeedRecord, "original" | "corrected" | "notes">;

export function textsOf(record: FeedRecord): Texts {
  const [original, corrected, notes] = [record.original, record.corrected, record.notes].map(tidy) as [
    string,
    string,
    string,
  ];
  const main = (NO_CORRECTION.test(corrected) && pairsIn(original)) || { original, corrected };
  const more = pairsIn(notes);
  if (!more) return { ...main, notes };
  return {
    original: `${main.original}\n\n${more.original}`,
    corrected: `${main.corrected}\n\n${more.corrected}`,
    notes: "",
  };
}

/** A few records came by mail, and still have quoted-printable's `=3D` for each `=`. */
const tidy = (text: string) => (/\s=3D\s/.test(text) ? text.replaceAll("=3D", "=") : text).replace(/\r\n?/g, "\n");

/** The quotations of a text that gives each old wording and then its new one. Undefined if it does not. */
function pairsIn(text: string): Omit<Texts, "notes"> | undefined {
  const leads = [...text.matchAll(LEAD)];
  const parts = leads.map((lead, index) => ({
    isNew: lead.groups!.new !== undefined,
    text: text.slice(lead.index + lead[0].length, leads[index + 1]?.index),
  }));
  // What is quoted after the last correction is only discussed.
  parts.length = parts.findLastIndex(({ isNew }) => isNew) + 1;
  if (parts.length < 2 || parts[0]!.isNew) return undefined;
  const join = (isNew: boolean) => parts.flatMap((part) => (part.isNew === isNew ? part.text : [])).join("\n\n");
  return { original: join(false), corrected: join(true) };
}
