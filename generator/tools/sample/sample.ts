import { assertRulesFit } from "../../compiler/compile/checks.js";
import {
  clipToEncoding,
  type Encoding,
  type EncodingSettings,
  findEncodings,
} from "../../compiler/compile/encoding.js";
import type { Program } from "../../compiler/compile/program.js";
import type { Expr, Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule } from "../../grammar/select.js";
import { type Diagnostic, fail } from "../../grammar/syntax/diagnostic.js";
import { stringOfValues, wholeCharacters } from "../utf8.js";
import { edgeSpeller, readableSpeller } from "./characters.js";
import { type Coverage, cover, router, usedExpressions } from "./cover.js";
import { nearMisses } from "./near-misses.js";
import { type Random, seededRandom } from "./random.js";
import { findShortest, type Shortest } from "./shortest.js";
import { canWrite, MAX_LENGTH, randomMatch } from "./write.js";

/** More than any test needs: a larger count is a slip, and would run for minutes. */
const MAX_COUNT = 1_000_000;

/** Without a count there is a near miss for each valid sample, and at least this many if they can be found. */
const MIN_NEAR_MISSES = 10;

/** The characters by which a random sample may be longer than the shortest. */
const SLACK = 40;

/** After this many known strings in a row, there are taken to be no new ones. */
const PATIENCE = 200;

export interface SampleOptions extends Pick<EncodingSettings, "encoding"> {
  /** Exactly this many strings; they repeat only once no new ones turn up. By default, as many as coverage needs. */
  readonly count?: number | undefined;
  /** A whole number, 0 by default. The same seed gives the same strings. */
  readonly seed?: number | undefined;
}

export interface Samples {
  readonly texts: readonly string[];
  /** Warnings about what the strings leave out. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Strings that the rule matches: first those that cover each alternative, option and repeat bound, then random ones. */
export function sample(grammar: Grammar, start: string | Rule, options: SampleOptions = {}): Samples {
  const { texts, tooLong, another } = findMatches(prepare(grammar, start, options));
  return {
    texts: fill(texts, options.count ?? texts.length, another),
    diagnostics: tooLong.map(({ span }) => ({
      severity: "warning",
      code: "sample-too-long",
      message: `no sample covers this: it would take more than ${MAX_LENGTH} characters`,
      span,
    })),
  };
}

/** Near misses: small edits of valid strings that `matches`, the rule's recognizer, rejects. */
export function sampleInvalid(
  grammar: Grammar,
  start: string | Rule,
  matches: (text: string) => boolean,
  options: SampleOptions = {},
): Samples {
  const sampling = prepare(grammar, start, options);
  const { rule, shortest, random } = sampling;
  const valid = findMatches(sampling).texts;
  const next =
    nearMisses(valid, usedExpressions(shortest, rule), matches, random) ??
    fail({
      code: "no-invalid-sample",
      message: `rule "${rule.name}" seems to match everything: it rejected none of the strings tried`,
      span: rule.span,
    });
  const texts = fill([], options.count ?? Math.max(valid.length, MIN_NEAR_MISSES), next);
  return { texts: options.count === undefined ? [...new Set(texts)] : texts, diagnostics: [] };
}

/**
 * Gives matches of a program's rules that are derived through an expression: a shortest one first, and then ever longer
 * ones, from each rule that leads there in turn. Another reading of the same string may still win.
 */
export function createBranchSampler({
  grammar,
  rules,
}: Program): (expr: Expr, count: number) => Generator<{ rule: Rule; input: string }> {
  const shortest = findShortest(grammar);
  const starts = rules.map(({ rule, encoding }) => ({ rule, encoding, routeTo: router(shortest, rule) }));
  return function* (expr, count) {
    const random = seededRandom(0);
    const ways = starts.flatMap((start) => (start.routeTo(expr) ? start : []));
    for (let tries = 0; tries < count && ways.length > 0; tries++) {
      const { rule, encoding, routeTo } = ways[tries % ways.length]!;
      // A rare character may be all that tells a branch from one that is preferred.
      const spell = wholeCharacters((tries < count / 2 ? readableSpeller : edgeSpeller)(random), encoding);
      const values = randomMatch(shortest, rule, random, Math.min(tries, SLACK), spell, routeTo(expr));
      const input = values === undefined ? undefined : stringOfValues(values, encoding);
      if (input !== undefined) yield { rule, input };
    }
  };
}

interface Sampling {
  readonly rule: Rule;
  readonly encoding: Encoding;
  readonly shortest: Shortest;
  readonly random: Random;
}

/** The strings that cover the rule, and a source of random ones. Bytes that add up to no string are left out. */
function findMatches({ rule, encoding, shortest, random }: Sampling): Coverage & { another: () => string } {
  const spell = wholeCharacters(readableSpeller(random), encoding);
  const randomString = (): string | undefined => {
    const values = randomMatch(shortest, rule, random, SLACK, spell);
    return values && stringOfValues(values, encoding);
  };
  const { texts: values, tooLong } = cover(shortest, rule, spell);
  const texts = values.flatMap((text) => stringOfValues(text, encoding) ?? []);
  for (let tries = 0; !texts.length && tries < PATIENCE; tries++) {
    const text = randomString();
    if (text !== undefined) texts.push(text);
  }
  if (!texts.length) {
    fail({
      code: "no-sample",
      message: `none of the matches of rule "${rule.name}" that were tried is well-formed UTF-8`,
      span: rule.span,
      hint: "give --encoding code-points to get one character for each byte",
    });
  }
  return { texts, tooLong, another: () => randomString() ?? texts[0]! };
}

function prepare(loaded: Grammar, start: string | Rule, options: SampleOptions): Sampling {
  const settings = { encoding: options.encoding };
  const grammar = clipToEncoding(loaded, settings);
  const rule = grammar.rules[findRule(loaded, start).id]!;
  assertUsable(grammar, [rule]);
  assertRulesFit(grammar, [rule]);
  const { count = 0, seed = 0 } = options;
  if (!Number.isInteger(count) || count < 0 || count > MAX_COUNT) {
    fail({ code: "bad-count", message: `the count must be a whole number from 0 to ${MAX_COUNT}, not ${count}` });
  }
  if (!Number.isSafeInteger(seed)) fail({ code: "bad-seed", message: `the seed must be a whole number, not ${seed}` });
  const shortest = findShortest(grammar);
  if (shortest.length(rule.body) === Infinity) {
    fail({
      code: "no-sample",
      message: `rule "${rule.name}" matches no well-formed text`,
      span: rule.span,
      hint: "look for recursion with no way out, or for values that are not Unicode characters",
    });
  }
  if (!canWrite(shortest, rule)) {
    fail({
      code: "sample-too-long",
      message: `the shortest match of rule "${rule.name}" has more than ${MAX_LENGTH} characters, the limit for a sample`,
      span: rule.span,
      hint: "sample one of the rules that it uses",
    });
  }
  return { rule, encoding: findEncodings(grammar, [rule], settings).get(rule)!, shortest, random: seededRandom(seed) };
}

/** Exactly `count` strings: the given ones, then new ones from `next` while it has any, then the same again. */
function fill(given: readonly string[], count: number, next: () => string): string[] {
  const found = new Set(given);
  for (let misses = 0; found.size < count && misses < PATIENCE; ) {
    const { size } = found;
    misses = found.add(next()).size > size ? 0 : misses + 1;
  }
  const distinct = [...found];
  return Array.from({ length: count }, (_, index) => distinct[index % distinct.length]!);
}
