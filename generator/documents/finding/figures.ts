/** Finds what a document sets apart from its prose, other than its ABNF. That is where its examples stand. */
import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import { type Block, isLabelledAbnf, type Line } from "./document.js";

export interface FigureLine extends Excerpt {
  readonly indent: number;
}

/** Paragraphs with no prose between them, or the first column of a table of examples. */
export interface Figure {
  readonly paragraphs: readonly (readonly FigureLine[])[];
  /** The last sentence of the prose before it. */
  readonly leadIn: string;
  /** That of its section. */
  readonly title: string;
  /** Whether that, its section's title, its label, its caption or a column's heading calls it an example. */
  readonly isCalledExample: boolean;
}

const FUNCTION_WORDS = new Set(
  `a an and are as at be but by can each for from has have if in is it its may must not of on or shall should such than
  that the then these this to was when where which will with would`.split(/\s+/),
);

/** The parts at the end of an RFC whose headings have no number, and so pass for more of the last section. */
const BACK_MATTER =
  /^(?:(?:Author|Editor|Chair)(?:'s|s'?|) Address(?:es)?|Contributors|Full Copyright Statement|Index)$/i;

const SAYS_EXAMPLE = /\b(?:examples?|samples?|e\.g\.|for instance)(?!\w|\.\w)/i;

const CAPTION = /^(?:Figure|Example|Table) \d+\b/;

/** It may stand on the example's first line. */
const LABEL = /^(?:For example,|Examples?(?:\(s\)| [\w-]+)?:) +(?=\S)/;

/** A line of a drawing or of a table. */
const DRAWN = /\+-{2,}|-{2,}\+|[-=]{3,}>|<[-=]{3,}|^\||\|$|^[-= ]{8,}$|\.{5,}/;

/** The line above and below a table's row. */
const BORDER = /^\+[-=]+\+[-=+]+$/;

/** IMAP's documents describe each command under these labels. */
const SYNOPSIS = /^(?:Arguments|Responses|Result): /;

/** Who sends a line of a transcript. */
export const SPEAKER = /^(?:(?:[CS]\d?|[Cc]lient|[Ss]erver):|[CSD]>|>>>|<<<)(?: +|$)|^[A-Z]\d? ?-+> ?[A-Z]\d?: */;

/** `rules` is the ABNF that was found in these blocks. */
export function findFigures(blocks: readonly Block[], rules: readonly Excerpt[]): Figure[] {
  const inRules = new Set(rules.flatMap(({ offsets }) => Array.from(offsets)));
  // In plain text, what comes before the first section is the masthead, the abstract and the contents.
  const hasFrontMatter = blocks.length > 1 && !blocks[0]!.section && !blocks[0]!.offsets;
  return blocks.slice(hasFrontMatter ? 1 : 0).flatMap((block) => {
    if (isLabelledAbnf(block) || /references$|^acknowledg|contributors/i.test(block.section?.title ?? "")) return [];
    const end = block.lines.findIndex(({ text }) => BACK_MATTER.test(text));
    const isRule = (line: Line): boolean => inRules.has(excerptOf(block, line).offsets[0]!);
    return figuresIn(block, block.lines.slice(0, end < 0 ? undefined : end), isRule);
  });
}

function figuresIn(block: Block, lines: readonly Line[], isRule: (line: Line) => boolean): Figure[] {
  const figures: { paragraphs: FigureLine[][]; leadIn: string; title: string; isCalledExample: boolean }[] = [];
  let open: (typeof figures)[number] | undefined;
  const tables = new Set<Figure>();
  let leadIn = block.leadIn ?? "";
  for (const paragraph of paragraphsOf(lines)) {
    const [first, ...rest] = paragraph.map((line) => excerptOf(block, line));
    const label = LABEL.exec(first!.text)?.[0] ?? "";
    const excerpts = [withoutStart(first!, label.length), ...rest];
    const text = excerpts.map((line) => line.text).join(" ");
    const isTable = BORDER.test(first!.text);
    if (!isTable && 4 * paragraph.filter((line) => DRAWN.test(line.text)).length > paragraph.length) continue;
    if (open && CAPTION.test(text)) open.isCalledExample ||= SAYS_EXAMPLE.test(text);
    if (paragraph.some(isRule) || CAPTION.test(text) || (!isTable && isProse(text))) {
      open = undefined;
      leadIn = (label + text).split(/(?<!e\.g)\. +(?=[A-Z])/).at(-1)!;
      continue;
    }
    if (!open || isTable || tables.has(open)) {
      const isCalledExample = [leadIn, block.section?.title, block.label].some((words) =>
        SAYS_EXAMPLE.test(words ?? ""),
      );
      open = { paragraphs: [], leadIn, title: block.section?.title ?? "", isCalledExample };
      figures.push(open);
    }
    if (isTable) {
      tables.add(open);
      open.paragraphs = firstColumn(excerpts);
      continue;
    }
    if (label || /^Example [A-Z]\w+ {2,}/.test(text)) open.isCalledExample = true;
    // A page break may hide a blank line, but more often cuts a long figure in two.
    if (paragraph[0]!.gap === "page" && open.paragraphs.length > 0) open.paragraphs.at(-1)!.push(...excerpts);
    else open.paragraphs.push(excerpts);
  }
  return figures.filter((figure) => figure.isCalledExample || !tables.has(figure));
}

/** Each cell as a paragraph. Where borders part the rows, a cell's later lines count as set in, and so go on from its first. */
function firstColumn(table: readonly FigureLine[]): FigureLine[][] {
  const end = table[0]!.text.indexOf("+", 1);
  // Other tables have a border only above, below and under their headings.
  const hasRowBorders = table.filter(({ text }) => BORDER.test(text)).length > 3;
  const cells: FigureLine[][] = [];
  for (const line of table) {
    const cell = line.text[0] === "|" && line.text[end] === "|" ? line.text.slice(1, end) : undefined;
    if (cell === undefined) cells.push([]);
    if (!cell?.trim()) continue;
    const { source, offsets } = withoutStart(line, 1 + cell.search(/\S/));
    const lines = cells.at(-1)!;
    const text = cell.trim();
    lines.push({
      source,
      text,
      offsets: Array.from(offsets).slice(0, text.length + 1),
      indent: hasRowBorders && lines.length > 0 ? 1 : 0,
    });
  }
  return cells.filter((lines) => lines.length > 0);
}

/** A figure may follow the words that bring it in with no blank line. */
function paragraphsOf(lines: readonly Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const isBroughtIn = above && /(?:\w \w+|^Example(?:s|\(s\))?):$/.test(above.text) && !SPEAKER.test(above.text);
    if (!above || line.gap !== "none" || isBroughtIn) paragraphs.push([line]);
    else paragraphs.at(-1)!.push(line);
  }
  return paragraphs;
}

/** Most of it is plain words, and some of those are the small ones that only sentences have. */
function isProse(text: string): boolean {
  // One word with a remark in brackets is an item of a list.
  if (SPEAKER.test(text) || /^\S+ \([^()]*\)$/.test(text)) return false;
  if (SYNOPSIS.test(text) || /^(?:[A-Za-z][\w,-]* )*[Ee]xample(?:s|\(s\))?(?: [\w-]+)*:$/.test(text)) return true;
  const words = text.split(/\s+/);
  const plain = words.filter((word) => /^[("[]?[A-Za-z][A-Za-z\d'-]*[)"\]]?[.,:;]?$/.test(word));
  const small = plain.filter((word) => FUNCTION_WORDS.has(word.toLowerCase().replace(/\W/g, "")));
  const endsAsSentence = /[a-z)"\]][.:]$/.test(text);
  if (text.endsWith(":") && words.length > 1 && 2 * plain.length >= words.length) return true;
  if (endsAsSentence && words.length > 4 && plain.length === words.length) return true;
  return plain.length >= words.length * (endsAsSentence ? 0.5 : 0.75) && small.length >= words.length / 8;
}

function withoutStart({ source, text, offsets, indent }: FigureLine, length: number): FigureLine {
  return { source, text: text.slice(length), offsets: Array.from(offsets).slice(length), indent: indent + length };
}

function excerptOf({ source, offsets }: Block, { text, start, positions, indent }: Line): FigureLine {
  const inBlock = positions ?? Array.from({ length: text.length + 1 }, (_, index) => start + index);
  return { source, text, indent, offsets: offsets ? inBlock.map((position) => offsets[position]!) : inBlock };
}
