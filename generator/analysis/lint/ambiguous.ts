import { BUDGETS } from "../../automata/budgets.js";
import { inlineNfa, type Nfa } from "../../automata/inline.js";
import { attempt, Unsuited } from "../../automata/nfa.js";
import { inferShapes } from "../../shape/infer.js";
import { CLOSE, type Field } from "../../shape/model.js";
import { findTraits } from "../../shape/traits.js";
import { type Measures, measure } from "../../terms/measure.js";
import { mapChildren, reference, type Term } from "../../terms/terms.js";
import { findShortest } from "../sample/shortest.js";
import { shortestMatch } from "../sample/write.js";
import type { Finding, LintContext } from "./lint.js";
import { findTwoReadings, type Reading } from "./two-readings.js";

/** A repeat keeps at most this many optional turns. */
const SPARE_TURNS = 4;

function shorten(term: Term): Term {
  return term.kind === "repeat" && term.max < Infinity
    ? { ...term, max: Math.min(term.max, term.min + SPARE_TURNS) }
    : term;
}

/** Each rule is blamed only for its own fields, so that one cause gives one finding. */
export function ambiguous(context: LintContext): Finding[] {
  const { results, productions, captures } = inferShapes(context.grammar, context.rules);
  const fields: (Field | undefined)[] = [...new Set(captures.map(({ field }) => field))];
  const tags = new Map(fields.map((field, tag) => [field, tag]));
  const { richer, plainer } = approximate(context);

  return results.flatMap(({ rule, shape, production }) => {
    if (shape.kind !== "object") return [];

    const ownFields = (term: Term): Term => {
      const [open, inner] = term.kind === "sequence" ? term.items : [];
      if (open?.kind === "tag" && !captures[open.tag]!.field) return ownFields(inner!);
      if (term.kind === "tag") return { kind: "tag", tag: tags.get(captures[term.tag]!.field)! };
      return term.kind === "reference"
        ? reference(productions[term.rule]!.rule.id)
        : mapChildren(shorten(term), ownFields);
    };
    const body = ownFields(productions[production]!.body);
    const build = (measures: Measures): Nfa | Unsuited => attempt(() => inlineNfa(measures, body, BUDGETS.token.nodes));
    const first = build(richer);
    const nfa = first instanceof Unsuited ? build(plainer) : first;
    const found = nfa instanceof Unsuited ? undefined : findTwoReadings(nfa);
    if (!found) return [];
    const [one, other] = found.readings.map((reading) => describe(reading, [...found.input], fields));
    if (one === other) return [];
    return {
      message: `rule "${rule.name}" is ambiguous: ${JSON.stringify(found.input)} reads as ${one} or as ${other}`,
      span: rule.span,
      hint: "the earlier alternative wins, and a repeat takes all that it can",
    };
  });
}

/**
 * Regular grammars whose every parse is a real one. Blanks are kept to their shortest, since it hardly matters which
 * field gets them. So is recursion: below its first level in `richer`, and at once in `plainer`.
 */
function approximate({ grammar, measures }: LintContext): { richer: Measures; plainer: Measures } {
  const shortest = findShortest(grammar);
  const { spelling } = findTraits(grammar);
  const fixed = grammar.rules.map((rule): Term | undefined => {
    if (!measures.cycleOf(rule.id) && spelling(rule.body) === undefined) return undefined;
    const text = shortestMatch(shortest, rule);
    if (text === undefined) return { kind: "choice", items: [] };
    return { kind: "literal", chars: Array.from(text, (char) => [[char.codePointAt(0)!, char.codePointAt(0)!]]) };
  });
  const cut = (term: Term, inCycle: boolean): Term =>
    term.kind === "reference"
      ? (inCycle && fixed[term.rule]) || term
      : mapChildren(shorten(term), (child) => cut(child, inCycle));
  const level = (opensRecursion: boolean): Measures =>
    measure(
      grammar.rules.map((rule) => {
        const opens = opensRecursion && measures.cycleOf(rule.id) !== undefined;
        return { rule, body: opens ? cut(rule.body, true) : (fixed[rule.id] ?? cut(rule.body, false)) };
      }),
    );
  return { richer: level(true), plainer: level(false) };
}

/** The fields of a reading with their text, as in `{ scheme: "a", path: "" }`. */
function describe(reading: Reading, chars: readonly string[], fields: readonly (Field | undefined)[]): string {
  const values: { key: string; start: number; end: number }[] = [];
  const open: (typeof values)[number][] = [];
  for (const [at, tags] of reading.entries()) {
    for (const tag of tags) {
      if (tag === CLOSE) open.pop()!.end = at;
      else {
        values.push({ key: fields[tag]!.key, start: at, end: chars.length });
        open.push(values.at(-1)!);
      }
    }
  }
  const members = values.map(({ key, start, end }) => `${key}: ${JSON.stringify(chars.slice(start, end).join(""))}`);
  return members.length ? `{ ${members.join(", ")} }` : "{}";
}
