/**
 * Tells which rule a text in a figure is meant for. A match alone says little, since many rules take nearly anything. So
 * the text must also
 *
 * - open with the rule's keyword, as `Prefer: wait=5` does for `"Prefer" ":" 1#preference`;
 * - or come after the rule's name, as in `Age: 60` for the rule `Age`;
 * - or be called an example, and have something that a start rule spells out;
 * - or be the value of a field whose name begins as a start rule's does.
 *
 * The first two are known without a match, and so can show a mismatch.
 */
import { compile } from "../../compiler/compile/compile.js";
import type { EncodingSettings } from "../../compiler/compile/encoding.js";
import { createParsers, type Parser } from "../../compiler/emit/in-memory.js";
import { mapChildren } from "../../compiler/terms/terms.js";
import type { Figure } from "../../documents/finding/figures.js";
import type { CharSet, Expr, Grammar, Rule } from "../../grammar/model.js";
import { isUsable, reachableRules } from "../../grammar/select.js";
import type { Excerpt } from "../../grammar/syntax/excerpt.js";
import type { Span } from "../../grammar/syntax/source.js";
import type { ParseError } from "../../runtime/error.js";
import { outcomeOf } from "../cases/outcome.js";
import { unlessTooHard } from "../effort.js";
import { findKeywords, type Keywords, type Spelled } from "./keywords.js";
import { beginningsIn, partsOf, type Statement, slice, spellingsOfLine, spellingsOfMessage } from "./layout.js";
import { hasPlaceholders, isOnlyWords } from "./placeholders.js";

export interface Example {
  readonly rule: Rule;
  readonly input: string;
  /** Where it is printed. */
  readonly span: Span;
  /** Set if the rule refuses it, with the place of the error in the document. */
  readonly mismatch?: { readonly error: ParseError; readonly span: Span } | undefined;
}

/** Some spellings of a text, and a rule to try them on. */
interface Attempt {
  readonly rule: Rule;
  readonly spellings: readonly Excerpt[];
  /** A text that gets this far is meant for the rule, whether it matches or not. */
  readonly telling: number;
}

/** A rule that takes one of these takes nearly anything. */
const PLAIN_TEXTS = ["Plain words and more of them", "Plain words, and more of them.\r\n"];

/** The endings by which a rule's name says that it is for a field or an attribute. */
const VALUE_ENDING = /[-_](?:(?:field|header|attr)-)?(?:value|val|v)$/i;
const FIELD_ENDING = /[-_](?:field|header|attr|attribute)$/i;

/** A mere letter or part of a word tells nothing, and a short word such as `sip` less than a long one. */
function tellingOffset(text: string, keywordLength: number, beyond: number): number {
  if (keywordLength === 1 || text[keywordLength] === "-") return Infinity;
  return keywordLength + Math.max(beyond, keywordLength > 3 ? 0 : 4);
}

/** In a transcript, one word may be a parameter, but more are the free text of a reply. */
const isPhrase = (text: string, speaker: string | undefined): boolean =>
  isOnlyWords(text.trim()) && (!speaker || /\S [a-z]/.test(text));

const firstWord = (name: string): string => name.toLowerCase().split("-")[0]!;

/** A rule whose name has a capital is for the one field of that name. */
const isKin = (field: string, { name }: Rule): boolean =>
  field.includes("-") &&
  firstWord(field) === firstWord(name) &&
  (/^[a-z]/.test(name) || name.toLowerCase().startsWith(field.toLowerCase()));

export class Recognizer {
  private readonly starts: readonly Rule[];
  private readonly rules: readonly Rule[];
  private readonly keywords: Keywords;
  private readonly parsers: ReadonlyMap<Rule, Parser>;
  /** The start rules whose match says something, and the one of them that most of the document is about, if any. */
  private readonly strict: readonly Rule[];
  private readonly main: Rule | undefined;

  constructor(grammar: Grammar, starts: readonly Rule[], { encoding }: EncodingSettings) {
    const ownFrom = (roots: readonly Rule[]): Rule[] =>
      reachableRules(grammar, roots).filter((rule) => rule.origin === "own" || starts.includes(rule));
    this.starts = starts;
    this.rules = ownFrom(starts);
    const open = withGapsOpen(grammar);
    this.keywords = findKeywords(open, this.rules);
    // The general engine has no tables to build, and these parsers see little text.
    const components = Object.fromEntries(this.rules.map(({ name }) => [name, "text"]));
    const settings = { encoding, rules: this.rules, components, engine: "general", with: ["prefix"] } as const;
    const parsers = createParsers(compile(open, settings));
    this.parsers = new Map(this.rules.map((rule, index) => [rule, parsers[index]!]));
    this.strict = starts.filter(
      (rule) => isUsable(grammar, rule) && !PLAIN_TEXTS.some((text) => this.matches(rule, text)),
    );
    this.main = this.strict.find((rule) => rule.origin === "own" && 2 * ownFrom([rule]).length > this.rules.length);
  }

  ofMessage(statements: readonly Statement[], figure: Figure): Example | undefined {
    const spellings = spellingsOfMessage(statements);
    const example = this.bestOf([
      ...this.byKeyword(spellings, 1),
      ...this.byMatch(
        spellings,
        (rule, spelled) => spelled === "word" || (figure.isCalledExample && this.isTelling(rule, spelled, figure)),
      ),
    ]);
    if (!example) return undefined;
    // A rule for one line fails at the second, or takes it for a fold.
    const isForOneLine = spellingsOfLine(statements[0]!.lines).some(({ text }) => this.matches(example.rule, text));
    const isInSecondLine = example.mismatch && example.mismatch.span.start <= statements[1]!.lines[0]!.offsets[0]!;
    return isInSecondLine || (example.mismatch && isForOneLine) ? undefined : example;
  }

  ofLine(statement: Statement, figure: Figure): Example | undefined {
    const { lines, speaker } = statement;
    if (!speaker && isOnlyWords(lines[0]!.text)) return undefined;
    const beginnings = beginningsIn(statement).map(({ at, name }) => ({
      name,
      spellings: spellingsOfLine([slice(lines[0]!, at), ...lines.slice(1)]),
    }));
    // A command and its reply often share their keyword, so in a transcript it takes more than that to tell.
    const meant = beginnings.flatMap(({ name, spellings }) =>
      name === undefined ? this.byKeyword(spellings, speaker ? 2 : 1) : this.byName(name, spellings),
    );
    const isCalled = figure.isCalledExample || speaker !== undefined;
    const matched = beginnings.flatMap(({ name, spellings }) =>
      this.byMatch(spellings, (rule, spelled) => {
        if (name !== undefined) return isKin(name, rule);
        return isCalled && this.isTelling(rule, spelled, figure);
      }),
    );
    return this.bestOf([...meant, ...matched]);
  }

  /** An extension's rule is often for a part of a line: a parameter, or an option of a command. */
  within({ lines, speaker }: Statement): Example[] {
    const line = spellingsOfLine(lines)[0]!;
    if (!speaker && isOnlyWords(line.text)) return [];
    const found: Example[] = [];
    let free = 0;
    for (const [start, limit] of partsOf(line.text)) {
      if (start < free) continue;
      const text = line.text.slice(start, limit);
      for (const { rule, length } of this.keywords.rulesOpening(text)) {
        const end = this.starts.includes(rule) ? this.endOfMatch(rule, text) : 0;
        // A mark that the rule can do without belongs to the line around it.
        if (/^\W/.test(text) && end > 0 && this.endOfMatch(rule, text.slice(1)) >= end - 1) continue;
        const isWhole = /^(?:$|[\s;,)\]>&])/.test(text.slice(end));
        if (end <= length || !isWhole || hasPlaceholders(text.slice(0, end)) || isPhrase(text.slice(0, end), speaker))
          continue;
        found.push(exampleOf(rule, slice(line, start, start + end)));
        free = start + end;
        break;
      }
    }
    return found;
  }

  /** `beyond` is how many characters after the keyword must match too. */
  private byKeyword(spellings: readonly Excerpt[], beyond: number): Attempt[] {
    const attempts = this.keywords.rulesOpening(spellings[0]!.text).map(({ rule, length }) => ({
      rule,
      spellings,
      telling: tellingOffset(spellings[0]!.text, length, beyond),
    }));
    return [true, false].flatMap((isStart) => attempts.filter(({ rule }) => this.starts.includes(rule) === isStart));
  }

  /** `Date: …` is for a rule `Date` or `date-value`, but not for every `date`. */
  private byName(name: string, spellings: readonly Excerpt[]): Attempt[] {
    const isNamed = (stem: string): boolean => stem.toLowerCase() === name.toLowerCase();
    const spellingTheName = this.keywords
      .rulesOpening(name)
      .flatMap(({ rule, length }) => (length === name.length ? rule : []));
    return this.rules.flatMap((rule) => {
      if (spellingTheName.includes(rule)) return [];
      const isTelling =
        rule.name.toLowerCase() !== name.toLowerCase() || name.includes("-") || this.starts.includes(rule);
      if ((rule.name === name && /^[A-Z]./.test(name)) || (isTelling && isNamed(rule.name.replace(VALUE_ENDING, ""))))
        return { rule, spellings, telling: 0 };
      // Such a rule may be for the whole line.
      return isTelling && isNamed(rule.name.replace(FIELD_ENDING, "")) ? { rule, spellings, telling: 1 } : [];
    });
  }

  private byMatch(spellings: readonly Excerpt[], isMeant: (rule: Rule, spelled: Spelled) => boolean): Attempt[] {
    return this.strict.map((rule) => ({
      rule,
      spellings: spellings.filter(({ text }) => isMeant(rule, this.keywords.spells(rule, text))),
      telling: Infinity,
    }));
  }

  /** Punctuation is enough only for the rule that the document is about, or that the figure's section is. */
  private isTelling(rule: Rule, spelled: Spelled, { title }: Figure): boolean {
    const isSubject =
      rule === this.main || title.toLowerCase().replaceAll(" ", "-").includes(`of-${rule.name.toLowerCase()}`);
    return spelled === "word" || (spelled === "punctuation" && isSubject);
  }

  /** The first that matches, or else of those that are meant for their rules, the one that gets furthest. */
  private bestOf(attempts: readonly Attempt[]): Example | undefined {
    for (const { rule, spellings } of attempts) {
      const match = spellings.find(({ text }) => text.trim() !== "" && this.matches(rule, text));
      if (match) return hasPlaceholders(match.text) ? undefined : exampleOf(rule, match);
    }
    const mismatches = attempts.flatMap(({ rule, spellings, telling }) =>
      (telling === Infinity ? [] : spellings).flatMap((spelling) => {
        const error = unlessTooHard(() => outcomeOf(this.parsers.get(rule)!, spelling.text))?.error;
        return error && error.offset >= telling && spelling.text.trim() !== "" ? exampleOf(rule, spelling, error) : [];
      }),
    );
    const [best] = mismatches.sort((a, b) => b.mismatch!.span.start - a.mismatch!.span.start);
    return best && !hasPlaceholders(best.input, best.mismatch!.error.offset) ? best : undefined;
  }

  private endOfMatch(rule: Rule, text: string): number {
    return unlessTooHard(() => this.parsers.get(rule)!.parsePrefix(text))?.end ?? 0;
  }

  private matches(rule: Rule, text: string): boolean {
    return unlessTooHard(() => this.parsers.get(rule)!.is(text)) ?? false;
  }
}

const WITHIN_A_LINE: CharSet = [
  [0x09, 0x09],
  [0x20, 0xff],
];

/** A gap is taken to match any text on one line, so that examples are found before it is filled. */
function withGapsOpen(grammar: Grammar): Grammar {
  const open = (expr: Expr): Expr => {
    if (expr.kind !== "choice" || expr.items.length > 0) return mapChildren(expr, open) as Expr;
    const { span } = expr;
    return { kind: "repeat", min: 0, max: Infinity, item: { kind: "literal", chars: [WITHIN_A_LINE], span }, span };
  };
  const rules = grammar.rules.map((rule) =>
    rule.problems.length > 0 ? { ...rule, body: open(rule.body), problems: [] } : rule,
  );
  return { ...grammar, rules };
}

function exampleOf(rule: Rule, { source, text, offsets }: Excerpt, error?: ParseError): Example {
  const mismatch = error && { error, span: { source, start: offsets[error.offset]!, end: offsets[error.offset]! + 1 } };
  return { rule, input: text, span: { source, start: offsets[0]!, end: offsets[text.length]! }, mismatch };
}
