import { impliedBlanks } from "../blanks/index.js";
import type { Excerpt } from "../excerpt.js";
import type { Source } from "../source.js";
import { findCandidates } from "./candidates.js";
import type { Document, DocumentInfo } from "./document.js";
import { formatOf } from "./format.js";
import { readMarkdown } from "./markdown.js";
import { findRules } from "./rules.js";
import { checkCandidates, checkLines } from "./size.js";
import { readText } from "./text.js";

export type { DocumentInfo } from "./document.js";

/** The rules of an RFC or draft, one excerpt each, in the document's order. Undefined for a plain ABNF file. */
export async function findAbnf(source: Source): Promise<Excerpt[] | undefined> {
  const document = await documentOf(source);
  if (!document) return undefined;
  const candidates = findCandidates(document.blocks);
  checkCandidates(source, candidates);
  const rules = findRules(candidates, source);
  return rules.map(impliedBlanks(source.text, rules));
}

/** A plain ABNF file has no identity and no references. */
export async function describeDocument(source: Source): Promise<DocumentInfo> {
  const { id, references = new Map() } = (await documentOf(source)) ?? {};
  return { id, references };
}

const documents = new WeakMap<Source, Document | undefined>();

async function documentOf(source: Source): Promise<Document | undefined> {
  if (!documents.has(source)) documents.set(source, await readDocument(source));
  return documents.get(source);
}

async function readDocument(source: Source): Promise<Document | undefined> {
  checkLines(source);
  switch (formatOf(source)) {
    case "abnf":
      return undefined;
    case "text":
      return readText(source.text);
    case "markdown":
      return readMarkdown(source.text);
    case "xml":
      return (await import("./xml.js")).readXml(source);
  }
}
