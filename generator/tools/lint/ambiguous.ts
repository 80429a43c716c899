import { BUDGETS } from "../../compiler/automata/budgets.js";
import { inlineNfa, type Nfa } from "../../compiler/automata/inline.js";
import { attempt, Unsuited } from "../../compiler/automata/nfa.js";
import { type Encoding, findEncodings } from "../../compiler/compile/encoding.js";
import { measureInOrder } from "../../compiler/order/order.js";
import { inferShapes } from "../../compiler/shape/infer.js";
import { CLOSE, type Field } from "../../compiler/shape/model.js";
import { findTraits } from "../../compiler/shape/traits.js";
import type { Measures } from "../../compiler/terms/measure.js";
import {
  isRestOfRun,
  mapChildren,
  type Production,
  reference,
  sequence,
  type Term,
} from "../../compiler/terms/terms.js";
import { charsOf } from "../../grammar/charset.js";
import { hasCount } from "../../grammar/counts.js";
import { findShortest } from "../sample/shortest.js";
import { shortestMatch } from "../sample/write.js";
import { stringOfValues } from "../utf8.js";
import type { Finding, LintContext } from "./lint.js";
import { findTwoReadings, type TagsPassed } from "./two-readings.js";

/** A repeat keeps at most this many optional turns. */
const SPARE_TURNS = 4;

/** The search goes on for this many inputs after the first, in case a longer one does more harm. */
const MOST_WEIGHED = 20;

/** What taking the wrong reading does to a result, the worst first. */
const HINTS = {
  loses: "one reading has fewer fields; the earlier alternative wins, and a repeat takes all that it can",
  moves: "text moves between fields; the earlier alternative wins, and a repeat takes all that it can",
  renames: "the earlier alternative wins, and a repeat takes all that it can",
};

type Harm = keyof typeof HINTS;

const rankOf = ({ harm }: { harm: Harm }): number => Object.keys(HINTS).indexOf(harm);

interface Value {
  readonly field: Field;
  readonly text: string;
}

interface Ambiguity {
  readonly input: string;
  readonly readings: readonly (readonly Value[])[];
  readonly harm: Harm;
}

function shorten(term: Term): Term {
  return term.kind === "repeat" && term.max < Infinity
    ? { ...term, max: Math.min(term.max, term.min + SPARE_TURNS) }
    : term;
}

/** Each rule is blamed only for its own fields, so that one cause gives one finding. The most harmful come first. */
export function ambiguous(context: LintContext): Finding[] {
  const { results, productions, captures } = inferShapes(context.grammar, context.rules);
  const fields: (Field | undefined)[] = [...new Set(captures.map(({ field }) => field))];
  const tags = new Map(fields.map((field, tag) => [field, tag]));
  const encodings = findEncodings(context.grammar, context.grammar.rules, {});

  const ownFields = (term: Term): Term => {
    // A run takes all that it can, so where it ends is never in doubt. Its characters may as well be items each.
    if (isRestOfRun(term)) return sequence([]);
    const [open, inner] = term.kind === "sequence" ? term.items : [];
    if (open?.kind === "tag" && !captures[open.tag]!.field) return ownFields(inner!);
    if (term.kind === "tag") return { kind: "tag", tag: tags.get(captures[term.tag]!.field)! };
    return term.kind === "reference"
      ? reference(productions[term.rule]!.rule.id)
      : mapChildren(shorten(term), ownFields);
  };
  const subjects = results
    .filter(({ rule, shape }) => shape.kind === "object" && shape.rule === rule && !hasCount(rule.body))
    .map(({ rule, production }) => ({ rule, body: ownFields(productions[production]!.body) }));
  const levels = approximate(context);
  const [richer, plainer] = [measureInOrder(levels.richer, subjects), measureInOrder(levels.plainer, subjects)];

  const ambiguities = subjects.flatMap(({ rule }, index) => {
    const build = (measures: Measures): Nfa | Unsuited => {
      const { body } = measures.productions[context.grammar.rules.length + index]!;
      return attempt(() => inlineNfa(measures, body, BUDGETS.part.nodes));
    };
    const first = build(richer);
    const nfa = first instanceof Unsuited ? build(plainer) : first;
    const found = nfa instanceof Unsuited ? undefined : worstAmbiguity(nfa, fields, encodings.get(rule)!);
    return found ? { rule, ...found } : [];
  });

  return ambiguities
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map(({ rule, input, readings, harm }) => ({
      message: `rule "${rule.name}" is ambiguous: ${JSON.stringify(input)} reads as ${readings.map(describe).join(" or as ")}`,
      span: rule.span,
      hint: HINTS[harm],
    }));
}

function worstAmbiguity(nfa: Nfa, fields: readonly (Field | undefined)[], encoding: Encoding): Ambiguity | undefined {
  let worst: Ambiguity | undefined;
  let weighed = 0;
  for (const { input: values, readings: tags } of findTwoReadings(nfa)) {
    const input = stringOfValues(values, encoding);
    if (input === undefined) continue;
    const readings = tags.map((reading) =>
      valuesOf(reading, [...values], fields).map(({ field, text }) => ({
        field,
        text: stringOfValues(text, encoding) ?? text,
      })),
    );
    const harm = harmOf(readings[0]!, readings[1]!);
    if (harm && (!worst || rankOf({ harm }) < rankOf(worst))) worst = { input, readings, harm };
    if (worst?.harm === "loses" || (worst && ++weighed > MOST_WEIGHED)) break;
  }
  return worst;
}

/** Undefined if the readings differ only in where a blank goes. */
function harmOf(one: readonly Value[], other: readonly Value[]): Harm | undefined {
  const withoutBlanks = (values: readonly Value[]): string =>
    describe(values.map(({ field, text }) => ({ field, text: text.replace(/[ \t]/g, "") })));
  if (withoutBlanks(one) === withoutBlanks(other)) return undefined;
  if (one.length !== other.length) return "loses";
  return one.some(({ text }, at) => text !== other[at]!.text) ? "moves" : "renames";
}

/**
 * Regular grammars whose every parse is a real one. Blanks are kept to their shortest, since it hardly matters which
 * field gets them. So is recursion: below its first level in `richer`, and at once in `plainer`. So is a rule with a count.
 */
function approximate({ grammar, measures }: LintContext): Record<"richer" | "plainer", Production[]> {
  const shortest = findShortest(grammar);
  const { spelling } = findTraits(grammar);
  const fixed = grammar.rules.map((rule): Term | undefined => {
    if (!measures.cycleOf(rule.id) && !hasCount(rule.body) && spelling(rule.body) === undefined) return undefined;
    const text = shortestMatch(shortest, rule);
    if (text === undefined) return { kind: "choice", items: [] };
    return { kind: "literal", chars: Array.from(text, charsOf) };
  });
  const cut = (term: Term, inCycle: boolean): Term =>
    term.kind === "reference"
      ? (inCycle && fixed[term.rule]) || term
      : mapChildren(shorten(term), (child) => cut(child, inCycle));
  const level = (opensRecursion: boolean): Production[] =>
    grammar.rules.map((rule) => {
      const opens = opensRecursion && measures.cycleOf(rule.id) !== undefined && !hasCount(rule.body);
      return { rule, body: opens ? cut(rule.body, true) : (fixed[rule.id] ?? cut(rule.body, false)) };
    });
  return { richer: level(true), plainer: level(false) };
}

function valuesOf(reading: TagsPassed, chars: readonly string[], fields: readonly (Field | undefined)[]): Value[] {
  const spans: { field: Field; start: number; end: number }[] = [];
  const open: (typeof spans)[number][] = [];
  for (const [at, tags] of reading.entries()) {
    for (const tag of tags) {
      if (tag === CLOSE) open.pop()!.end = at;
      else {
        spans.push({ field: fields[tag]!, start: at, end: chars.length });
        open.push(spans.at(-1)!);
      }
    }
  }
  return spans.map(({ field, start, end }) => ({ field, text: chars.slice(start, end).join("") }));
}

/** As in `{ scheme: "a", path: "" }`. */
function describe(values: readonly Value[]): string {
  const members = values.map(({ field, text }) => `${field.key}: ${JSON.stringify(text)}`);
  return members.length ? `{ ${members.join(", ")} }` : "{}";
}
