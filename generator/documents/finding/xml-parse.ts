import { parseXml, XmlDocumentType, XmlElement, XmlError } from "@rgrove/parse-xml";
import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { checkDepth, checkMarkup, tooLarge } from "./size.js";

/** Entities that name each other can make gigabytes of a few lines. */
const MAX_ENTITY_TEXT = 1_000_000;

/** Those that xml2rfc's own entity files declare and that turn up in ABNF. */
const STANDARD_ENTITIES = { nbsp: " ", nbhy: "-", zwsp: "", wj: "" };

export interface Xml {
  readonly source: Source;
  readonly root: XmlElement;
  /** The text of a reference such as `&lt;`. An external or unknown entity stays as written. */
  decode(reference: string): string;
  /** The file that each external entity stands for, by the entity's reference. */
  readonly files: ReadonlyMap<string, string>;
}

/** Parses so that each text node is one span of the source, with nothing in it but characters and references. */
export function parseXmlSource(source: Source): Xml {
  checkMarkup(source);
  const document = parseOrFail(source);
  const root = document.root!;
  checkNesting(source, root, 1);

  const entities = new Map(Object.entries(STANDARD_ENTITIES));
  const subset = document.children.find((node) => node instanceof XmlDocumentType)?.internalSubset ?? "";
  for (const [, name, double, single] of subset.matchAll(/<!ENTITY\s+([\w.-]+)\s+(?:"([^"]*)"|'([^']*)')/g)) {
    entities.set(name!, double ?? single!);
  }
  const external = subset.matchAll(/<!ENTITY\s+([\w.-]+)\s+(?:SYSTEM|PUBLIC\s+["'][^"']*["'])\s+["']([^"']*)["']/g);
  const files = new Map(Array.from(external, ([, name, path]) => [`&${name};`, path!]));
  let budget = MAX_ENTITY_TEXT;
  const decode = (reference: string) => {
    const declared = entities.get(reference.slice(1, -1));
    budget -= declared?.length ?? 0;
    if (budget < 0) tooLarge(source, `${MAX_ENTITY_TEXT} characters that come from entities`);
    try {
      return parseXml(`<a>${declared ?? reference}</a>`, { ignoreUndefinedEntities: true }).text;
    } catch {
      return reference;
    }
  };
  return { source, root, decode, files };
}

function parseOrFail(source: Source) {
  // The parser takes quadratic time to drop the CRs of one long text. This does it for free, and keeps every offset.
  const text = source.text.replaceAll("\r\n", " \n").replaceAll("\r", "\n");
  try {
    return parseXml(text, {
      includeOffsets: true,
      ignoreUndefinedEntities: true,
      preserveCdata: true,
      preserveComments: true,
      preserveDocumentType: true,
    });
  } catch (error) {
    if (error instanceof RangeError) checkDepth(source, Infinity);
    if (!(error instanceof XmlError)) throw error;
    // The parser counts code points.
    let start = 0;
    for (let count = 0; count < error.pos; count++) start += text.codePointAt(start)! > 0xffff ? 2 : 1;
    return fail({
      code: "bad-xml",
      message: `the XML is not well-formed: ${error.message.split(" (line ")[0]}`,
      span: { source, start, end: start },
    });
  }
}

function checkNesting(source: Source, element: XmlElement, depth: number): void {
  checkDepth(source, depth);
  for (const child of element.children) if (child instanceof XmlElement) checkNesting(source, child, depth + 1);
}
