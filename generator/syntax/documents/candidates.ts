import type { Excerpt } from "../excerpt.js";
import type { Source } from "../source.js";
import { coreNames, type Head, hasAbnfAlphabet, hasAbnfMarks, isProse, namesIn, outline, readHead } from "./clues.js";
import type { Block, Line } from "./document.js";

/** Lines that are laid out like a rule: `name =`, and all that continues it. */
export interface Candidate {
  readonly head: Head;
  readonly block: Block;
  /** Indexes into the block's lines: the comments above it, its head, and the line after its last. */
  readonly from: number;
  readonly at: number;
  readonly to: number;
  /** The outline of its right-hand side. */
  readonly code: string;
  /** Lines onto which a comment overflowed without its `;`. */
  readonly wrapped: ReadonlySet<Line>;
}

type IsRule = (name: string) => boolean;

/** `isRule` tells of names, in lower case, that are defined outside these blocks. */
export function findCandidates(blocks: readonly Block[], isRule: IsRule = () => false): Candidate[] {
  const heads = blocks.map(({ lines }) => lines.map((_, index) => headAt(lines, index)));
  const defined = new Set(heads.flat().flatMap((head) => (head?.spaced ? [head.name] : [])));
  const isKnown = (name: string) => defined.has(name) || coreNames.has(name) || isRule(name);

  return blocks.flatMap((block, blockIndex) => {
    const { lines } = block;
    let taken = 0;
    return heads[blockIndex]!.flatMap((head, at) => {
      if (!head) return [];
      let from = at;
      while (from > taken && lines[from]!.gap === "none" && isComment(lines[from - 1]!)) from--;
      const extent = measure(block, heads[blockIndex]!, at, isKnown);
      taken = extent.to;
      return [{ head, block, from, at, ...extent }];
    });
  });
}

export const isLabelledAbnf = (block: Block): boolean => /abnf/i.test(block.label ?? "");

const isComment = (line: Line) => line.text.startsWith(";");

function headAt(lines: readonly Line[], index: number): Head | undefined {
  const { text } = lines[index]!;
  const next = lines[index + 1];
  // A long name may push its "=" onto the next line.
  const isSplit = next?.gap === "none" && /^=\/?(\s|$)/.test(next.text) && /^[\w-]+$/.test(text);
  return readHead(isSplit ? `${text} ${next.text[1] === "/" ? "=/" : "="}` : text);
}

/** Finds where a rule ends. Documents break ABNF's rule of indentation both ways, so the content has a say. */
function measure(block: Block, heads: readonly (Head | undefined)[], at: number, isRule: IsRule) {
  const { lines } = block;
  const { indent } = lines[at]!;
  const wrapped = new Set<Line>();
  const codes: string[] = [];
  let depth = 0;
  let afterComment = false;
  const take = (text: string) => {
    const { code, hasComment } = outline(text);
    if (code) codes.push(code);
    depth += code.replace(/[^([]/g, "").length - code.replace(/[^)\]]/g, "").length;
    afterComment = hasComment;
  };
  take(heads[at]!.body);

  let to = at + 1;
  for (let index = to; index < lines.length && !heads[index]; index++) {
    const line = lines[index]!;
    const isDeeper = line.indent > indent;
    const last = codes.at(-1) ?? "/";
    if (isComment(line)) {
      // One at the rule's own margin belongs to the next rule, unless this one goes on below it.
      if (isDeeper && to === index) to++;
      afterComment = true;
      continue;
    }
    if (last.endsWith("<") && line.gap !== "blank" && isDeeper) {
      codes[codes.length - 1] = last.slice(0, -1);
      take(`<${line.text}`);
      to = index + 1;
      continue;
    }

    const { code } = outline(codes.length === 0 ? line.text.replace(/^=\/?/, "") : line.text);
    const isUnfinished = depth > 0 || /[/|]$/.test(last);
    const prose = isProse(code, isRule);
    const names = namesIn(code);
    if (isDeeper && line.gap === "none") {
      const isWords = /^\w[\w\s.,:'/-]*$/.test(code) && !names.some(isRule);
      if (afterComment && !isUnfinished && isWords && (prose || wrapped.size > 0)) {
        wrapped.add(line);
        to = index + 1;
        continue;
      }
    } else if (!(line.gap === "none" && isLabelledAbnf(block) && names.length > 0 && !prose)) {
      if (prose || !hasAbnfAlphabet(code) || /^[-_*#]+$/.test(code)) break;
      const isAlternative = /^[/|](?![\w/*])/.test(code) && (isDeeper || line.gap !== "blank");
      const isAbnf = hasAbnfMarks(code) || names.every(isRule);
      const isAligned = line.indent >= indent + lines[at]!.text.indexOf("=");
      const isInPlace = {
        none: isAbnf,
        page: isDeeper && (isAbnf || isAligned),
        blank: isAligned && isDeeper && isAbnf,
      };
      if (!isUnfinished && !isAlternative && !isInPlace[line.gap]) break;
    }
    take(codes.length === 0 ? line.text.replace(/^=\/?/, "") : line.text);
    to = index + 1;
  }
  return { to, code: codes.join(" "), wrapped };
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
