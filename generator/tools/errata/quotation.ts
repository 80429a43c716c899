import type { AddBlanks } from "../../documents/finding/blanks/index.js";
import { type Candidate, excerptOf, findCandidates } from "../../documents/finding/candidates.js";
import {
  hasAbnfAlphabet,
  hasAbnfNotation,
  type IsRule,
  isNearlyAbnf,
  isProse,
  namesIn,
  outline,
} from "../../documents/finding/clues.js";
import { type Line, splitLines } from "../../documents/finding/document.js";
import { isSchema } from "../../documents/finding/foreign.js";
import { isSound, ruleOf } from "../../documents/finding/rules.js";
import { wholeFile } from "../../grammar/syntax/excerpt.js";
import { readAbnf } from "../../grammar/syntax/reader.js";
import { printableLines } from "../../grammar/syntax/report.js";
import type { Definition } from "../../grammar/syntax/tree.js";

/** A record's original or corrected text, sorted by what it looks like. */
export interface Quotation {
  readonly definitions: readonly Definition[];
  /** Those whose body is bare words, and so may be a remark on the rule rather than its new text. */
  readonly inWords: ReadonlySet<Definition>;
  /** Lines outside those that look like parts of a rule. */
  readonly fragments: readonly string[];
  /** Values and repeats that its sentences mention, such as `%x20` and `1*DIGIT`. */
  readonly mentions: readonly string[];
  /** How many of its rules end in "...", and so may go on. */
  readonly elisions: number;
}

/** How the document that a record corrects is read, so that its quotations are read in the same way. */
export interface Notation {
  readonly isRule: IsRule;
  readonly addBlanks: AddBlanks;
}

export function readQuotation(text: string, { isRule, addBlanks }: Notation): Quotation {
  const source = { name: "erratum", text: withoutChangeMarks(text) };
  const lines = splitLines(source.text);
  const isElision = (line: Line | undefined) => line?.gap === "none" && /^[[(]?(\.{3,}|…)[\])]?$/.test(line.text);
  const found = findCandidates([{ source, lines }], isRule);
  const schemas = new Set(
    found.filter((one) => !isRule(one.head.name) && isSchema(one, isSound(excerptOf(one)), isRule)),
  );
  const candidates = found
    .filter((candidate) => !schemas.has(candidate) && isMeantAsRule(candidate, isRule))
    .map((candidate) => (isElision(lines[candidate.to - 1]) ? { ...candidate, to: candidate.to - 1 } : candidate));
  const taken = new Set([...candidates, ...schemas].flatMap(({ from, to }) => lines.slice(from, to)));
  const adjoining = new Set(candidates.map(({ to }) => lines[to]));
  const rest = lines.filter((line) => !taken.has(line));
  const rules = candidates.map((candidate) => addBlanks(ruleOf(candidate, isRule)));
  const definitions = rules.map((rule) => readAbnf(rule).definitions);
  return {
    definitions: definitions.flat(),
    inWords: new Set(definitions.filter((_, index) => rules[index]!.isInWords).flat()),
    fragments: rest.filter((line) => isFragment(line, adjoining.has(line), isRule)).map((line) => line.text),
    elisions: [...adjoining].filter(isElision).length,
    mentions: rest.flatMap((line) => line.text.match(/%[xdb][\dA-F][\dA-F.-]*\b|\b\d\*\d*[A-Za-z(]+/g) ?? []),
  };
}

export const definitionsIn = (abnf: string): Definition[] =>
  readAbnf(wholeFile({ name: "erratum", text: abnf })).definitions;

/** Submitters mark changed lines with a bar in the margin and changed words with carets, and rule off each change. */
function withoutChangeMarks(text: string): string {
  return text
    .split(/\r\n?|[\n\f]/)
    .filter((line) => !/^[|!]?\s*(\^[\s^]*|vv[\sv]*)$/.test(line))
    .map((line) => (/^\s*(-{3,}|={3,})\s*$/.test(line) ? "" : line))
    .map((line) => printableLines(line.replace(/^[|!>](?=\s\s|\s*$|\s?[\w-]+\s*=)/, " ")))
    .join("\n");
}

function isMeantAsRule({ head, opening, code }: Candidate, isRule: IsRule): boolean {
  if (/^<>$/.test(code)) return head.spaced;
  if (isProse(opening, isRule) || !isNearlyAbnf(opening)) {
    return head.spaced && isRule(head.name) && hasAbnfNotation(opening);
  }
  return head.spaced || hasAbnfNotation(opening);
}

/** A row of a table, an item of a list, or the end of a quotation that began on the line before. */
const NOT_ABNF = /\|\s*$(?<=\s{3}\|\s*)|^[*o-] {2}[A-Z][a-z]|^[^"]*"[.,]$/;

function isFragment(line: Line, adjoinsRule: boolean, isRule: IsRule): boolean {
  const { code } = outline(line.text);
  const names = namesIn(code);
  // A rule inside a sentence, or behind some mark of the submitter's own.
  const embedded = /(?<![\w.-])([A-Za-z][\w-]*)\s+=\/?\s/.exec(line.text)?.[1];
  if (embedded && isRule(embedded.toLowerCase())) return true;
  if (NOT_ABNF.test(line.text)) return false;
  if (!isNearlyAbnf(code) || isProse(code, isRule)) return false;
  if (adjoinsRule && line.gap === "none") return true;
  const hasSlash = /(^|\s)\/(\s|$)/.test(code);
  const known = names.filter(isRule).length;
  if (hasAbnfNotation(code)) return hasSlash || known * 2 >= names.length;
  if (!hasAbnfAlphabet(code)) return false;
  return /^\/\s|\s\/$/.test(code) || (known === names.length && (hasSlash || (known > 0 && /""|[[(]/.test(code))));
}
