import { isCoreName } from "../core.js";
import type { Excerpt } from "../excerpt.js";
import type { Source } from "../source.js";
import type { Head, IsRule } from "./clues.js";
import { type Block, isLabelledAbnf } from "./document.js";
import { brokenHead, type Extent, headAt, isComment, measure } from "./extent.js";

/** Lines that are laid out like a rule: `name =`, and all that continues it. */
export interface Candidate extends Extent {
  readonly head: Head;
  readonly block: Block;
  /** Indexes into the block's lines: the first of the comments above it, and its head. */
  readonly from: number;
  readonly at: number;
}

/** `isRule` tells of names, in lower case, that are defined outside these blocks. */
export function findCandidates(blocks: readonly Block[], isRule: IsRule = () => false): Candidate[] {
  const heads = blocks.map(({ lines }) => lines.map((_, index) => headAt(lines, index)));
  const defined = new Set(heads.flat().flatMap((head) => (head?.spaced ? [head.name] : [])));
  const isKnown = (name: string) => defined.has(name) || isCoreName(name) || isRule(name);

  return blocks.flatMap((block, blockIndex) => {
    const { lines } = block;
    const found: Candidate[] = [];
    const firstLabelled = isLabelledAbnf(block) ? heads[blockIndex]!.findIndex(Boolean) : -1;
    let free = 0;
    for (let at = 0; at < lines.length; at = Math.max(at + 1, free)) {
      const last = found.at(-1);
      const peer = last?.to === at ? last.at : firstLabelled;
      const head = heads[blockIndex]![at] ?? (peer >= 0 && brokenHead(lines[at]!, lines[peer]!, isKnown));
      if (!head) continue;
      let from = at;
      while (from > free && lines[from]!.gap === "none" && isComment(lines[from - 1]!)) from--;
      const extent = measure(block, at, head, isKnown);
      found.push({ head, block, from, at, ...extent });
      free = extent.to;
    }
    return found;
  });
}

/** The candidate as ABNF proper: its name at the margin, and each later line indented. */
export function excerptOf({ block, from, at, to, wrapped }: Candidate, source: Source): Excerpt {
  const margin = block.lines[at]!.indent;
  const locate = (position: number) => block.offsets?.[position] ?? position;
  const offsets: number[] = [];
  let text = "";
  block.lines.slice(from, to).forEach((line, index) => {
    const indent = from + index <= at ? 0 : line.indent > margin ? line.indent - margin : 2;
    const prefix = " ".repeat(indent) + (wrapped.has(line) ? "; " : "");
    text += `${prefix}${line.text}\n`;
    for (let column = -prefix.length; column <= line.text.length; column++) {
      offsets.push(locate(line.start + Math.max(column, 0)));
    }
  });
  offsets.push(offsets.at(-1)!);
  return { source, text, offsets, ...(block.section && { section: block.section }) };
}
