// Two grammars can match the same strings and still parse them differently, as `id / num` and `num / id` do "0". A parse
// is compared by the text that it gives to each rule which both sides use, so a new name or a new field is no change.

import { measure } from "../../compiler/terms/measure.js";
import { plainProductions, reference, sequence, type Term } from "../../compiler/terms/terms.js";
import type { Grammar, Rule } from "../../grammar/model.js";
import { reachableRules, rulesUsedBy } from "../../grammar/select.js";
import { DiagnosticError } from "../../grammar/syntax/diagnostic.js";
import { OFFSET_TAG } from "../../runtime/cursor.js";
import { findComponents } from "../../support/cycles.js";
import { obtain } from "../../support/maps.js";
import { unlessTooHard } from "../effort.js";
import { sample } from "../sample/sample.js";
import { createTracer, tagFor } from "../trace.js";
import { isWrittenAlike, type Pair } from "./pairing.js";

export interface Part {
  readonly rule: string;
  readonly text: string;
}

/** An input that both sides match, and the first part of each side's parse that the other lacks. */
export interface ParseChange {
  readonly input: string;
  readonly before: Part | undefined;
  readonly after: Part | undefined;
}

/** Of each side's rule, beside those that cover its alternatives. */
const RANDOM_SAMPLES = 20;

/** Kept with the rule, since errata are each compared with the same grammar. */
const samples = new WeakMap<Rule, readonly string[]>();

/** With `showsAll` false, a rule is left out if one that it uses has a change, which then says more. */
export function diffParses(
  grammars: readonly [Grammar, Grammar],
  pairs: readonly Pair[],
  wanted: readonly Pair[],
  showsAll: boolean,
): Map<Pair, ParseChange> {
  const [before] = grammars;
  const hasParts = (pair: Pair): boolean =>
    pair.every((rule, side) => rulesUsedBy(rule).some((id) => grammars[side]!.rules[id]!.origin !== "core"));
  const suspects = wanted.filter((pair) => hasParts(pair) && !isWrittenAlike(...grammars, pair));
  const changes = new Map<Pair, ParseChange>();
  if (suspects.length === 0) return changes;

  try {
    const readers = ([0, 1] as const).map((side) => createPartReader(grammars[side], side, pairs, suspects));
    const innerFirst = findComponents(
      suspects.map(([old]) => old.id),
      (id) => rulesUsedBy(before.rules[id]!),
    ).flatMap(({ members }) => members);
    for (const pair of suspects.toSorted(([a], [b]) => innerFirst.indexOf(a.id) - innerFirst.indexOf(b.id))) {
      const reached = grammars.map((grammar, side) => new Set(reachableRules(grammar, [pair[side]!])));
      if (!showsAll && [...changes.keys()].some(([old]) => reached[0]!.has(old))) continue;
      const shared = new Set(pairs.filter((other) => other.every((rule, side) => reached[side]!.has(rule))));
      const inputs = new Set(
        grammars.flatMap((grammar, side) => obtain(samples, pair[side]!, () => samplesOf(grammar, pair[side]!))),
      );
      // The shortest come first, and after one that is too hard the rest would be too.
      const change = unlessTooHard(() => {
        for (const input of [...inputs].sort((a, b) => a.length - b.length)) {
          const [old, current] = readers.map((read) => read(pair, input, shared));
          const [before, after] = old && current ? [firstMissing(old, current), firstMissing(current, old)] : [];
          if (before || after) return { input, before, after };
        }
        return undefined;
      });
      if (change) changes.set(pair, change);
    }
  } catch (error) {
    // This is a search, so a grammar past a limit of the parser's only ends it.
    if (!(error instanceof DiagnosticError)) throw error;
  }
  return changes;
}

/** A rule may have no match that can be written. */
function samplesOf(grammar: Grammar, rule: Rule): readonly string[] {
  try {
    return sample(grammar, rule, { count: sample(grammar, rule).texts.length + RANDOM_SAMPLES }).texts;
  } catch (error) {
    if (error instanceof DiagnosticError) return [];
    throw error;
  }
}

/** By their rule and place. */
type Parts = ReadonlyMap<string, Part>;

const firstMissing = (from: Parts, other: Parts): Part | undefined => [...from].find(([key]) => !other.has(key))?.[1];

/** Single characters and blanks are no parts, since results have no fields for them. Outer parts come first. */
function createPartReader(
  grammar: Grammar,
  side: 0 | 1,
  pairs: readonly Pair[],
  suspects: readonly Pair[],
): (start: Pair, input: string, shared: ReadonlySet<Pair>) => Parts | undefined {
  const starts = [...new Set(suspects.map((pair) => pair[side]))];
  const measures = measure(plainProductions(grammar));
  const indexes = new Map(pairs.map((pair, index) => [pair[side], index]));
  const offset: Term = { kind: "tag", tag: OFFSET_TAG };
  const trace = createTracer(grammar, starts, {}, (rule) =>
    indexes.has(rule) && rule.origin !== "core" && !measures.oneOf(reference(rule.id))
      ? sequence([tagFor(indexes.get(rule)!), offset, rule.body, offset])
      : rule.body,
  );
  return (start, input, shared) => {
    const marks = trace(start[side], input);
    if (!marks) return undefined;
    const parts: { index: number; from: number; to: number }[] = [];
    const open: typeof parts = [];
    for (let at = 0; at < marks.length; at++) {
      if (marks[at]! >= 0) open.pop()!.to = marks[at]!;
      else {
        parts.push({ index: ~marks[at]!, from: marks[++at]!, to: 0 });
        open.push(parts.at(-1)!);
      }
    }
    return new Map(
      parts.flatMap(({ index, from, to }) => {
        const [pair, text] = [pairs[index]!, input.slice(from, to)];
        const isPart = shared.has(pair) && pair[side] !== start[side] && text.trim() !== "";
        return isPart ? [[`${index} ${from} ${to}`, { rule: pair[side].name, text }] as const] : [];
      }),
    );
  };
}
