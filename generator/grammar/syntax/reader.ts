import { obtain } from "../../support/maps.js";
import type { Diagnostic } from "./diagnostic.js";
import { type Excerpt, spanOf } from "./excerpt.js";
import { findRules, type RuleLines, unindent } from "./layout.js";
import { LIMITS } from "./limits.js";
import { contentOf, type Line } from "./lines.js";
import { type Phrase, parseDefinition } from "./phrases.js";
import type { Source, Span } from "./source.js";
import { interpret } from "./terms.js";
import type { Definition } from "./tree.js";

export interface ParsedAbnf {
  readonly definitions: Definition[];
  /** Every error, those of the definitions included. */
  readonly diagnostics: Diagnostic[];
}

/** More errors than this in one rule mean that it is not ABNF at all. */
const ERRORS_PER_RULE = 10;

export function readAbnf(excerpt: Excerpt): ParsedAbnf {
  const { rules, stray } = findRules(excerpt.text);
  const definitions = rules.map((rule) => readRule(rule, excerpt));
  const errors = definitions.flatMap((definition) => definition.errors);
  return { definitions, diagnostics: stray ? [strayText(stray, excerpt), ...errors] : errors };
}

function readRule({ lines, preamble, stray }: RuleLines, excerpt: Excerpt): Definition {
  const { errors, bars, ...meaning } = readLines(lines, excerpt);
  // Stray text may be the rest of this rule, so the rule cannot be trusted.
  const doubts = [stray && strayText(stray, excerpt), excerpt.refusal];
  return {
    ...meaning,
    abnf: unindent(lines.map((line) => withSlashes(line, bars))),
    preamble: preamble.map(contentOf).join("\n"),
    section: excerpt.section,
    leadIn: excerpt.leadIn,
    errors: [...errors.slice(0, ERRORS_PER_RULE), ...doubts.filter((doubt) => doubt !== undefined)],
  };
}

function withSlashes(line: Line, bars: ReadonlySet<number>): Line {
  return { ...line, text: line.text.replaceAll("|", (bar, index) => (bars.has(line.start + index) ? "/" : bar)) };
}

function readLines(lines: readonly Line[], excerpt: Excerpt): ReturnType<typeof interpret> {
  const first = lines[0]!;
  const start = startOf(first);
  const end = endOf(lines.at(-1)!);
  const refuse = (message: string, place: Span): ReturnType<typeof interpret> => {
    const name = /^[^\s:=;]*/.exec(contentOf(first))![0];
    const span = spanOf(excerpt, start, start + name.length);
    const hint = "split it into several rules";
    const errors = [{ severity: "error", code: "limit", message, span: place, hint } as const];
    const body = { kind: "choice", items: [], span } as const;
    return { name, incremental: false, body, span, errors, respellings: [], bars: new Set() };
  };
  if (end - start > LIMITS.ruleLength) {
    return refuse(`a rule is at most ${LIMITS.ruleLength} characters long`, spanOf(excerpt, start, start + 1));
  }
  const parsed = parseOnce(excerpt, start, end);
  if (typeof parsed !== "number") return interpret(parsed, excerpt);
  return refuse(`brackets nest at most ${LIMITS.nesting} deep`, spanOf(excerpt, parsed, parsed + 1));
}

const phrasesBySource = new WeakMap<Source, Map<string, Phrase | number>>();

/** A document's rule is read to see whether it is one, and again as it is meant, which is mostly the same text. */
function parseOnce({ source, text }: Excerpt, start: number, end: number): Phrase | number {
  const known = obtain(phrasesBySource, source, () => new Map());
  return obtain(known, `${start} ${text.slice(start, end)}`, () => parseDefinition(text, start, end));
}

function strayText(line: Line, excerpt: Excerpt): Diagnostic {
  return {
    severity: "error",
    code: "expected-rule",
    message: "expected a rule",
    span: spanOf(excerpt, startOf(line), endOf(line)),
    hint: 'a rule starts "name =", its later lines are indented further, and a comment starts with ";"',
  };
}

const startOf = (line: Line): number => line.start + line.margin;
const endOf = (line: Line): number => line.start + line.text.length;
