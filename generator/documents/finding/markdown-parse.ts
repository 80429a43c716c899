/**
 * Finds Markdown's blocks, as CommonMark has them. Drafts are written in kramdown, which adds comments, definition
 * lists and directives, and lets Markdown stand inside HTML. Bikeshed also lets a fence stand at any indentation.
 */
import MarkdownIt, { type StateBlock, type Token } from "markdown-it";

/** A line that is for kramdown and not for the reader: `--- back`, `{::include …}` or `{: attributes}`. */
const DIRECTIVE = /^(--- \w+\s*$|\{:)/;
const COMMENT_START = /^\{::comment\b[^}]*(?<!\/)\}/;
const COMMENT_END = /\{:\/(comment)?\}/;

/** Any tag but these would hide a fence that follows it with no blank line between. */
const WRAPPING_TAG = /^([ \t>]*)<(?!!--|\/?(?:pre|script|style)\b)/gim;

const parser = new MarkdownIt({ html: true }).disable(["table", "reference"]);
parser.core.ruler.enableOnly(["normalize", "block"]);
parser.block.ruler.before("fence", "kramdown", kramdownLine, { alt: ["paragraph", "blockquote"] });

/** The tokens tell on which lines each block stands. Their text is not the source's, so it is not for ABNF. */
export function parseMarkdown(text: string): Token[] {
  // A definition holds blocks as a list item does.
  return parser.parse(text.replace(/^([ \t>]*):(?=[ \t])/gm, "$1-").replace(WRAPPING_TAG, "$1x"), {});
}

export const parseBikeshed = (text: string): Token[] => parseMarkdown(text.replace(/^[ \t]+(?=```|~~~)/gm, ""));

function kramdownLine(state: StateBlock, first: number, end: number, isProbe: boolean): boolean {
  const lineAt = (line: number) => state.src.slice(state.bMarks[line]! + state.tShift[line]!, state.eMarks[line]);
  const text = lineAt(first);
  if (!DIRECTIVE.test(text)) return false;
  if (isProbe) return true;
  let last = first;
  if (COMMENT_START.test(text)) while (last + 1 < end && !COMMENT_END.test(lineAt(last))) last++;
  else Object.assign(state.push("directive", "", 0), { content: text, map: [first, first + 1] });
  state.line = last + 1;
  return true;
}
