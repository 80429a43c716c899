/**
 * Where citations offer two rules for one name, the document's examples choose. RFC 7293 cites both RFC 3339 and RFC 5322
 * for `date-time`, and means the one in its parameter and the other in its header field. So each rule that uses the name
 * is tried with each candidate, and a candidate is taken if more examples match with it than with any other.
 */
import { findExamples } from "../../analysis/examples/examples.js";
import type { GrammarFile } from "../../grammar/file.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { spell } from "../../grammar/prose.js";
import { isUsable, reachableRules } from "../../grammar/select.js";
import type { Loan } from "./imports.js";
import { type Reading, readingIn } from "./readings.js";

interface Resolved {
  readonly grammar: Grammar;
  readonly starts: readonly Rule[];
  readonly loans: readonly Loan[];
  readonly readings: readonly Reading[];
}

/** Each choice loads the grammar again and reads the examples again, and few documents have more than two or three. */
const MOST_CHOICES = 8;

/** `settled` has the names of the patches that the module already has. */
export async function chooseByExamples<Result extends Resolved>(
  first: Result,
  resolveWith: (readings: readonly Reading[]) => Promise<Result>,
  settled: ReadonlySet<string>,
): Promise<Result> {
  const choices = first.loans
    .flatMap((loan) => choicesFor(loan, first))
    .filter(([one]) => !settled.has(one!.patch.name))
    .slice(0, MOST_CHOICES);
  if (choices.length === 0) return first;
  let best = await scored(first);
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

async function scored<Result extends Resolved>(result: Result): Promise<{ result: Result; matches: number }> {
  const { grammar, starts } = result;
  const ready = starts.filter((rule) => isUsable(grammar, rule));
  return { result, matches: (await findExamples(grammar, ready)).filter(({ mismatch }) => !mismatch).length };
}

/** Each choice is the readings that compete for one place. */
function choicesFor({ name, user, span, origin }: Loan, { grammar, starts }: Resolved): Reading[][] {
  if (!origin || !span || user.source !== grammar.source || user.rules.has(name)) return [];
  const read = (rule: string, lender: GrammarFile, abnf: (prose: string) => string): Reading => {
    const prose = `<${name}, see ${spell(lender.id!)}>`;
    const message = `"${name}" is read as ${prose}${rule === name ? "" : ` in "${rule}"`}`;
    return readingIn(user, { name: rule, abnf: abnf(prose), reason: "more of the examples match so", message, span });
  };
  if (origin.lenders.length > 1)
    return [origin.lenders.map((lender) => read(name, lender, (prose) => `${name} = ${prose}`))];

  const { rivals = [] } = origin;
  const own = rivals.length > 0 ? reachableRules(grammar, starts).filter((rule) => rule.origin === "own") : [];
  return own
    .filter(({ abnf }) => withNameAs(abnf, name, "") !== abnf)
    .map((rule) => rivals.map((lender) => read(rule.name, lender, (prose) => withNameAs(rule.abnf, name, prose))));
}

/** Leaves strings, prose and comments as they are. */
function withNameAs(abnf: string, name: string, replacement: string): string {
  return abnf.replace(/"[^"]*"|<[^>]*>|;.*|[A-Za-z][\w-]*/g, (token) =>
    token.toLowerCase() === name.toLowerCase() ? replacement : token,
  );
}
