import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import type { Source } from "../../grammar/syntax/source.js";
import { obtain } from "../../support/maps.js";
import { type AddBlanks, impliedBlanks } from "./blanks/index.js";
import { findCandidates } from "./candidates.js";
import type { Document, DocumentInfo } from "./document.js";
import { type Figure, findFigures } from "./figures.js";
import { formatOf } from "./format.js";
import { Includes } from "./includes.js";
import { isFolded, unpacked } from "./packaging.js";
import { blockOfFile } from "./printout.js";
import { findRules } from "./rules.js";
import { checkCandidates, checkLines } from "./size.js";
import { readText } from "./text.js";

export type { DocumentInfo } from "./document.js";

interface Description extends DocumentInfo {
  /** Of the includes that could not be followed, and may have held ABNF. */
  readonly warnings: readonly Diagnostic[];
}

/** The rules of an RFC or draft, one excerpt each, in the document's order. Undefined for a plain ABNF file. */
export async function findAbnf(source: Source): Promise<Excerpt[] | undefined> {
  const rules = await printedRules(source);
  return rules?.map(impliedBlanks(source.text, rules));
}

/** Adds the blanks that a document implies to a rule that is written in its notation, as an erratum's is. */
export async function blanksOf(source: Source): Promise<AddBlanks> {
  return impliedBlanks(source.text, (await printedRules(source)) ?? []);
}

const rulesBySource = new WeakMap<Source, Promise<Excerpt[] | undefined>>();

const printedRules = (source: Source): Promise<Excerpt[] | undefined> =>
  obtain(rulesBySource, source, () => findPrintedRules(source));

async function findPrintedRules(source: Source): Promise<Excerpt[] | undefined> {
  const document = await documentOf(source);
  if (!document) return undefined;
  const candidates = findCandidates(document.blocks.map(unpacked));
  checkCandidates(source, candidates);
  return findRules(candidates, source);
}

/** The figures that hold no ABNF. A plain ABNF file has none. */
export async function figuresOf(source: Source): Promise<Figure[]> {
  const document = await documentOf(source);
  return document ? findFigures(document.blocks.map(unpacked), (await printedRules(source))!) : [];
}

/** A plain ABNF file has no identity and no references. */
export async function describeDocument(source: Source): Promise<Description> {
  const { id, references = new Map(), warnings = [] } = (await documentOf(source)) ?? {};
  return { id, references, warnings };
}

const documents = new WeakMap<Source, (Document & Description) | undefined>();

async function documentOf(source: Source): Promise<(Document & Description) | undefined> {
  if (!documents.has(source)) {
    const includes = new Includes(source);
    const document = await readDocument(source, includes);
    documents.set(source, document && { ...document, warnings: includes.warnings });
  }
  return documents.get(source);
}

/** Each format's parser is loaded only for a document in that format. */
async function readDocument(source: Source, includes: Includes): Promise<Document | undefined> {
  checkLines(source);
  switch (formatOf(source)) {
    case "abnf":
      if (!isFolded(source.text)) return undefined;
      return { references: new Map(), blocks: [{ ...blockOfFile(source), label: "abnf" }] };
    case "text":
      return readText(blockOfFile(source));
    case "markdown":
      return (await import("./markdown.js")).readMarkdown(source, includes);
    case "bikeshed":
      return (await import("./markdown.js")).readBikeshed(source, includes);
    case "html":
      return (await import("./html.js")).readHtml(source, includes);
    case "xml":
      return (await import("./xml.js")).readXml(source, includes);
  }
}
