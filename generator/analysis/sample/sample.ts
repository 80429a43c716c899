import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule } from "../../grammar/select.js";
import { type Diagnostic, fail } from "../../syntax/diagnostic.js";
import { readableSpeller } from "./characters.js";
import { cover, usedExpressions } from "./cover.js";
import { nearMisses } from "./near-misses.js";
import { type Random, seededRandom } from "./random.js";
import { findShortest, type Shortest } from "./shortest.js";
import { canWrite, MAX_LENGTH, randomMatch } from "./write.js";

const MAX_COUNT = 1_000_000;

/** Without a count there is a near miss for each valid sample, and at least this many if they can be found. */
const MIN_NEAR_MISSES = 10;

/** The characters by which a random sample may be longer than the shortest. */
const SLACK = 40;

/** After this many known strings in a row, there are taken to be no new ones. */
const PATIENCE = 200;

export interface SampleOptions {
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
  const { rule, shortest, random } = prepare(grammar, start, options);
  const spell = readableSpeller(random);
  const { texts, tooLong } = cover(shortest, rule, spell);
  return {
    texts: fill(texts, options.count ?? texts.length, () => randomMatch(shortest, rule, random, SLACK, spell)),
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
  const { rule, shortest, random } = prepare(grammar, start, options);
  const valid = cover(shortest, rule, readableSpeller(random)).texts;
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

function prepare(
  grammar: Grammar,
  start: string | Rule,
  options: SampleOptions,
): { rule: Rule; shortest: Shortest; random: Random } {
  const rule = findRule(grammar, start);
  assertUsable(grammar, [rule]);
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
  return { rule, shortest, random: seededRandom(seed) };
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
