import { XmlCdata, XmlElement, XmlText } from "@rgrove/parse-xml";
import { fail } from "../diagnostic.js";
import type { Source } from "../source.js";
import { type Block, type Document, documentId, SectionCounter, splitLines } from "./document.js";
import { parseXmlSource, type Xml } from "./xml-parse.js";

interface Outline {
  readonly figures: (Pick<Block, "section" | "leadIn"> & { readonly element: XmlElement })[];
  readonly references: Map<string, string>;
  /** How a cross-reference to each section's anchor reads. */
  readonly sectionNames: Map<string, string>;
}

/** Reads RFC XML, version 2 (RFC 7749) or 3 (RFC 7991). Its blocks are the `artwork` and `sourcecode` elements. */
export function readXml(source: Source): Document {
  const xml = parseXmlSource(source);
  const { root } = xml;
  const { figures, references, sectionNames } = outline(root);
  if (root.name !== "rfc" && figures.length === 0) {
    fail({
      code: "unknown-format",
      message: `this is not RFC XML: its root element is <${root.name}>, not <rfc>`,
      span: { source, start: root.start, end: root.start + root.name.length + 1 },
    });
  }
  const blocks = figures.map(({ element, ...place }) => {
    const { text, offsets } = render(element, xml, sectionNames);
    return { ...place, lines: splitLines(text), offsets, label: element.attributes.type };
  });
  const { number, docName = "" } = root.attributes;
  return { id: documentId(`RFC${number}`) ?? seriesId(root) ?? documentId(docName), references, blocks };
}

const childrenOf = (element: XmlElement) => element.children.filter((child) => child instanceof XmlElement);

const named = (element: XmlElement, name: string) => childrenOf(element).filter((child) => child.name === name);

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

function outline(root: XmlElement): Outline {
  const found: Outline = { figures: [], references: new Map(), sectionNames: new Map() };
  const counter = new SectionCounter();
  const aliases: [alias: string, anchor: string][] = [];
  let leadIn: string | undefined;

  const visit = (element: XmlElement, section: Block["section"], depth: number) => {
    const { anchor, numbered, title, target, to } = element.attributes;
    switch (element.name) {
      case "artwork":
      case "sourcecode":
        found.figures.push({ element, section, leadIn });
        leadIn = undefined;
        return;
      case "reference": {
        const id = citedBy(element);
        if (anchor && id) found.references.set(anchor, id);
        return;
      }
      case "displayreference":
        if (to && target) aliases.push([to, target]);
        break;
      case "back":
        counter.startAppendices();
        break;
      case "section": {
        depth++;
        const name = oneLine(title ?? named(element, "name")[0]?.text ?? "");
        const isNumbered = numbered !== "false" && numbered !== "no" && (depth === 1 || section);
        section = isNumbered ? { number: counter.next(depth), title: name } : undefined;
        if (anchor && section) found.sectionNames.set(anchor, `Section ${section.number}`);
        break;
      }
    }
    for (const child of element.children) {
      if (child instanceof XmlElement) visit(child, section, depth);
      else if (child instanceof XmlText && child.text.trim()) leadIn = child.text;
    }
  };
  visit(root, undefined, 0);

  for (const [alias, anchor] of aliases) {
    const id = found.references.get(anchor) ?? documentId(anchor);
    if (id) found.references.set(alias, id);
  }
  return found;
}

function seriesId(element: XmlElement): string | undefined {
  const series = [element, ...named(element, "front")].flatMap((parent) => named(parent, "seriesInfo"));
  const value = (name: string) => series.find(({ attributes }) => attributes.name === name)?.attributes.value;
  return documentId(`RFC${value("RFC")}`) ?? documentId(value("Internet-Draft") ?? "");
}

function citedBy(reference: XmlElement): string | undefined {
  const { anchor, target } = reference.attributes;
  const links = childrenOf(reference).map(({ attributes }) => attributes.href);
  return seriesId(reference) ?? documentId([anchor, target, ...links].join(" "));
}

/** The element's text as it would be printed, with the source offset of each character and of the end. */
function render(figure: XmlElement, { source, decode }: Xml, sectionNames: Outline["sectionNames"]) {
  let text = "";
  const offsets: number[] = [];
  const copy = (start: number, end: number) => {
    text += source.text.slice(start, end);
    for (let offset = start; offset < end; offset++) offsets.push(offset);
  };
  const insert = (words: string, offset: number) => {
    text += words;
    for (let index = 0; index < words.length; index++) offsets.push(offset);
  };

  const visit = (element: XmlElement) => {
    for (const node of element.children) {
      if (node instanceof XmlCdata) copy(node.start + "<![CDATA[".length, node.end - "]]>".length);
      else if (node instanceof XmlText) {
        for (const { 0: piece, index } of source.text.slice(node.start, node.end).matchAll(/&[^;]*;|[^&]+/g)) {
          const start = node.start + index;
          if (piece.startsWith("&")) insert(decode(piece), start);
          else copy(start, start + piece.length);
        }
      } else if (node instanceof XmlElement) {
        if (node.name === "xref" && node.children.length === 0) insert(citation(node, sectionNames), node.start);
        else visit(node);
      }
    }
  };
  visit(figure);
  offsets.push((offsets.at(-1) ?? figure.start) + 1);
  return { text, offsets };
}

function citation({ attributes }: XmlElement, sectionNames: Outline["sectionNames"]): string {
  const { target = "", section = attributes["x:sec"] } = attributes;
  return oneLine(sectionNames.get(target) ?? (section ? `[${target}], Section ${section}` : `[${target}]`));
}
