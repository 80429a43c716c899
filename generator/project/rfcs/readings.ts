/**
 * What a careful reader makes of a gap that has only one likely meaning. RFC 3261 takes `telephone-subscriber` from
 * RFC 2806, where it has a gap, and RFC 3966 replaces that RFC and has the rule whole. So the reading is
 *
 *     telephone-subscriber = <telephone-subscriber, see RFC 3966>
 *
 * Each is saved as a patch to the one document that uses the name. There the user can see it and change it, and the
 * loader never has to guess.
 */
import { distance } from "fastest-levenshtein";
import { leadsFor } from "../../documents/citations/citations.js";
import { readMasthead } from "../../documents/citations/masthead.js";
import { definitionIn } from "../../documents/citations/origin.js";
import { nameOfReading } from "../../documents/definitions/errata.js";
import type { GrammarFile } from "../../documents/definitions/file.js";
import { spell } from "../../documents/definitions/prose.js";
import { namesIn } from "../../documents/definitions/sections.js";
import { characterNamed } from "../../grammar/characters-prose.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { isUsable } from "../../grammar/select.js";
import type { Diagnostic } from "../../grammar/syntax/diagnostic.js";
import { printable } from "../../grammar/syntax/report.js";
import { type Source, type Span, textAt } from "../../grammar/syntax/source.js";
import { render } from "../render.js";
import type { Gap } from "./gaps.js";
import type { Loan } from "./imports.js";
import type { Shelf } from "./shelf.js";

export interface ReadingPatch {
  readonly name: string;
  /** The document that it is read in, such as "RFC3261", if that has an identity. */
  readonly rfc: string | undefined;
  readonly patch: Source;
  /** Nothing for a reading that opens a gap, which is told as such. */
  readonly remark: Diagnostic | undefined;
}

interface Meaning {
  readonly body: string;
  readonly reason: string;
}

interface Resolved {
  readonly grammar: Grammar;
  readonly loans: readonly Loan[];
  readonly gaps: readonly Gap[];
}

/** Those that keep to the cited documents come first, and then those nearest to the gap. */
export async function* readingsOf({ grammar, loans, gaps }: Resolved, shelf: Shelf): AsyncIterable<ReadingPatch> {
  const open = loans.filter(({ user, name, span }) => span && !user.rules.has(name));
  for (const loan of open) {
    if (loan.origin || !gaps.some(({ problem }) => isAbout(problem, loan))) continue;
    const meaning = asCharacters(loan) ?? asMisspelling(loan, grammar) ?? (await fromPredecessor(loan, shelf));
    if (meaning) yield readingOf(loan, meaning);
  }
  for (const loan of open.toReversed()) {
    const [lender, ...rivals] = loan.origin?.lenders ?? [];
    if (!lender || rivals.length > 0 || isExtended(lender, grammar)) continue;
    const meaning = !isWhole(grammar, loan.name, lender.id!) && (await fromSuccessor(loan, lender, shelf));
    if (meaning) yield readingOf(loan, meaning);
  }
}

const isAbout = ({ span }: Diagnostic, loan: Loan): boolean =>
  span?.source === loan.span!.source && textAt(span).includes(loan.name);

/** Whether that document's rule reaches no gap. */
function isWhole(grammar: Grammar, name: string, rfc: string | undefined): boolean {
  const rule = ruleIn(grammar, name, rfc);
  return rule !== undefined && isUsable(grammar, rule);
}

const ruleIn = ({ rules }: Grammar, name: string, rfc: string | undefined): Rule | undefined =>
  rules.find((rule) => rule.documents[0] === rfc && rule.name === name) ??
  rules.find((rule) => rule.documents[0] === rfc && rule.name.toLowerCase() === name.toLowerCase());

/** Whether a reading has done what it was meant to: the name now leads to no gap. */
export function hasWorked({ name, rfc }: ReadingPatch, { grammar, loans }: Resolved): boolean {
  const lender = loans.find((loan) => loan.user.id === rfc && loan.name === name)?.origin?.lenders[0];
  return isWhole(grammar, name, lender?.id ?? rfc);
}

function readingOf({ name, user, span }: Loan, { body, reason }: Meaning): ReadingPatch {
  const message = `"${name}" is read as ${body}`;
  return readingIn(user, { name, abnf: `${name} = ${body}`, reason, message, span: span! });
}

interface Wording {
  readonly name: string;
  readonly abnf: string;
  readonly reason: string;
  readonly message: string | undefined;
  readonly span: Span;
}

export function readingIn(file: GrammarFile, { name, abnf, reason, message, span }: Wording): ReadingPatch {
  const path = `abnf/${nameOfReading(file, name)}`;
  const rfc = file.id;
  return {
    name,
    rfc,
    patch: {
      name: path,
      text: render("reading", { document: rfc ? spell(rfc) : printable(file.source.name), name, abnf, reason }),
    },
    remark:
      message === undefined
        ? undefined
        : {
            severity: "warning",
            code: "reading",
            message: `${message}: ${reason}`,
            span,
            hint: `if that is wrong, change ${path}`,
          },
  };
}

/** `TAB` and `DOT` need no definition, and nor does the first word of `<any character except CR>`. */
function asCharacters({ name, user }: Loan): Meaning | undefined {
  if (name === "character") return { body: "%x00-10FFFF", reason: "the text sets no bounds to what a character is" };
  const code = characterNamed(name);
  if (code === undefined || leadsFor(user, name)[0]?.evidence === "named") return undefined;
  const body = `%x${code.toString(16).toUpperCase().padStart(2, "0")}`;
  return { body, reason: "no rule has that name, but a character has" };
}

/** Shorter names are too often one letter apart by design. */
const SHORTEST_MISSPELLING = 8;

/** A name that is written only once, and is a hyphen or one letter from just one rule's. */
function asMisspelling({ name, user }: Loan, grammar: Grammar): Meaning | undefined {
  const key = name.toLowerCase();
  const uses = user.source.text.match(new RegExp(String.raw`(?<![\w-])${name}(?![\w-])`, "g"));
  if (key.length < SHORTEST_MISSPELLING || uses?.length !== 1) return undefined;
  const letters = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const near = [
    ...grammar.rules.map((rule) => rule.name).filter((other) => letters(other) === letters(key)),
    ...[...user.rules].flatMap(([other, { base }]) => (base && isSlipOfLetter(key, other) ? base.name : [])),
  ];
  const [meant, ...others] = new Set(near);
  if (!meant || others.length > 0 || meant.toLowerCase() === key) return undefined;
  const base = user.rules.get(meant)?.base;
  if (base && namesIn(base).includes(name)) return undefined;
  return { body: meant, reason: "it is written only once, and no rule has that name" };
}

/** Not `ip4-address` for `ip6-address`, `x-parameter` for `y-parameter`, nor a list for its item. */
function isSlipOfLetter(written: string, meant: string): boolean {
  const outline = (name: string): string => name.replace(/[a-z]{3,}/g, "*");
  const isPlural = `${written}s` === meant || `${meant}s` === written;
  return distance(written, meant) === 1 && outline(written) === outline(meant) && !isPlural;
}

/** The citation was brought up to date, but the new edition has dropped the name. */
async function fromPredecessor({ name, user }: Loan, shelf: Shelf): Promise<Meaning | undefined> {
  const [lead] = leadsFor(user, name);
  if (!lead || !["named", "beside", "above", "grammar"].includes(lead.evidence)) return undefined;
  const meanings: Meaning[] = [];
  for (const cited of await shelf.getAll(lead.documents)) {
    for (const earlier of await shelf.getAll(readMasthead(cited.source).obsoletes)) {
      if (definitionIn(earlier, name)?.name !== name) continue;
      meanings.push(takenFrom(earlier, name, `${spell(cited.id!)} is cited and lacks it, but obsoletes that RFC`));
    }
  }
  return meanings.length === 1 ? meanings[0] : undefined;
}

async function fromSuccessor({ name }: Loan, lender: GrammarFile, shelf: Shelf): Promise<Meaning | undefined> {
  const [successor, ...others] = (await shelf.successorsOf(lender.id!)).filter((file) => definitionIn(file, name));
  if (!successor || others.length > 0) return undefined;
  return takenFrom(successor, name, `it reaches a gap in ${spell(lender.id!)}, which that RFC obsoletes`);
}

const takenFrom = ({ id }: GrammarFile, name: string, reason: string): Meaning => ({
  body: `<${name}, see ${spell(id!)}>`,
  reason,
});

/** An extension is written for one edition of a protocol, and would be wrong on another. */
const isExtended = ({ id }: GrammarFile, { rules }: Grammar): boolean =>
  rules.some(({ documents }) => documents[0] === id && documents.some((other) => other !== id));
