import { fail } from "../diagnostic.js";
import type { Source } from "../source.js";
import { type Line, marginOf, splitLines } from "./document.js";
import { headAt, isComment } from "./extent.js";
import { isFence } from "./markdown.js";
import { isRfcText } from "./text.js";

/** Content decides where it can: ABNF is kept in .txt files too, and an RFC may be saved under any name. */
export function formatOf({ name, text }: Source): "abnf" | "text" | "xml" | "markdown" {
  const namedMarkdown = /\.(md|mkd|markdown)$/i.test(name);
  const start = text.trimStart();
  if (/^<(!doctype html|html|pre)\b/i.test(start) || /\.html?$/i.test(name) || start.startsWith("%PDF-")) {
    fail({
      code: "unknown-format",
      message: `cannot read ${name}: ABNF is not taken from HTML or PDF`,
      hint: "use the document's text or XML version",
    });
  }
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
