import { XmlElement, XmlText } from "@rgrove/parse-xml";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { type Block, type Document, documentId, SectionCounter } from "./document.js";
import type { Includes } from "./includes.js";
import { figureOf, includesIn, oneLine, type PrintFigure } from "./xml-figure.js";
import { parseXmlSource, type Xml } from "./xml-parse.js";

interface Outline {
  readonly figures: (Pick<Block, "section" | "leadIn"> & { readonly blocksWith: PrintFigure })[];
  readonly references: Map<string, string>;
  /** How a cross-reference to each section's anchor reads. */
  readonly sectionNames: Map<string, string>;
}

/** Reads RFC XML, version 2 (RFC 7749) or 3 (RFC 7991). Its blocks are the `artwork` and `sourcecode` elements. */
export function readXml(source: Source, includes: Includes): Document {
  const xml = parseXmlSource(source);
  const { root } = xml;
  const { figures, references, sectionNames } = outline(xml, includes);
  if (root.name !== "rfc" && figures.length === 0) {
    fail({
      code: "unknown-format",
      message: `this is not RFC XML: its root element is <${root.name}>, not <rfc>`,
      span: { source, start: root.start, end: root.start + root.name.length + 1 },
    });
  }
  const blocks = figures.flatMap(({ section, leadIn, blocksWith }) =>
    blocksWith(sectionNames).map((block) => ({ ...block, section, leadIn })),
  );
  const { number, docName = "" } = root.attributes;
  return { id: documentId(`RFC${number}`) ?? seriesId(root) ?? documentId(docName), references, blocks };
}

const childrenOf = (element: XmlElement) => element.children.filter((child) => child instanceof XmlElement);

const named = (element: XmlElement, name: string) => childrenOf(element).filter((child) => child.name === name);

function outline(document: Xml, includes: Includes): Outline {
  const found: Outline = { figures: [], references: new Map(), sectionNames: new Map() };
  const counter = new SectionCounter();
  const aliases: [alias: string, anchor: string][] = [];
  let leadIn: string | undefined;

  const visit = (element: XmlElement, xml: Xml, section: Block["section"], depth: number) => {
    const { anchor, numbered, title, target, to } = element.attributes;
    switch (element.name) {
      case "artwork":
      case "sourcecode":
        found.figures.push({ section, leadIn, blocksWith: figureOf(element, xml, includes) });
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
      // Those in a list of references are entries of the bibliography.
      for (const include of /^reference/.test(element.name) ? [] : includesIn(child, xml)) {
        includes.part(include, (source) => {
          const part = parseXmlSource(child instanceof XmlElement ? source : withRoot(source));
          visit(part.root, part, section, depth);
        });
      }
      if (child instanceof XmlElement) visit(child, xml, section, depth);
      else if (child instanceof XmlText && child.text.trim()) leadIn = child.text;
    }
  };
  visit(document.root, document, undefined, 0);

  for (const [alias, anchor] of aliases) {
    const id = found.references.get(anchor) ?? documentId(anchor);
    if (id) found.references.set(alias, id);
  }
  return found;
}

/** Only XInclude asks for a whole document. The other includes may hold several elements in a row. */
const withRoot = ({ name, text }: Source): Source => ({
  name,
  text: `<part>${text.replace(/^<\?xml\s.*?\?>/, "")}</part>`,
});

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
