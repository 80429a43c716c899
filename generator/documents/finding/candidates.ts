import { isCoreName } from "../../grammar/syntax/core.js";
import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import type { Head, IsRule } from "./clues.js";
import { type Block, isLabelledAbnf } from "./document.js";
import { brokenHead, type Extent, headAt, isComment, measure } from "./extent.js";

/** Enough for the sentence that introduces a rule. */
const LEAD_IN_LINES = 3;

/** Lines that are laid out like a rule: `name =`, and all that continues it. */
export interface Candidate extends Extent {
  readonly head: Head;
  readonly block: Block;
  /** Indexes into the block's lines: the first of the comments above it, and its head. */
  readonly from: number;
  readonly at: number;
  /** For alternatives that open a block: the name of the rule that they go on from, as it is spelled there. */
  readonly extends?: string;
}

/** `isRule` tells of names, in lower case, that are defined outside these blocks. */
export function findCandidates(blocks: readonly Block[], isRule: IsRule = () => false): Candidate[] {
  const heads = blocks.map(({ lines }) => lines.map((_, index) => headAt(lines, index)));
  const defined = new Set(heads.flat().flatMap((head) => (head?.spaced ? [head.name] : [])));
  const isKnown = (name: string) => defined.has(name) || isCoreName(name) || isRule(name);

  let previous: Candidate | undefined;
  return blocks.flatMap((block, blockIndex) => {
    const { lines } = block;
    const found: Candidate[] = [];
    const firstLabelled = isLabelledAbnf(block) ? heads[blockIndex]!.findIndex(Boolean) : -1;
    const rest = previous && restOf(previous, block, isKnown);
    if (rest) found.push(rest);
    let free = rest?.to ?? 0;
    for (let at = free; at < lines.length; at = Math.max(at + 1, free)) {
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
    if (lines.length > 0) previous = found.at(-1);
    return found;
  });
}

/** A long rule may go on in the next block of ABNF, or in an included file. Alternatives there are as if after `=/`. */
function restOf(rule: Candidate, block: Block, isRule: IsRule): Candidate | undefined {
  const first = block.lines[0];
  if (!first || !isLabelledAbnf(block) || !/^\/(?![/*])/.test(first.text)) return undefined;
  const head = { name: rule.head.name, operator: "=/", spaced: true, body: first.text.slice(1) };
  const name = rule.extends ?? /[\w-]+/.exec(rule.block.lines[rule.at]!.text)![0];
  return { head, block, from: 0, at: 0, extends: name, ...measure(block, 0, head, isRule) };
}

/** The rows of candidates that have only comments between them. */
export function runsOf(candidates: readonly Candidate[]): Candidate[][] {
  const runs: Candidate[][] = [];
  for (const candidate of candidates) {
    const last = runs.at(-1)?.at(-1);
    const follows = last?.block === candidate.block && last.block.lines.slice(last.to, candidate.from).every(isComment);
    if (follows) runs.at(-1)!.push(candidate);
    else runs.push([candidate]);
  }
  return runs;
}

/** The last lines of the paragraph before a run. */
export function leadInOf(run: readonly Candidate[]): string {
  const { block, from } = run[0]!;
  if (from === 0) return block.leadIn ?? "";
  const above = block.lines.slice(Math.max(from - LEAD_IN_LINES, 0), from);
  const paragraphStart = above.findLastIndex(({ gap }) => gap === "blank");
  return above
    .slice(Math.max(paragraphStart, 0))
    .map(({ text }) => text)
    .join(" ");
}

/** The candidate as ABNF proper: its name at the margin, and each later line indented. */
export function excerptOf({ block, from, at, to, wrapped, extends: name }: Candidate): Excerpt {
  const margin = block.lines[at]!.indent;
  const locate = (position: number) => block.offsets?.[position] ?? position;
  const offsets: number[] = [];
  let text = "";
  block.lines.slice(from, to).forEach((line, index) => {
    const indent = from + index <= at ? 0 : line.indent > margin ? line.indent - margin : 2;
    const prefix = name && index === 0 ? `${name} =` : " ".repeat(indent) + (wrapped.has(line) ? "; " : "");
    text += `${prefix}${line.text}\n`;
    for (let column = -prefix.length; column <= line.text.length; column++) {
      const within = Math.max(column, 0);
      offsets.push(locate(line.positions?.[within] ?? line.start + within));
    }
  });
  offsets.push(offsets.at(-1)!);
  return { source: block.source, text, offsets, ...(block.section && { section: block.section }) };
}
