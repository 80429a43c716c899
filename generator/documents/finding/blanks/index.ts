import type { Diagnostic } from "../../../grammar/syntax/diagnostic.js";
import { type Edit, type Excerpt, edited, spanOf, wholeFile } from "../../../grammar/syntax/excerpt.js";
import { readAbnf } from "../../../grammar/syntax/reader.js";
import type { Span } from "../../../grammar/syntax/source.js";
import type { Definition } from "../../../grammar/syntax/tree.js";
import { conventionOf } from "./convention.js";
import { createGapFinder, type Gap } from "./gaps.js";

/** Takes one rule of a document as printed, and gives it with the blanks that the document implies. */
export type AddBlanks = (rule: Excerpt) => Excerpt;

/** HTTP's implied blanks are the core rule `LWSP`, so they are written in. Mail's have no such rule, and are refused. */
export function impliedBlanks(text: string, rules: readonly Excerpt[]): AddBlanks {
  const convention = conventionOf(
    text,
    rules.map((rule) => rule.text),
  );
  if (!convention) return (rule) => rule;
  const definitions = rules.flatMap((rule) => readAbnf(rule).definitions);
  const gapsOf = createGapFinder(definitions, convention);
  return (printed) => {
    const rule: Excerpt = { ...printed, impliesBlanks: true };
    // Read as a file of its own, so that its spans are indexes into its text.
    const [definition] = readAbnf(wholeFile({ name: rule.source.name, text: rule.text })).definitions;
    const gaps = definition?.errors.length === 0 ? gapsOf(definition) : [];
    if (!definition || gaps.length === 0) return rule;
    const span = spanOf(rule, gaps[0]!.term.span.start, gaps[0]!.term.span.end);
    if (convention.kind === "mail") return { ...rule, refusal: refusalOf(definition, span) };
    const respelling = { written: "", meant: "LWSP", span };
    return { ...edited(rule, editsFor(rule.text, gaps)), respellings: [...(rule.respellings ?? []), respelling] };
  };
}

function editsFor(text: string, gaps: readonly Gap[]): Edit[] {
  const sidesOf = new Map<Gap["term"], Set<Gap["side"]>>();
  for (const { term, side } of gaps) sidesOf.set(term, (sidesOf.get(term) ?? new Set()).add(side));

  const edits: Edit[] = [];
  const insert = (at: number, words: string) => edits.push({ start: at, end: at, text: words });
  let lastGapAt = 0;
  for (const [{ span }, sides] of [...sidesOf].sort(([a], [b]) => a.span.start - b.span.start)) {
    const { start, end } = span;
    const isRepeated = /[\s=([/|](\d+|\d*[*#]\d*)$/.test(text.slice(Math.max(start - 25, 0), start));
    const followsGap = text.slice(lastGapAt, start).trim() === "";
    if (sides.has("before") && !followsGap) insert(start, isRepeated ? "(LWSP " : "LWSP ");
    if (isRepeated) insert(end, ")");
    if (sides.has("after")) {
      insert(end, /[\s)\]]/.test(text[end]!) ? " LWSP" : " LWSP ");
      lastGapAt = end;
    }
  }
  return edits;
}

function refusalOf({ name }: Definition, span: Span): Diagnostic {
  return {
    severity: "error",
    code: "implied-blanks",
    message: `rule "${name}" allows blanks and comments between its words that it does not show, as RFC 822's rules do`,
    span,
    hint: `RFC 5322, the successor of RFC 822, writes them out as CFWS: take the rule from it or from this document's successor, or define it in a patch: ${name} = …`,
  };
}
