import { type Block, type Document, documentId, type Line, SectionCounter, splitLines } from "./document.js";

const OPENING_FENCE = /^(`{3,}(?=[^`]*$)|~{3,})[\s{.]*([\w+-]*)/;
const CODE_INDENT = 4;

/** A heading that numbers itself: "3.2 Syntax", "3. Syntax", "A.1. Rules" or "Appendix A". */
const WRITTEN_NUMBER = /^(?:Appendix ([A-Z](?:\.\d+)*)\b|((?:\d+|[A-Z])(?:\.\d+)+|\d+(?=\.)))[.:]?(?:\s+|$)/;

export const isFence = (line: Line): boolean => OPENING_FENCE.test(line.text);

/**
 * Reads Markdown, by lines. Drafts are written in kramdown, which is not CommonMark: a fence may stand at any
 * indentation, as in a definition list, so a CommonMark parser would lose some.
 */
export function readMarkdown(text: string): Document {
  // Blanking the marks of a block quote keeps every offset.
  const lines = splitLines(text.replace(/^[ \t]*>[ \t>]*/gm, (marks) => marks.replaceAll(">", " ")));
  const bodyStart = lines[0]?.text === "---" ? lines.findIndex((line, i) => i > 0 && line.text.startsWith("---")) : 0;
  const frontMatter = lines.slice(0, Math.max(bodyStart, 0));
  const name = frontMatter.filter((line) => line.indent === lines[0]!.indent && /^(number|docname):/.test(line.text));
  const number = name.map((line) => /^number:\W*(\d+)/.exec(line.text)?.[1]).find(Boolean);
  return {
    id: documentId(number ? `RFC${number}` : (name.find((line) => line.text.startsWith("docname"))?.text ?? "")),
    references: findReferences(frontMatter, text),
    blocks: findBlocks(lines.slice(frontMatter.length)),
  };
}

function findBlocks(lines: readonly Line[]): Block[] {
  const blocks: Block[] = [];
  const counter = new SectionCounter();
  let section: Block["section"];
  let index = 0;
  const takeUntil = (isEnd: (line: Line) => boolean) => {
    const start = index;
    while (index < lines.length && !isEnd(lines[index]!)) index++;
    return lines.slice(start, index);
  };
  const enterSection = (depth: number, words: string) => {
    const unnumbered = /^\{:.*(numbered="false"|unnumbered)/.test(lines[index]?.text ?? "");
    const title = words.split(/\{[#:]|\s#/)[0]!.trim();
    const written = WRITTEN_NUMBER.exec(title);
    const number = unnumbered ? undefined : counter.next(depth);
    if (written) section = { number: (written[1] ?? written[2])!, title: title.slice(written[0].length) };
    else section = number ? { number, title } : undefined;
  };

  while (index < lines.length) {
    const line = lines[index]!;
    const leadIn = lines[index - 1]?.text;
    const fence = OPENING_FENCE.exec(line.text);
    const heading = /^(#{1,6})\s(.*)/.exec(line.text);
    if (fence) {
      index++;
      const marks = fence[1]!;
      const inside = takeUntil(({ text }) => text.startsWith(marks) && /^(`+|~+)$/.test(text));
      blocks.push({ lines: inside, label: fence[2], leadIn, section });
      index++;
    } else if (line.indent >= CODE_INDENT && line.gap !== "none") {
      blocks.push({ lines: takeUntil((next) => next.indent < CODE_INDENT || isFence(next)), leadIn, section });
    } else if (/^(<!--|\{::comment\})/.test(line.text)) {
      takeUntil(({ text }) => /-->|\{:\/(comment)?\}/.test(text));
      index++;
    } else {
      const next = lines[++index];
      if (heading) enterSection(heading[1]!.length, heading[2]!);
      else if (line.text === "--- back") counter.startAppendices();
      else if (line.gap !== "none" && next?.gap === "none" && /^(=+|-+)(\s+\{.*)?$/.test(next.text)) {
        index++;
        enterSection(next.text.startsWith("=") ? 1 : 2, line.text);
      }
    }
  }
  return blocks;
}

/** kramdown-rfc names a reference in the front matter, as `HTTP: RFC9110`, or in place, as `{{!HTTP=RFC9110}}`. */
function findReferences(frontMatter: readonly Line[], text: string): Map<string, string> {
  const references = new Map<string, string>();
  const add = (anchor: string, target: string) => {
    const id = /^(RFC|I-D\.)/.test(target) && documentId(target);
    if (id) references.set(anchor, id);
  };
  let inReferences = false;
  let entry: { anchor: string; indent: number } | undefined;
  for (const line of frontMatter) {
    const [, key, value = ""] = /^([^\s:#]+):\s*["']?([^\s"']*)/.exec(line.text) ?? [];
    if (!key) continue;
    if (line.indent === frontMatter[0]!.indent) {
      inReferences = key === "normative" || key === "informative";
      entry = undefined;
    } else if (inReferences && (!entry || line.indent <= entry.indent)) {
      entry = { anchor: key, indent: line.indent };
      add(key, key);
      add(key, value);
    } else if (entry) {
      if (key === "=") add(entry.anchor, value);
      if (key === "RFC") add(entry.anchor, `RFC${value}`);
      if (key === "display" && references.has(entry.anchor)) references.set(value, references.get(entry.anchor)!);
    }
  }
  for (const [, anchor = "", target = anchor] of text.matchAll(/\{\{[!?]([\w./-]+)(?:=([\w.-]+))?\}\}/g)) {
    add(anchor, target);
  }
  return references;
}
