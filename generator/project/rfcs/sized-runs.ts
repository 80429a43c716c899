/**
 * Finds where a rule gives a size and then a run of octets, and says only in words that the one counts the other:
 *
 *     literal = "{" number "}" CRLF *CHAR8   ; Number represents the number of CHAR8s
 *     chunk   = chunk-size CRLF chunk-data CRLF
 *
 * As printed, such a run goes on into whatever follows it.
 */

import { type Measures, measure } from "../../compiler/terms/measure.js";
import { children, plainProductions, type Term } from "../../compiler/terms/terms.js";
import { has } from "../../grammar/charset.js";
import { radixOf } from "../../grammar/counts.js";
import type { CharSet, Expr, Grammar, Rule } from "../../grammar/model.js";
import type { Span } from "../../grammar/syntax/source.js";

export interface Run {
  /** The character that is repeated. Nothing where the run has a structure of its own, which a count cannot keep. */
  readonly item: Expr | undefined;
  readonly values: CharSet | undefined;
  readonly min: number;
  readonly max: number;
  /** The rule that stands for the run, if it has one. */
  readonly rule?: Rule;
}

export interface SizedRun extends Run {
  readonly span: Span;
  readonly size: Rule;
  /** What says that the size counts the run. Nothing if it only looks so. */
  readonly evidence: "a comment" | "the name" | undefined;
}

/** The rules that one kind of sign points to as a run's size. A sign that is no evidence only raises a doubt. */
type Sign = readonly [sizes: readonly Rule[], evidence?: SizedRun["evidence"]];

const SIZE_WORD = /^(?:len|length|size|octets|bytes)$/;
/** Words that leave a size's name open to any run: `payload-length`, `octet-count`. */
const PLAIN_WORD = /^(?:data|payload|content|body|value|msg|message|octet|byte|count)$/;
/** A number that is named for nothing else, as a `port` or a `code` is. */
const PLAIN_NUMBER = /^(?:nz-?)?(?:number|num|decimal|digits|integer|int|count|n)\d*$/i;

const UNITS = String.raw`(?:octet|byte|char8|character)s?\b`;
const SAYS_COUNT = new RegExp(
  String.raw`\b(?:(?:number|count) of|how many|(?:length|size)\b[^.]*\bin) (?:the )?${UNITS}`,
  "i",
);
const SAYS_OCTETS = /\b(?:octet|byte)s?\b/i;
const SAYS_LIMIT = /\b(?:max|maximum|minimum|limit\w*|at (?:most|least)|any number)\b/i;

const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]+(?![a-z])|[A-Za-z][a-z]*/g) ?? []).map((word) => word.toLowerCase());

const isNamedAsSize = ({ name }: Rule): boolean =>
  wordsOf(name).some((word) => SIZE_WORD.test(word)) || /(?:octet|byte)-?count/i.test(name);

/** What a size's name says it is the size of. */
const qualifiersOf = ({ name }: Rule): string[] => wordsOf(name).filter((word) => !SIZE_WORD.test(word));

const saysCount = (text: string): boolean => SAYS_COUNT.test(text) && !SAYS_LIMIT.test(text);

/** IMAP's `CHAR8` lacks only NUL. */
const isAnyOctet = (values: CharSet | undefined): boolean =>
  values?.some(([first, last]) => first <= 1 && last >= 0xff) ?? false;

function commentsOf({ abnf, comment }: Rule): string {
  const beside = Array.from(abnf.matchAll(/"[^"\n]*"|<[^>]*>|;+(.*)/g), ([, text]) => text ?? "");
  return [comment, ...beside].join(" ").replace(/\s+/g, " ");
}

const mentions = (text: string, { name }: Rule, sequel = ""): boolean =>
  new RegExp(String.raw`(?<![\w-])${name}(?![\w-])${sequel}`, "i").test(text);

export class SizedRunFinder {
  readonly measures: Measures;
  private readonly rules: readonly Rule[];
  /** Whether a run of any octets can end it. */
  private readonly endsOpen: (term: Term) => boolean;
  /** A rule named as a size that every match of it holds. */
  private readonly sizeWithin: (term: Term) => Rule | undefined;

  constructor(grammar: Grammar) {
    this.rules = grammar.rules;
    this.measures = measure(plainProductions(grammar));
    this.endsOpen = this.measures.define<boolean>(false, (term, of) => {
      if (term.kind === "repeat" && term.max === Infinity && isAnyOctet(this.measures.oneOf(term.item))) return true;
      return (term.kind === "sequence" ? term.items.slice(-1) : children(term)).some(of);
    });
    this.sizeWithin = this.measures.define<Rule | undefined>(undefined, (term, of) => {
      const sizes = children(term).map((child) => this.sizeNamedBy(child) ?? of(child));
      if (term.kind === "sequence") return sizes.findLast((size) => size !== undefined);
      return term.kind === "choice" && !sizes.includes(undefined) ? sizes[0] : undefined;
    });
  }

  /** `earlier` has the elements that are sure to come before `expr` in the holder's body. */
  find(holder: Rule, expr: Expr, earlier: readonly Expr[] = []): SizedRun[] {
    const sized = this.asSized(holder, expr, earlier);
    if (sized) return [sized];
    if (expr.kind !== "sequence")
      return (children(expr) as Expr[]).flatMap((child) => this.find(holder, child, earlier));
    const inner = [...earlier];
    return expr.items.flatMap((item) => {
      const found = this.find(holder, item, inner);
      // A size counts one run.
      if (found.length > 0) inner.length = 0;
      else inner.push(item);
      return found;
    });
  }

  isNumber({ body }: Rule): boolean {
    return this.measures.shortest(body) < Infinity && radixOf(body, (id) => this.rules[id]!.body) !== undefined;
  }

  canBeZero(expr: Expr): boolean {
    if (expr.kind === "literal") return expr.chars.every((values) => has(values, 0x30));
    if (expr.kind === "reference")
      return this.measures.cycleOf(expr.rule) !== undefined || this.canBeZero(this.rules[expr.rule]!.body);
    if (expr.kind === "repeat") return expr.min === 0 || this.canBeZero(expr.item);
    const canBeZero = (item: Expr): boolean => this.canBeZero(item);
    return expr.kind === "choice" ? expr.items.some(canBeZero) : expr.items.every(canBeZero);
  }

  private asSized(holder: Rule, expr: Expr, earlier: readonly Expr[]): SizedRun | undefined {
    const run = earlier.some(({ kind }) => kind === "reference") ? this.runOf(expr) : undefined;
    const [sizes = [], evidence] =
      (run && this.signsOf(holder, run, earlier).find(([found]) => found.length > 0)) ?? [];
    const size = sizes.at(-1);
    if (!run || !size) return undefined;
    const isSure = new Set(sizes).size === 1 && this.isNumber(size);
    return { ...run, span: expr.span, size, evidence: isSure ? evidence : undefined };
  }

  /** The strongest first. */
  private signsOf(holder: Rule, run: Run, earlier: readonly Expr[]): Sign[] {
    const numbers = earlier
      .flatMap((element) => (element.kind === "reference" ? this.rules[element.rule]! : []))
      .filter((rule) => isNamedAsSize(rule) || (this.isNumber(rule) && !this.measures.oneOf(rule.body)));
    const sizes = numbers.filter(isNamedAsSize);
    const said = [holder, run.rule ?? []].flat().map(commentsOf).join(". ");
    const cited = numbers.filter(
      (size) =>
        mentions(said, size, `>? ${UNITS}`) ||
        (saysCount(said) && mentions(said, size)) ||
        (run.rule && this.isRepeatedBy(size, run.rule)),
    );
    const runWords = wordsOf(run.rule?.name ?? "");

    if (!isAnyOctet(run.values)) {
      // `MSG-LEN SP SYSLOG-MSG`, where the message ends in any octets.
      const isOpen = run.rule !== undefined && this.endsOpen(run.rule.body);
      return [
        [cited, run.item || SAYS_OCTETS.test(said) ? "a comment" : undefined],
        [sizes.filter((size) => isOpen && qualifiersOf(size).some((word) => runWords.includes(word))), "the name"],
      ];
    }
    const fits = (word: string): boolean =>
      [...wordsOf(holder.name), ...runWords].includes(word) || PLAIN_WORD.test(word);
    // Quotation marks end a run without any count.
    const isQuoted = this.measures.oneOf(earlier.at(-1)!)?.every(([first, last]) => first === 0x22 && last === 0x22);
    return [
      [cited, "a comment"],
      [sizes.filter((size) => qualifiersOf(size).every(fits)), "the name"],
      [numbers.filter((size) => saysCount(said) || saysCount(commentsOf(size))), "a comment"],
      [numbers.filter((size) => isNamedAsSize(size) || (PLAIN_NUMBER.test(size.name) && !isQuoted))],
      [earlier.flatMap((element) => this.sizeWithin(element) ?? [])],
    ];
  }

  private runOf(expr: Expr): Run | undefined {
    if (expr.kind === "reference") {
      const rule = this.rules[expr.rule]!;
      if (this.isNumber(rule) || this.measures.cycleOf(rule.id)) return undefined;
      const [size, item] = rule.body.kind === "sequence" ? rule.body.items : [];
      if (item && size?.kind === "reference" && this.isRepeatedBy(this.rules[size.rule]!, rule)) {
        // A size of zero is that of the last chunk, which has a rule of its own.
        return { item, values: this.measures.oneOf(item), min: 1, max: Infinity, rule };
      }
      const open = this.endsOpen(expr) ? { item: undefined, values: undefined, min: 0, max: Infinity } : undefined;
      const run = this.runOf(rule.body) ?? open;
      return run && { ...run, rule };
    }
    if (expr.kind !== "repeat" || expr.times !== undefined || expr.min === expr.max) return undefined;
    if (expr.max === 1) {
      const run = this.runOf(expr.item);
      return run && run.min <= 1 ? { ...run, min: 0 } : undefined;
    }
    const values = this.measures.oneOf(expr.item);
    const isDigits = radixOf(expr, (id) => this.rules[id]!.body) !== undefined;
    return isDigits ? undefined : { item: values && expr.item, values, min: expr.min, max: expr.max };
  }

  /** RFC 2616 writes a count as `chunk-data = chunk-size(OCTET)`, which in ABNF is the size again and one octet. */
  private isRepeatedBy(size: Rule, { abnf }: Rule): boolean {
    return /^[^=]*=\s*([\w-]+)\([\w-]+\)\s*(?:;|$)/.exec(abnf)?.[1] === size.name && this.isNumber(size);
  }

  private sizeNamedBy(term: Term): Rule | undefined {
    const rule = term.kind === "reference" ? this.rules[term.rule] : undefined;
    return rule && isNamedAsSize(rule) ? rule : undefined;
  }
}
