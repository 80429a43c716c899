import { readHead } from "./clues.js";
import { type Block, citedIn, type Document, documentId, type Line, marginOf } from "./document.js";

const FOOTER = /\[Page [\divx]+\]$/;
const HEADER = /^(RFC ?\d+|Internet.Draft)(\s|$)|\s\s\w+\.? \d{4}$/i;
const HEADING =
  /^(?:(?:Appendix|APPENDIX) ([A-Z](?:\.\d+)*)[.:]?|(\d\d?(?:\.\d+)*|[A-Z](?:\.\d+)+|[A-Z](?=\.))\.?)\s+(.*)/s;
const MASTHEAD = /^(?:(?:Request for Comments|RFC): *(\d+)|Internet.Draft\b)/i;

/** The RFC's number stands at the top of its first page, after a few blank lines. */
const MASTHEAD_LINES = 20;

/** Whether the text has the masthead or the pages of an RFC or Internet-Draft. */
export function isRfcText(lines: readonly Line[]): boolean {
  return lines.some((line, index) => isFooter(line) || (index < MASTHEAD_LINES && MASTHEAD.test(line.text)));
}

/** Reads an RFC or draft in plain text. Nothing marks its ABNF, so each whole section is a block. */
export function readText(whole: Block): Document {
  const lines = withoutPageFurniture(whole.lines);
  const blocks = splitSections(lines).map((section) => ({ ...whole, ...section }));
  return { id: identify(lines), references: findReferences(lines), blocks };
}

const isFooter = (line: Line) => line.gap !== "none" && FOOTER.test(line.text) && !line.text.includes(";");

const isHeader = ({ text }: Line) => HEADER.test(text) && !text.includes(";") && !readHead(text);

function withoutPageFurniture(lines: readonly Line[]): Line[] {
  const body: Line[] = [];
  let gap: Line["gap"] | undefined;
  for (const line of lines) {
    const atPageTop = gap === "page" || line.gap === "page";
    if (isFooter(line) || (atPageTop && isHeader(line))) gap = "page";
    else {
      body.push(gap ? { ...line, gap } : line);
      gap = undefined;
    }
  }
  return body;
}

function splitSections(lines: readonly Line[]): Pick<Block, "lines" | "section">[] {
  const margin = marginOf(lines);
  const blocks: (Pick<Block, "section"> & { lines: Line[] })[] = [{ lines: [] }];
  for (const line of lines) {
    const match = line.indent === margin && line.gap !== "none" && HEADING.exec(line.text);
    if (match) blocks.push({ lines: [], section: { number: match[1] ?? match[2]!, title: match[3]! } });
    else blocks.at(-1)!.lines.push(line);
  }
  return blocks;
}

function identify(lines: readonly Line[]): string | undefined {
  for (const { text } of lines.slice(0, 2 * MASTHEAD_LINES)) {
    const number = MASTHEAD.exec(text)?.[1];
    if (number) return documentId(`RFC${number}`);
    if (/^<?draft-\S+$/.test(text)) return documentId(text);
  }
  return undefined;
}

/** An entry reads `[URI]  Authors, "Title", RFC 3986, date`, with a hanging indent. */
function findReferences(lines: readonly Line[]): Map<string, string> {
  const references = new Map<string, string>();
  lines.forEach((line, index) => {
    const anchor = line.gap !== "none" && /^\[([^\s\]]+)\]/.exec(line.text)?.[1];
    if (!anchor) return;
    const longestEntry = lines.slice(index + 1, index + 12);
    const end = longestEntry.findIndex((next) => next.indent <= line.indent);
    const entry = [line, ...longestEntry.slice(0, end < 0 ? undefined : end)].map(({ text }) => text).join(" ");
    const id = citedIn(entry);
    if (id) references.set(anchor, id);
  });
  return references;
}
