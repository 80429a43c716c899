/**
 * Where citations offer two rules for one name, the document's examples choose. RFC 7293 cites both RFC 3339 and RFC 5322
 * for `date-time`, and means the one in its parameter and the other in its header field. So each rule that uses the name
 * is tried with each candidate, and a candidate is taken if more examples match with it than with any other.
 */

import { agreeOn } from "../../documents/citations/agreement.js";
import { definitionIn } from "../../documents/citations/origin.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { spell } from "../../documents/definitions/prose.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { isUsable, reachableRules } from "../../grammar/select.js";
import { findExamples } from "../../tools/examples/examples.js";
import type { Loan } from "./imports.js";
import { type ReadingPatch, readingIn } from "./readings.js";

interface Resolved {
  readonly grammar: Grammar;
  readonly starts: readonly Rule[];
  readonly loans: readonly Loan[];
  readonly readings: readonly ReadingPatch[];
}

/** Each choice loads the grammar again and reads the examples again, and few documents have more than two or three. */
const MOST_CHOICES = 8;

/** `settled` has the names of the patches that the module already has. */
export async function chooseByExamples<Result extends Resolved>(
  first: Result,
  resolveWith: (readings: readonly ReadingPatch[]) => Promise<Result>,
  settled: ReadonlySet<string>,
): Promise<Result> {
  const withRivals = first.loans.map((loan) => ({ loan, ...rivalsOf(loan, first) }));
  if (withRivals.every(({ tied, others }) => tied.length + others.length === 0)) return first;
  let best = await scored(first);
  const choices = withRivals
    .flatMap(({ loan, tied, others }) =>
      choicesFor(loan, first, (rule) => (rule && best.suspects.includes(rule) ? [...tied, ...others] : tied)),
    )
    .filter(([one]) => one && !settled.has(one.patch.name))
    .slice(0, MOST_CHOICES);
  for (const readings of choices) {
    const { result } = best;
    // A rule has one reading at most, so one that uses two such names keeps the first choice.
    if (result.readings.some(({ patch }) => patch.name === readings[0]!.patch.name)) continue;
    const trials = [best];
    for (const reading of readings) trials.push(await scored(await resolveWith([...result.readings, reading])));
    const [winner, second] = trials.sort((a, b) => b.matches - a.matches);
    if (winner!.matches > second!.matches) best = winner!;
  }
  return best.result;
}

/** `suspects` are the rules that the examples which do not match can reach. */
async function scored<Result extends Resolved>(
  result: Result,
): Promise<{ result: Result; matches: number; suspects: Rule[] }> {
  const { grammar, starts } = result;
  const ready = starts.filter((rule) => isUsable(grammar, rule));
  const examples = await findExamples(grammar, ready);
  const failing = examples.flatMap(({ rule, mismatch }) => (mismatch ? rule : []));
  return { result, matches: examples.length - failing.length, suspects: reachableRules(grammar, failing) };
}

/**
 * `tied` have as good a claim as the lender. `others` lend the document other names, and have this one too: RFC 7808 says
 * that its times are RFC 3339's, but `date-time` in its iCalendar property is RFC 5545's. They are tried only for a mismatch.
 */
function rivalsOf(
  { name, user, span, origin }: Loan,
  { grammar, loans }: Resolved,
): Record<"tied" | "others", GrammarFile[]> {
  if (!origin || !span || user.source !== grammar.source || user.rules.has(name)) return { tied: [], others: [] };
  const tied = [...(origin.lenders.length > 1 ? origin.lenders : (origin.rivals ?? []))];
  const lenders = new Set(loans.flatMap((loan) => (loan.user === user ? (loan.origin?.lenders ?? []) : [])));
  const isRival = (file: GrammarFile): boolean =>
    ![...origin.lenders, ...tied].includes(file) &&
    definitionIn(file, name)?.name === name &&
    !agreeOn(name, origin.lenders[0]!, file);
  return { tied, others: [...lenders].filter(isRival) };
}

/** Each choice is the readings that compete for one place. */
function choicesFor(
  { name, user, span, origin }: Loan,
  { grammar, starts }: Resolved,
  rivalsIn: (rule: Rule | undefined) => readonly GrammarFile[],
): ReadingPatch[][] {
  if (!origin || !span) return [];
  const read = (rule: string, lender: GrammarFile, abnf: (prose: string) => string): ReadingPatch => {
    const prose = `<${name}, see ${spell(lender.id!)}>`;
    const message = `"${name}" is read as ${prose}${rule === name ? "" : ` in "${rule}"`}`;
    return readingIn(user, { name: rule, abnf: abnf(prose), reason: "more of the examples match so", message, span });
  };
  if (origin.lenders.length > 1)
    return [rivalsIn(undefined).map((lender) => read(name, lender, (prose) => `${name} = ${prose}`))];

  return reachableRules(grammar, starts)
    .filter(
      (rule) => rule.origin === "own" && rivalsIn(rule).length > 0 && withNameAs(rule.abnf, name, "") !== rule.abnf,
    )
    .map((rule) =>
      rivalsIn(rule).map((lender) => read(rule.name, lender, (prose) => withNameAs(rule.abnf, name, prose))),
    );
}

/** Leaves strings, prose and comments as they are. */
function withNameAs(abnf: string, name: string, replacement: string): string {
  return abnf.replace(/"[^"]*"|<[^>]*>|;.*|[A-Za-z][\w-]*/g, (token) =>
    token.toLowerCase() === name.toLowerCase() ? replacement : token,
  );
}
