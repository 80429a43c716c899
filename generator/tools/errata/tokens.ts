/** Errata quote parts of rules, and rules that do not parse, so quotations are compared token by token. */
import { PROSE } from "../../grammar/syntax/prose.js";

interface Token {
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

const TOKEN = new RegExp(
  String.raw`;.*|(?:%[si])?"[^"\n]*"?|${PROSE}|<[^>]*|%[\w.-]+|[a-z][\w-]*|\d*[*#]\d*|\d+|=/|\S`,
  "gi",
);

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)]
    .filter(([written]) => !written.startsWith(";"))
    .map(({ 0: written, index }) => ({
      key: written.includes('"')
        ? written
        : written.toLowerCase().replace(/\s+/g, " ").replaceAll("_", "-").replace(/^\|$/, "/"),
      start: index,
      end: index + written.length,
    }));
}

const join = (tokens: readonly Token[]) => `\n${tokens.map(({ key }) => `${key}\n`).join("")}`;

/** Equal for texts that differ only in layout, comments, `|` and the spelling of names. One is in another if its tokens are. */
export const wording = (text: string): string => join(tokensOf(text));

export const countTokens = (text: string): number => tokensOf(text).length;

/** The text with the first occurrence of one run of tokens replaced by another. */
export function splice(text: string, before: string, after: string): string {
  const tokens = tokensOf(text);
  const all = join(tokens);
  const first = all.slice(0, all.indexOf(wording(before))).split("\n").length - 1;
  const last = first + countTokens(before) - 1;
  // A comment at its end would swallow the rest of the line.
  const inserted = tokensOf(after);
  const middle = after.slice(inserted[0]?.start, inserted.at(-1)?.end).replace(/\n(?=\S)/g, "\n  ");
  return text.slice(0, tokens[first]!.start) + middle + text.slice(tokens[last]!.end);
}
