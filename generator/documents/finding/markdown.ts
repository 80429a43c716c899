import { posix } from "node:path";
import type { Token } from "markdown-it";
import type { Source } from "../../grammar/syntax/source.js";
import type { Block, Document } from "./document.js";
import { describeMarkdown, frontMatterOf } from "./front-matter.js";
import { htmlPieces } from "./html.js";
import type { Include, Includes } from "./includes.js";
import { parseBikeshed, parseMarkdown } from "./markdown-parse.js";
import { blocksOf, inOrder, movedTo, type Piece } from "./outline.js";
import { blockOfFile, Printout } from "./printout.js";

const INCLUDE = /^\{::include((?:-[\w.]+)*)\s+([^}]*)\}$/;
const UNNUMBERED = /numbered="false"|unnumbered/;

/** Where a line starts and ends in its source, without its line end. */
type Range = readonly [start: number, end: number];

export function readMarkdown(source: Source, includes: Includes): Document {
  return { ...describeMarkdown(source.text), blocks: blocksOf(markdownPieces(source, includes)) };
}

/** Bikeshed is HTML with Markdown's fences and headings. It takes the fences out first, so a `<` in one is no tag. */
export function readBikeshed(source: Source, includes: Includes): Document {
  return { references: new Map(), blocks: blocksOf(bikeshedPieces(source, includes)) };
}

function markdownPieces(source: Source, includes: Includes): Piece[] {
  const { text } = source;
  const lines = lineRanges(text);
  const tokens = parseMarkdown(blanked(text, [[0, frontMatterOf(text).length]]));
  const html = tokens.filter(({ type, content }) => type === "html_block" && /^\s*<pre\b/i.test(content));
  const bounds = [0, ...html.flatMap((token) => rangeOf(token, lines)), text.length];
  const outsideHtml = bounds.flatMap((start, index): Range[] => (index % 2 === 0 ? [[start, bounds[index + 1]!]] : []));
  const figures = html.length > 0 ? htmlPieces(source, blanked(text, outsideHtml), includes, markdownPieces) : [];
  return inOrder([...piecesOf(tokens, source, lines, includes), ...figures]);
}

function bikeshedPieces(source: Source, includes: Includes): Piece[] {
  const lines = lineRanges(source.text);
  // Indentation means nothing there, so it makes no code.
  const tokens = parseBikeshed(source.text).filter(({ type }) => type !== "code_block");
  const fences = tokens.filter(({ type }) => type === "fence").map((token) => rangeOf(token, lines));
  const html = htmlPieces(source, blanked(source.text, fences), includes, bikeshedPieces);
  return inOrder([...piecesOf(tokens, source, lines, includes), ...html]);
}

function piecesOf(tokens: readonly Token[], source: Source, lines: readonly Range[], includes: Includes): Piece[] {
  // kramdown-rfc can gather a draft's own blocks into a file, for an appendix to include. That adds no rule.
  const gathered = new Set(Array.from(source.text.matchAll(/sourcecode-name="([^"\n]*)"/g), ([, name]) => name));

  /** The blocks of a figure: its own lines, and each file that it includes. */
  function figureOf({ type, content, map }: Token, label: string | undefined): Block[] {
    const first = map![0] + (type === "fence" ? 1 : 0);
    const blocks: Block[] = [];
    let printout = new Printout(source);
    for (const [index, line] of content.replace(/\n$/, "").split("\n").entries()) {
      // The parser has taken off the marks of the lists and quotes around it, so it is the end of the source's line.
      const [, end] = lines[first + index] ?? lines.at(-1)!;
      const start = end - line.trimStart().length;
      const include = includeIn(line.trim(), { source, start, end });
      if (include) {
        const file = gathered.has(posix.basename(include.path)) ? undefined : includes.figure(include, label);
        blocks.push(printout.toBlock(), ...(file ? [blockOfFile(file)] : []));
        printout = new Printout(source);
      } else {
        printout.insert(line.slice(0, line.length - line.trimStart().length), start);
        printout.copy(start, end);
        printout.insert("\n", end);
      }
    }
    return [...blocks, printout.toBlock()];
  }

  let leadIn: string | undefined;
  return tokens.flatMap((token, index): Piece[] => {
    if (!token.map) return [];
    const [at, end] = rangeOf(token, lines);
    switch (token.type) {
      case "inline":
        leadIn = token.content.split("\n").at(-1);
        return [];
      case "heading_open": {
        const words = tokens[index + 1]!.content;
        const attributes = tokens[index + 3]?.type === "directive" ? tokens[index + 3]!.content : "";
        const title = words.split(/\{[#:]|\s#/)[0]!.trim();
        return [{ at, kind: "heading", depth: Number(token.tag[1]), title, isCounted: !UNNUMBERED.test(attributes) }];
      }
      case "fence":
      case "code_block": {
        const label = /^[\s{.]*([\w+-]*)/.exec(token.info)![1];
        const pieces = figureOf(token, label).map((block) => ({ ...block, label, leadIn }));
        leadIn = undefined;
        return pieces.map((block) => ({ at, kind: "figure", block }));
      }
      case "directive": {
        if (token.content.trim() === "--- back") return [{ at, kind: "appendices" }];
        const include = includeIn(token.content.trim(), { source, start: at, end });
        return movedTo(at, include && includes.part(include, (part) => markdownPieces(part, includes)));
      }
      default:
        return [];
    }
  });
}

function includeIn(line: string, span: Include["span"]): Include | undefined {
  const [, options, path] = INCLUDE.exec(line) ?? [];
  return path ? { path: path.trim(), span, startsAtDocument: true, isPartial: options!.includes("-lines") } : undefined;
}

const lineRanges = (text: string): Range[] =>
  Array.from(text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g), ({ 1: line, index }) => [index, index + line!.length]);

const rangeOf = ({ map }: Token, lines: readonly Range[]): Range => [lines[map![0]]![0], lines[map![1] - 1]![1]];

/** The text with blanks in the place of these ranges, which are in order. Every offset and line stays. */
function blanked(text: string, ranges: readonly Range[]): string {
  let result = "";
  for (const [start, end] of [...ranges, [text.length, text.length] as const]) {
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\r\n]/g, " ");
  }
  return result.replace(/^\uFEFF/, " ");
}
