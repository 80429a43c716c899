/** Reads HTML: a W3C specification, its source for ReSpec or Bikeshed, or an RFC. Its blocks are the `pre` elements. */
import type { Source } from "../../grammar/syntax/source.js";
import { type Block, citedIn, type Document, type DocumentInfo, documentId, saysAbnf } from "./document.js";
import { attributeOf, childrenOf, type Element, elementsOf, parseHtml, print, wordsOf } from "./html-parse.js";
import type { Include, Includes } from "./includes.js";
import { blocksOf, hasWrittenNumber, movedTo, type Piece } from "./outline.js";
import { blockOfFile } from "./printout.js";
import { isRfcText, readText } from "./text.js";

const FIGURE = /^(pre|xmp|listing)$/;
const HEADING = /^h[2-6]$/;
const PARAGRAPH = /^(p|dt|caption|figcaption|th)$/;
const UNNUMBERED = /\b(no-num|introductory|abstract|sotd)\b/;

/** Classes that tell what a `pre` holds. Most are for style, and tell nothing. */
const TYPE_CLASS =
  /^(?:lang-|language-)(.+)|^(example|idl|webidl|json|cddl|metadata|anchors|biblio|link-defaults|railroad)$/;

/** Reads an included part of the document, in the same format as the whole. */
type ReadPart = (source: Source, includes: Includes) => Piece[];

export function readHtml(source: Source, includes: Includes): Document {
  const elements = elementsOf(parseHtml(source, source.text));
  const figures = elements.filter(isFigure);
  // An RFC from before 2020 is its plain text, with a `pre` for each page.
  if (isRfcText(print(figures.slice(0, 1), source).toBlock().lines)) return readText(print(figures, source).toBlock());
  return { ...describe(elements), blocks: blocksOf(piecesOf(elements, source, includes, readHtmlPart)) };
}

export const htmlPieces = (source: Source, text: string, includes: Includes, readPart: ReadPart): Piece[] =>
  piecesOf(elementsOf(parseHtml(source, text)), source, includes, readPart);

const readHtmlPart: ReadPart = (source, includes) => htmlPieces(source, source.text, includes, readHtmlPart);

const isFigure = ({ tagName }: Element) => FIGURE.test(tagName);

const parentOf = ({ parentNode }: Element) => (parentNode && "attrs" in parentNode ? parentNode : undefined);

const classesOf = (element: Element | undefined) => (element && attributeOf(element, "class")?.split(/\s+/)) ?? [];

function piecesOf(elements: readonly Element[], source: Source, includes: Includes, readPart: ReadPart): Piece[] {
  // A published page has the numbers in its headings. Its source leaves them to be counted.
  const isPublished = elements.some((element) => HEADING.test(element.tagName) && hasWrittenNumber(wordsOf(element)));
  const inFigures = new Set<Element>();
  let leadIn: Element | undefined;

  return elements.flatMap((element): Piece[] => {
    if (inFigures.has(element)) return [];
    const at = element.sourceCodeLocation?.startOffset ?? 0;
    const include = includeOf(element, source);
    if (include && (!isFigure(element) || classesOf(element).includes("include"))) {
      return movedTo(
        at,
        includes.part(include, (part) => readPart(part, includes)),
      );
    }
    if (isFigure(element)) {
      elementsOf(element).forEach((inner) => void inFigures.add(inner));
      const label = labelOf(element);
      const file = include && includes.figure(include, label);
      if (include && !file) return [];
      const text: Block = file ? blockOfFile(file) : print([element], source).toBlock();
      const block = { ...text, label, leadIn: leadIn && wordsOf(leadIn).split(". ").at(-1) };
      leadIn = undefined;
      return [{ at, kind: "figure", block }];
    }
    if (PARAGRAPH.test(element.tagName) || HEADING.test(element.tagName)) leadIn = element;
    if (!HEADING.test(element.tagName)) return [];
    const parent = parentOf(element);
    const names = [...classesOf(element), ...classesOf(parent), parent && attributeOf(parent, "id")].join(" ");
    const isCounted = !isPublished && !UNNUMBERED.test(names);
    return [{ at, kind: "heading", depth: depthOf(element), title: wordsOf(element), isCounted }];
  });
}

/** By its level, or by the sections around it, since ReSpec lets every heading be an `h2`. */
function depthOf(heading: Element): number {
  let sections = 0;
  for (let outer = parentOf(heading); outer; outer = parentOf(outer)) if (outer.tagName === "section") sections++;
  return Math.max(sections, Number(heading.tagName[1]) - 1);
}

/** The type of a figure may stand on it, on the `code` in it, or on the `div` around it. */
function labelOf(figure: Element): string | undefined {
  const [first] = childrenOf(figure);
  const parent = parentOf(figure);
  const holders = [figure, first?.tagName === "code" && first, parent?.tagName === "div" && parent].filter(
    (one) => !!one,
  );
  const classes = holders.flatMap(classesOf);
  const named = holders.flatMap((holder) => ["highlight", "data-lang", "type"].map((key) => attributeOf(holder, key)));
  const languages = [...named, settingOf(figure, "highlight")].filter(Boolean);
  if ([...classes, ...languages].some(saysAbnf)) return "abnf";
  if (saysAbnf(attributeOf(figure, "title"))) return undefined;
  const [, language, kind] = classes.map((name) => TYPE_CLASS.exec(name)).find(Boolean) ?? [];
  return languages[0] ?? language ?? kind;
}

/** Bikeshed's `<pre class=include-code>` holds settings, one on each line: `path: grammar.abnf`. */
function settingOf(element: Element, key: string): string | undefined {
  if (!isFigure(element) || !classesOf(element).some((name) => /^include(-code|-raw)?$/.test(name))) return undefined;
  return new RegExp(`\\b${key}: *(\\S+)`, "i").exec(wordsOf(element))?.[1];
}

function includeOf(element: Element, source: Source): Include | undefined {
  const path = attributeOf(element, "data-include") ?? settingOf(element, "path");
  const { startOffset: start = 0, endOffset: end = 0 } = element.sourceCodeLocation?.startTag ?? {};
  return path ? { path, span: { source, start, end }, isPartial: Boolean(settingOf(element, "show")) } : undefined;
}

/** An entry of the references is `<dt>[URI]</dt><dd>… RFC 3986 …</dd>`. */
function describe(elements: readonly Element[]): DocumentInfo {
  const references = new Map<string, string>();
  for (const entries of elements.filter(({ tagName }) => tagName === "dl").map(childrenOf)) {
    entries.forEach((term, index) => {
      const anchor = term.tagName === "dt" && /^\[([^\s\]]+)\]$/.exec(wordsOf(term))?.[1];
      const entry = entries[index + 1];
      if (!anchor || !entry) return;
      const links = elementsOf(entry).flatMap((inner) => attributeOf(inner, "href") ?? []);
      const id = citedIn(wordsOf(entry)) ?? documentId(links.join(" "));
      if (id) references.set(anchor, id);
    });
  }
  const meta = (name: string) => {
    const found = elements.find((element) => element.tagName === "meta" && attributeOf(element, "name") === name);
    return (found && attributeOf(found, "content")) ?? "";
  };
  return { id: documentId(`RFC${meta("rfc.number")}`) ?? documentId(meta("ietf.draft")), references };
}
