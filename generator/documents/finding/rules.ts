import { isCoreName } from "../../grammar/syntax/core.js";
import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import { readAbnf } from "../../grammar/syntax/reader.js";
import type { Source } from "../../grammar/syntax/source.js";
import { type Candidate, excerptOf, leadInOf, runsOf } from "./candidates.js";
import { hasAbnfNotation, hasFirmAbnfNotation, type IsRule, isPhrase, isProse } from "./clues.js";
import { chooseRules } from "./evidence.js";
import { isTypeOrEbnf } from "./foreign.js";
import { asProse, withoutSlips, withPlainHead } from "./slips.js";

/** The candidates that are rules, each as the ABNF that it means. */
export function findRules(candidates: readonly Candidate[], source: Source): Excerpt[] {
  const withHead = (candidate: Candidate) => withPlainHead(excerptOf(candidate));
  const sound = new Set(candidates.filter((candidate) => isSound(withHead(candidate))));
  const operators = operatorsOf([...sound], source);
  const isDefinition = ({ head }: Candidate) => operators.has(head.operator);

  const rules = chooseRules(candidates, { isDefinition, parses: (one) => isDefinition(one) && sound.has(one) });
  const names = new Set(rules.map(({ head }) => head.name));
  const isRule = (name: string) => names.has(name) || isCoreName(name);
  const leadIns = leadInsOf(candidates);
  return rules.map((rule) => ({
    ...(isDefinition(rule) ? ruleOf(rule, isRule) : excerptOf(rule)),
    leadIn: leadIns.get(rule),
  }));
}

/** A bare "and" between two figures carries on the sentence that brought in the first. */
function leadInsOf(candidates: readonly Candidate[]): Map<Candidate, string> {
  const leadIns = new Map<Candidate, string>();
  let leadIn = "";
  for (const run of runsOf(candidates)) {
    const own = leadInOf(run);
    if (own !== "and") leadIn = own;
    for (const candidate of run) leadIns.set(candidate, leadIn);
  }
  return leadIns;
}

/** `:=` and `::=` define rules only in a document that has ABNF after them. Elsewhere they assign, or define types. */
function operatorsOf(sound: readonly Candidate[], { text }: Source): Set<string> {
  // A choice of strings is plain BNF too, and there a string's case counts.
  const isAbnf = /\bABNF\b|\baugmented\s+(BNF|Backus)|\bRFC[ -]?822\b/i.test(text)
    ? hasAbnfNotation
    : hasFirmAbnfNotation;
  // In lower case, ASN.1's OCTET STRING is not taken for a core rule.
  const rules = sound.filter((candidate) => isAbnf(candidate.code.toLowerCase()) && !isTypeOrEbnf(candidate));
  return new Set(["=", "=/", "", ...rules.map(({ head }) => head.operator)]);
}

/** A candidate as the ABNF that it means, given that it is meant as a rule. */
export function ruleOf(candidate: Candidate, isRule: IsRule): Excerpt {
  const excerpt = withPlainHead(excerptOf(candidate));
  const isProseRule = isPhrase(candidate.code, isRule) || (isInWords(candidate, isRule) && !isSound(excerpt));
  return isProseRule ? asProse(excerpt) : withoutSlips(excerpt);
}

const isInWords = ({ code, opening }: Candidate, isRule: IsRule) =>
  code === "" ||
  /^\/\/|^\{[^"]*\}$/.test(code) ||
  (isProse(opening, isRule) && (/^any /i.test(opening) || !/["*/|]/.test(opening)));

export const isSound = (excerpt: Excerpt) =>
  readAbnf(excerpt).diagnostics.every(({ severity }) => severity !== "error");
