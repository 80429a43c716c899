/**
 * The readings that write a rule's sized runs as counts: `"{" number "}" CRLF <number times CHAR8>`. A run that only may
 * be counted, or that no count can express, is written as other prose, and so becomes a gap.
 */

import { definitionsOf } from "../../documents/definitions/duplicates.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { difference } from "../../grammar/charset.js";
import type { CharSet, Expr, Grammar, Rule } from "../../grammar/model.js";
import { reachableRules, rulesUsedBy } from "../../grammar/select.js";
import { edited, wholeFile } from "../../grammar/syntax/excerpt.js";
import { readAbnf } from "../../grammar/syntax/reader.js";
import { textAt } from "../../grammar/syntax/source.js";
import type { Term } from "../../grammar/syntax/tree.js";
import { type ReadingPatch, readingIn } from "./readings.js";
import { type SizedRun, SizedRunFinder } from "./sized-runs.js";

/** `documents` are the grammar's files with their errata. A rule that the user has patched is left as it is. */
export function countReadings(
  grammar: Grammar,
  starts: readonly Rule[],
  documents: readonly GrammarFile[],
): ReadingPatch[] {
  const finder = new SizedRunFinder(grammar);
  return reachableRules(grammar, starts).flatMap((rule) => {
    const file = documents.find(({ rules }) => rules.get(rule.name)?.base?.span === rule.span);
    const printed = file?.rules.get(rule.name);
    if (!file || !printed || printed.problems.length > 0 || printed.base!.errors.length > 0) return [];
    if (finder.find(rule, rule.body).length === 0) return [];

    // Read again as a file of its own, so that its spans are indexes into its text.
    const text = definitionsOf(printed)
      .map(({ abnf }) => abnf)
      .join("\n");
    const excerpt = wholeFile({ name: file.source.name, text });
    const used = rulesUsedBy(rule).map((id) => grammar.rules[id]!);
    const runs = readAbnf(excerpt)
      .definitions.flatMap(({ body }) => finder.find(rule, withReferences(body, used)))
      .map((run) => ({ ...run, ...rewrite(run, { grammar, holder: rule, finder }) }));
    if (runs.length === 0) return [];
    const edits = runs.map(({ span: { start, end }, prose }) => ({ start, end, text: prose }));
    const abnf = [edited(excerpt, edits).text, ...new Set(runs.flatMap(({ sizeRule }) => sizeRule ?? []))].join("\n");
    const { prose, reason } = runs[0]!;
    const message = runs.every(({ isCount }) => isCount) ? `"${rule.name}" is read with ${prose}` : undefined;
    return readingIn(file, { name: rule.name, abnf, reason, message, span: rule.span });
  });
}

function withReferences(term: Term, used: readonly Rule[]): Expr {
  const { span } = term;
  if (term.kind === "literal") return term;
  if ("items" in term) return { ...term, items: term.items.map((item) => withReferences(item, used)) };
  if ("item" in term) return { ...term, kind: "repeat", item: withReferences(term.item, used) };
  const written = term.kind === "name" ? term.name : term.text;
  const rule =
    used.find(({ name }) => name === written) ?? used.find(({ name }) => name.toLowerCase() === written.toLowerCase());
  return rule ? { kind: "reference", rule: rule.id, span } : { kind: "choice", items: [], span };
}

interface Context {
  readonly grammar: Grammar;
  readonly holder: Rule;
  readonly finder: SizedRunFinder;
}

interface Rewriting {
  readonly isCount: boolean;
  readonly prose: string;
  readonly reason: string;
  /** The size's rule, narrowed to what the run's bounds allow. */
  readonly sizeRule?: string | undefined;
}

function rewrite(run: SizedRun, context: Context): Rewriting {
  const { size, evidence, min, max, item, span } = run;
  const mustLeaveZero = evidence !== undefined && min === 1 && context.finder.canBeZero(size.body);
  const sizeRule = mustLeaveZero ? withoutZero(size, context) : undefined;
  const printed = textAt(span).replace(/[<>]/g, "").replace(/\s+/g, " ");
  if (!evidence || min > 1 || max < Infinity || (mustLeaveZero && !sizeRule)) {
    const reason = `${size.name} may count the octets of ${printed}. If it does, write a count: <N times OCTET>`;
    return { isCount: false, prose: `<${printed}, perhaps as long as ${size.name} says>`, reason };
  }
  const reason = `${evidence} says that ${size.name} is the length of ${printed}${item ? "" : ", whose parts are then not parsed"}`;
  return { isCount: true, prose: `<${size.name} times ${countedIn(run)}>`, reason, sizeRule };
}

/** A name within the run's own rule may mean something else where the count stands. */
function countedIn({ item, values, rule }: SizedRun): string {
  if (item && !rule && (item.kind === "reference" || item.kind === "literal")) return textAt(item.span);
  const written = values ? rangesOf(values) : [];
  return written.length === 1 && written[0] !== "%x00-FF" ? written[0]! : "OCTET";
}

/** `1*OCTET` is never empty, so its size is not zero. Nothing if the size's rule is not one to narrow. */
function withoutZero({ id, name, body, documents }: Rule, { grammar, holder, finder }: Context): string | undefined {
  const digits = body.kind === "repeat" && body.min <= 1 && body.max === Infinity && finder.measures.oneOf(body.item);
  // The run's own rule is the only other to use it, in `chunk-size(OCTET)`.
  const isShared = grammar.rules.some(
    (other) => other !== holder && rulesUsedBy(other).includes(id) && !rulesUsedBy(holder).includes(other.id),
  );
  if (!digits || isShared || documents[0] !== holder.documents[0]) return undefined;
  const nonZero = rangesOf(difference(digits, [[0x30, 0x30]])).join(" / ");
  return `; What it counts is never empty.\n${name} = *"0" ( ${nonZero} ) ${textAt(body.span).replace(/^\d*/, "")}`;
}

function rangesOf(values: CharSet): string[] {
  const hex = (value: number): string => value.toString(16).toUpperCase().padStart(2, "0");
  return values.map(([first, last]) => `%x${hex(first)}${first === last ? "" : `-${hex(last)}`}`);
}
