import { fail } from "../../grammar/syntax/diagnostic.js";
import type { Source } from "../../grammar/syntax/source.js";
import { type Line, marginOf, splitLines } from "./document.js";
import { headAt, isComment } from "./extent.js";
import { isRfcText } from "./text.js";

export type Format = "abnf" | "text" | "xml" | "markdown" | "html" | "bikeshed";

/** A prolog and comments may stand before the first tag. */
const PREAMBLE = /^(?:\s*(?:<\?xml[^>]*>|<!--(?:(?!-->).){0,10000}-->)){0,20}\s*/s;

const isFence = ({ text }: Line) => /^(`{3,}[^`]*$|~{3})/.test(text);

/** Content decides where it can: ABNF is kept in .txt files too, and an RFC may be saved under any name. */
export function formatOf({ name, text }: Source): Format {
  const namedMarkdown = /\.(md|mkd|markdown)$/i.test(name);
  const start = text.trimStart();
  if (start.startsWith("%PDF-")) {
    fail({
      code: "unknown-format",
      message: `cannot read ${name}: ABNF is not taken from PDF`,
      hint: "use the document's text, XML or HTML version",
    });
  }
  const firstTag = start.replace(PREAMBLE, "").slice(0, 200);
  if (/\.bs$/i.test(name) || /^<(pre|xmp) class=["']?metadata/i.test(firstTag)) return "bikeshed";
  const isHtml = /^<(!doctype html|html|head|body|meta|pre)[\s>]/i.test(firstTag);
  if ((isHtml && !namedMarkdown) || /\.x?html?$/i.test(name)) return "html";
  if (/^<(\?|!DOCTYPE|rfc\b)/.test(start) || (!namedMarkdown && start.startsWith("<!--")) || /\.xml$/i.test(name)) {
    return "xml";
  }

  const lines = splitLines(text).filter((line) => !isComment(line));
  if (isAllRules(lines)) return "abnf";
  if (namedMarkdown) return "markdown";
  if (lines[0]?.text !== "---" && isRfcText(lines)) return "text";
  if (lines.some((line) => isFence(line) && /^[`~]+[\s\w]*$/.test(line.text))) return "markdown";
  // Any other file is taken for ABNF, so that whatever is wrong with it is reported rather than skipped as prose.
  return /\.te?xt$/i.test(name) ? "text" : "abnf";
}

/** Allows for some lines that typos have spoilt. */
function isAllRules(lines: readonly Line[]): boolean {
  if (lines[0] && !headAt(lines, 0)) return false;
  const margin = marginOf(lines);
  const outermost = lines.flatMap((line, index) => (line.indent === margin ? [headAt(lines, index)] : []));
  return outermost.filter(Boolean).length >= outermost.length * 0.75 && !lines.some(isFence);
}
