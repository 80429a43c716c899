/** Where a rule starts and ends. Documents break ABNF's rule of indentation both ways, so the content has a say. */
import {
  type Head,
  hasAbnfAlphabet,
  hasAbnfNotation,
  type IsRule,
  isProse,
  namesIn,
  outline,
  readHead,
} from "./clues.js";
import { type Block, isLabelledAbnf, type Line } from "./document.js";

export interface Extent {
  /** The index of the line after its last. */
  readonly to: number;
  /** The outline of its right-hand side. */
  readonly code: string;
  /** The first line of that. It shows what the text is meant to be, whatever went wrong further on. */
  readonly opening: string;
  /** Lines onto which a comment overflowed without its `;`. */
  readonly wrapped: ReadonlySet<Line>;
}

export const isComment = (line: Line): boolean => line.text.startsWith(";");

export function headAt(lines: readonly Line[], index: number): Head | undefined {
  const { text } = lines[index]!;
  const next = lines[index + 1];
  // A long name may push its "=" onto the next line.
  const operator = next?.gap === "none" && /^[\w-]+$/.test(text) && /^=\/?(?=\s|$)/.exec(next.text)?.[0];
  return readHead(operator ? `${text} ${operator}` : text);
}

/** A rule that has lost its `=`: a new name and then ABNF, lined up with another rule. */
export function brokenHead(line: Line, peer: Line, isRule: IsRule): Head | undefined {
  const match = line.indent === peer.indent && /^([A-Za-z][\w-]*)(?:\s\s|\s(?=[\d*"%([:]))(.*)/s.exec(line.text);
  if (!match) return undefined;
  const [name, body] = [match[1]!.toLowerCase(), match[2]!];
  const { code } = outline(body.replace(/^\s*:/, ""));
  const isAbnf = hasAbnfNotation(code) && hasAbnfAlphabet(code) && !isProse(code, isRule);
  return isAbnf && !isRule(name) ? { name, operator: "", spaced: true, body } : undefined;
}

export function measure(block: Block, at: number, head: Head, isRule: IsRule): Extent {
  const { lines } = block;
  const first = lines[at]!;
  const wrapped = new Set<Line>();
  const codes: string[] = [];
  let depth = 0;
  let afterComment = false;
  let commentColumn = columnOfComment(first);
  const take = (text: string) => {
    const { code, hasComment } = outline(text);
    if (code) codes.push(code);
    depth += code.replace(/[^([]/g, "").length - code.replace(/[^)\]]/g, "").length;
    afterComment = hasComment;
  };
  take(head.body);

  let to = at + 1;
  for (let index = to; index < lines.length && !headAt(lines, index); index++) {
    const line = lines[index]!;
    const isUnder = line.indent > first.indent;
    const last = codes.at(-1);
    const text = last ? line.text : line.text.replace(/^=\/?/, "");
    const { code } = outline(text);
    const isOpen = !last || depth > 0 || /[/|]$/.test(last);

    // A grammar may be quoted whole in a statement of another language, which ends so.
    if (line.text === '";') break;
    if (isComment(line)) {
      afterComment = true;
      // One at the rule's own margin belongs to the next rule, unless this one goes on below it.
      if (!isUnder || to < index) continue;
    } else if (last?.endsWith("<") && (line.gap === "none" || (isUnder && line.gap === "page"))) {
      codes.pop();
      if (last !== "<") codes.push(last.slice(0, -1));
      take(`<${text}`);
    } else if (isUnder && line.gap === "none") {
      const isPlain = line.indent > commentColumn && isWords(code, isRule);
      if (afterComment && !isOpen && (isPlain || isOverflow(code, wrapped.size > 0, isRule))) wrapped.add(line);
      else take(text);
    } else if (!last && afterComment && !isUnder) {
      // Its comment is all that it has.
      break;
    } else if (isOpen ? couldBeAbnf(code, isRule) : resumes(line, code, first, isLabelledAbnf(block), isRule)) {
      take(text);
    } else break;
    if (!wrapped.has(line)) commentColumn = columnOfComment(line);
    to = index + 1;
  }
  return { to, code: codes.join(" "), opening: codes[0] ?? "", wrapped };
}

const columnOfComment = ({ text, indent }: Line) =>
  outline(text).hasComment ? indent + text.lastIndexOf(";") : Number.POSITIVE_INFINITY;

/** Several words, not all of them rules. Set in under a comment's text, they are more of it. */
function isWords(code: string, isRule: IsRule): boolean {
  const names = namesIn(code);
  return /^\w[\w\s.,:'()-]*$/.test(code) && names.length > 1 && !names.every(isRule);
}

/** Whether a line under a comment is more of that comment. A lone word is, only where others overflowed before. */
function isOverflow(code: string, hasOverflowed: boolean, isRule: IsRule): boolean {
  if (!/^\w[\w\s.,:'/-]*$/.test(code)) return false;
  const names = namesIn(code);
  return hasOverflowed ? !names.every(isRule) : !names.some(isRule) && isProse(code, isRule);
}

const couldBeAbnf = (code: string, isRule: IsRule) =>
  hasAbnfAlphabet(code) && !/^[-_*#]+$/.test(code) && !isProse(code, isRule);

/** Whether a rule that looks complete goes on at a line that is not indented under it, or that follows a gap. */
function resumes(line: Line, code: string, first: Line, isLabelled: boolean, isRule: IsRule): boolean {
  if (brokenHead(line, first, isRule)) return false;
  if (isLabelled && line.gap === "none") return /[\w"%<]/.test(code) && !isProse(code, isRule);
  const isUnder = line.indent > first.indent;
  // A typo in such a line must not cut the rule short, so nothing else is asked of it.
  if (/^\/[\s"%([<]/.test(code)) return isUnder || line.gap !== "blank";
  // After a blank line, a bar is the edge of a note or a table.
  if (!couldBeAbnf(code, isRule) || (line.gap === "blank" && code.startsWith("|"))) return false;

  const isAbnf = hasAbnfNotation(code) || namesIn(code).every(isRule);
  const isUnderBody = isUnder && line.indent >= first.indent + first.text.indexOf("=");
  switch (line.gap) {
    case "none":
      return isAbnf;
    case "page":
      return isUnderBody || (isUnder && isAbnf);
    case "blank":
      return isUnderBody && isAbnf;
  }
}
