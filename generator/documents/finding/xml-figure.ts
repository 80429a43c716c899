import { XmlCdata, XmlElement, XmlProcessingInstruction, XmlText } from "@rgrove/parse-xml";
import type { Source } from "../../grammar/syntax/source.js";
import type { Block } from "./document.js";
import type { Include, Includes } from "./includes.js";
import { blockOfFile, Printout } from "./printout.js";
import type { Xml } from "./xml-parse.js";

type Node = XmlElement["children"][number];

/** Gives a figure's blocks, once it is known how a cross-reference to each section's anchor reads. */
export type PrintFigure = (sectionNames: ReadonlyMap<string, string>) => Block[];

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

/** The files that a node stands for: by XInclude, by xml2rfc's `<?rfc include="…"?>`, or as external entities. */
export function includesIn(node: Node, { source, files }: Xml): Include[] {
  const span = { source, start: node.start, end: node.end };
  if (node instanceof XmlElement) {
    const { href } = node.attributes;
    return node.name.endsWith(":include") && href ? [{ path: href, span }] : [];
  }
  if (node instanceof XmlProcessingInstruction) {
    const path = node.name === "rfc" && /\binclude\s*=\s*["']([^"']+)/.exec(node.content)?.[1];
    return path ? [{ path, span }] : [];
  }
  if (!(node instanceof XmlText) || node instanceof XmlCdata) return [];
  return [...source.text.slice(node.start, node.end).matchAll(/&[\w.-]+;/g)].flatMap(({ 0: entity, index }) => {
    const start = node.start + index;
    return files.has(entity) ? { path: files.get(entity)!, span: { source, start, end: start + entity.length } } : [];
  });
}

/** An `artwork` or `sourcecode` element. Its files are read at once, while it is known which file asks for them. */
export function figureOf(figure: XmlElement, xml: Xml, includes: Includes): PrintFigure {
  const { source } = xml;
  const { type: label, src } = figure.attributes;
  // Text beside `src` is that file's, or stands in for a picture.
  const own = src && !figure.text.trim() ? [{ path: src, span: { source, start: figure.start, end: figure.end } }] : [];
  const files: Source[] = [...own, ...figure.children.flatMap((node) => includesIn(node, xml))].flatMap(
    (include) => includes.figure(include, label) ?? [],
  );
  return (sectionNames) =>
    [print(figure, xml, sectionNames), ...files.map(blockOfFile)].map((block) => ({ ...block, label }));
}

function print(figure: XmlElement, { source, decode, files }: Xml, sectionNames: ReadonlyMap<string, string>): Block {
  const printout = new Printout(source);
  const visit = (element: XmlElement) => {
    for (const node of element.children) {
      if (node instanceof XmlCdata) printout.copy(node.start + "<![CDATA[".length, node.end - "]]>".length);
      else if (node instanceof XmlText) {
        for (const { 0: piece, index } of source.text.slice(node.start, node.end).matchAll(/&[^;]*;|[^&]+/g)) {
          const start = node.start + index;
          if (!piece.startsWith("&")) printout.copy(start, start + piece.length);
          else if (!files.has(piece)) printout.insert(decode(piece), start);
        }
      } else if (node instanceof XmlElement) {
        if (node.name === "xref" && node.children.length === 0)
          printout.insert(citation(node, sectionNames), node.start);
        else visit(node);
      }
    }
  };
  visit(figure);
  return printout.toBlock();
}

function citation({ attributes }: XmlElement, sectionNames: ReadonlyMap<string, string>): string {
  const { target = "", section = attributes["x:sec"] } = attributes;
  return oneLine(sectionNames.get(target) ?? (section ? `[${target}], Section ${section}` : `[${target}]`));
}
