import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import { contentOf, linesOf } from "../../grammar/syntax/lines.js";
import type { Source } from "../../grammar/syntax/source.js";

/** What a document says of itself and of others. An RFC is "RFC3986"; a draft is its name without the version. */
export interface DocumentInfo {
  readonly id?: string | undefined;
  /** From each citation anchor, as the document spells it, to the RFC or draft that it cites. */
  readonly references: ReadonlyMap<string, string>;
}

/** A document of any format, reduced to the spans of text in which ABNF could stand. */
export interface Document extends DocumentInfo {
  readonly blocks: readonly Block[];
}

export interface Block {
  /** The document, or a file that it includes. */
  readonly source: Source;
  readonly lines: readonly Line[];
  /** The source offset of a position that `Line.start` counts in, where markup makes the two differ. */
  readonly offsets?: ArrayLike<number> | undefined;
  /** The type or language that the author gave the block. */
  readonly label?: string | undefined;
  /** The prose just before the block. */
  readonly leadIn?: string | undefined;
  readonly section?: Excerpt["section"] | undefined;
}

export interface Line {
  /** Without the blanks around it. */
  readonly text: string;
  readonly start: number;
  /** For a line that was folded, and so does not run on from `start`: the position of each character and of its end. */
  readonly positions?: readonly number[];
  readonly indent: number;
  /** What parts it from the line before. A page break may or may not hide a blank line. */
  readonly gap: "none" | "blank" | "page";
}

/** Labels that say nothing of what a block holds. */
const VAGUE_LABEL = /^(|text|txt|plain|plaintext|none|ascii-art|inline|code|drawing|bnf|grammar)$/i;

export const saysAbnf = (label = ""): boolean => /abnf/i.test(label);

export const mayHoldAbnf = (label = ""): boolean => saysAbnf(label) || VAGUE_LABEL.test(label);

export const isLabelledAbnf = (block: Block): boolean => saysAbnf(block.label);

/** The lines that are not blank. Typesetters' no-break spaces and hyphens become the characters they look like. */
export function splitLines(text: string): Line[] {
  const plain = text.replaceAll("\u00A0", " ").replaceAll("\u2011", "-");
  const lines: Line[] = [];
  let gap: Line["gap"] = "blank";
  for (const line of linesOf(plain)) {
    if (line.startsPage) gap = "page";
    if (line.text === "") {
      if (gap === "none") gap = "blank";
      continue;
    }
    lines.push({ text: contentOf(line), start: line.start + line.margin, indent: line.column, gap });
    gap = "none";
  }
  return lines;
}

export const marginOf = (lines: readonly Line[]): number =>
  lines.reduce((margin, line) => Math.min(margin, line.indent), Number.POSITIVE_INFINITY);

/** The first RFC or draft that the text names: "rfc0020.txt" and "RFC 20" are both "RFC20". */
export function documentId(text: string): string | undefined {
  const match = /(?<![a-z])(?:RFC[\s._-]?0{0,4}([1-9]\d{0,5})|(?:draft-|I-D\.(?:draft-)?)([a-z\d][a-z\d-]*))/i.exec(
    text,
  );
  if (!match) return undefined;
  return match[1] ? `RFC${match[1]}` : `draft-${match[2]!.toLowerCase().replace(/-(\d\d|latest)$/, "")}`;
}

/** The document that an entry `Authors, "Title", RFC 3986, date` cites. The title may name some other RFC. */
export function citedIn(entry: string): string | undefined {
  return entry.includes('"') ? documentId(entry.slice(entry.lastIndexOf('"')).replaceAll("- ", "-")) : undefined;
}

/** Numbers sections as xml2rfc does: 1, 1.1, 2, and then A, A.1 for appendices. */
export class SectionCounter {
  private counts: number[] = [];
  private inAppendices = false;

  startAppendices(): void {
    this.counts = [];
    this.inAppendices = true;
  }

  /** The number of the next section at this depth, where the top is 1. */
  next(depth: number): string {
    const before = this.counts;
    this.counts = Array.from({ length: depth }, (_, level) => (before[level] ?? 0) + (level === depth - 1 ? 1 : 0));
    const [top = 0, ...rest] = this.counts;
    return [this.inAppendices ? String.fromCharCode(64 + top) : top, ...rest].join(".");
  }
}
