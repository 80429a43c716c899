// A rule as one regular expression for another engine.

import type { Grammar, Rule } from "../../grammar/model.js";
import { Algebra, partsOf, type Regular, TooLarge } from "../../grammar/regular.js";
import { assertUsable, findRule } from "../../grammar/select.js";
import { type Diagnostic, DiagnosticError, fail } from "../../grammar/syntax/diagnostic.js";
import { obtain } from "../../support/maps.js";
import { abridge } from "../../support/text.js";
import { withCounts, withCountsForRe2 } from "../patterns/counts.js";
import { createFactoring, type Either } from "../patterns/factor.js";
import { type Flavor, SYNTAXES } from "../patterns/flavors.js";
import { Groups, type Path } from "../patterns/groups.js";
import { Linearizer, tagsIn, UnsureGroups } from "../patterns/linear.js";
import { Mirror } from "../patterns/mirror.js";
import { fitsPcre, needsUtfMode } from "../patterns/pcre.js";
import { decodeExpression } from "../patterns/utf8.js";
import { createWriter } from "../patterns/write.js";
import { inferShapes } from "../shape/infer.js";
import type { ShapeSettings } from "../shape/model.js";
import { plainProductions } from "../terms/terms.js";
import { clipToEncoding, type EncodingSettings, findEncodings } from "./encoding.js";
import type { Settings } from "./program.js";

export interface RegexOptions extends Pick<EncodingSettings, "encoding">, Pick<ShapeSettings, "components" | "names"> {
  /** The engine that is to run it. The default is `js`, for the `u` or the `v` flag. */
  readonly flavor?: Flavor | undefined;
  /** Unrolls recursion: the pattern is for the strings in which no rule stands inside itself more often than this. */
  readonly depth?: number | undefined;
  /** Names a group for each field that is sure to be the parser's. */
  readonly groups?: boolean | undefined;
}

export interface Regex {
  /** Anchored at both ends. */
  readonly source: string;
  /** By the name of each group, the keys that lead to its field. */
  readonly groups: Readonly<Record<string, Path>>;
  /** Notes of what was left out: deeper nesting, and fields that have no group. */
  readonly diagnostics: readonly Diagnostic[];
}

/** In characters. Nobody can review a longer one, and engines begin to refuse them. */
const LONGEST_PATTERN = 20_000;

/** In elements, on the way there. Factoring and counts can shorten an expression several times over. */
const LARGEST_EXPRESSION = 100_000;

/** A few seconds' work. */
const MOST_STEPS = 5_000_000;

const MOST_NAMES_SHOWN = 8;

/** A pattern that matches exactly the rule's strings, in linear time. Throws where there is none within the size. */
export function toRegex(loaded: Grammar, start: string | Rule, options: RegexOptions = {}): Regex {
  const { flavor = "js", depth } = options;
  const grammar = clipToEncoding(loaded, options);
  const rule = grammar.rules[findRule(loaded, start).id]!;
  assertUsable(grammar, [rule]);
  const { components, names } = options;
  const shapes = options.groups ? inferShapes(grammar, [rule], { components, names }) : undefined;
  const isUtf8 = findEncodings(grammar, [rule], options).get(rule) === "utf-8";

  const algebra = new Algebra(LARGEST_EXPRESSION, MOST_STEPS);
  const either = createFactoring(algebra);
  const groups = new Groups();
  const mirror = new Mirror(algebra, either, {
    productions: shapes?.productions ?? plainProductions(grammar),
    captures: shapes?.captures ?? [],
    start: shapes ? shapes.results[0]!.production : rule.id,
    groups,
    depth,
  });
  const linearizer = new Linearizer(algebra, either);
  // RE2 does not backtrack, so there only groups need each match to have one path.
  const backtracks = flavor !== "re2" || options.groups;

  const refuse = (): never => {
    const culprit = mirror.innermost() ?? linearizer.open.map((part) => mirror.ruleOf(part)).findLast(Boolean) ?? rule;
    return linearizer.open.length ? notLinear(culprit) : tooLong(culprit);
  };
  let written: Omit<Regex, "diagnostics">;
  try {
    const whole = withSureGroups(groups, () => {
      const mirrored = isUtf8 ? decodeExpression(algebra, either, mirror.writeOut()) : mirror.writeOut();
      if (backtracks) return linearizer.linearize(mirrored);
      const factored = factorAll(algebra, either, mirrored);
      // Rewriting also drops options that others cover.
      const rewritten = algebra.attempt(MOST_STEPS / 10, () => linearizer.linearize(mirrored));
      return rewritten && rewritten.size < factored.size ? rewritten : factored;
    });
    linearizer.open.length = 0;
    written = finish(algebra, whole, groups, flavor);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    return refuse();
  }
  return { ...written, diagnostics: notesOn(rule, [...mirror.unrolled], depth, groups.missing) };
}

/** The pattern for the strings that a module's rule takes, if there is one. */
export function patternOfInput(
  grammar: Grammar,
  rule: Rule,
  { octets, unfold, encoding }: Settings,
): string | undefined {
  try {
    return octets || unfold ? undefined : toRegex(grammar, rule, { encoding }).source;
  } catch (error) {
    if (error instanceof DiagnosticError) return undefined;
    throw error;
  }
}

/** Tries again without each group that turns out to be unsure, or to stand in two places, which one name cannot. */
function withSureGroups(groups: Groups, build: () => Regular): Regular {
  for (;;) {
    try {
      const whole = build();
      const opened = tagsIn(whole).filter((tag) => tag > 0);
      const unfit = opened.filter((tag, index) => opened.indexOf(tag) < index || groups.isGivenUp(tag));
      if (!unfit.length) return whole;
      groups.giveUp(unfit);
    } catch (thrown) {
      if (!(thrown instanceof UnsureGroups)) throw thrown;
      groups.giveUp(thrown.tags);
    }
  }
}

function factorAll(algebra: Algebra, either: Either, whole: Regular): Regular {
  const known = new Map<Regular, Regular>();
  const factor = (expr: Regular): Regular =>
    obtain(known, expr, () => {
      if (expr.kind !== "choice") return algebra.mapParts(expr, factor);
      return partsOf(expr).reduceRight((all, option) => either(factor(option), all), algebra.nothing);
    });
  return factor(whole);
}

function finish(algebra: Algebra, whole: Regular, groups: Groups, flavor: Flavor): Omit<Regex, "diagnostics"> {
  const named = groups.name(tagsIn(whole).filter((tag) => tag > 0));
  const opening = flavor === "re2" ? "(?P<" : "(?<";
  const write = createWriter(SYNTAXES[flavor], (tag) => (tag > 0 ? `${opening}${named.get(tag)!.name}>` : ")"));
  const counted = withCounts(algebra, write, whole);
  const body = write([flavor === "re2" ? withCountsForRe2(algebra, counted) : counted]);
  // In PCRE, `$` also matches before a last line feed.
  const source = flavor === "pcre" ? `${needsUtfMode(counted) ? "(*UTF)" : ""}\\A${body}\\z` : `^${body}$`;
  if (source.length > LONGEST_PATTERN || (flavor === "pcre" && !fitsPcre(counted))) throw new TooLarge();
  return { source, groups: Object.fromEntries([...named.values()].map(({ name, path }) => [name, path])) };
}

const LIMIT = `${LONGEST_PATTERN.toLocaleString("en")} characters`;

function tooLong({ name, span }: Rule): never {
  const message = `the pattern for "${name}" would be too large: the limit is ${LIMIT}, and what the engine can compile`;
  fail({ code: "limit", message, span, hint: "choose a smaller rule, or use the generated parser" });
}

function notLinear({ name, span }: Rule): never {
  fail({
    code: "not-linear",
    message: `"${name}" can match one text in many ways, and no pattern was found within ${LIMIT} that backtracks in linear time`,
    span,
    hint: "--flavor re2 is for an engine that does not backtrack",
  });
}

function notesOn(
  { span }: Rule,
  unrolled: readonly Rule[],
  depth: number | undefined,
  missing: readonly string[],
): Diagnostic[] {
  const notes: Diagnostic[] = [];
  if (unrolled.length) {
    const names = abridge(
      unrolled.map(({ name }) => `"${name}"`),
      MOST_NAMES_SHOWN,
    );
    const message = `recursion is unrolled: the pattern refuses strings in which ${names} nests more than ${depth} deep`;
    notes.push({ severity: "note", code: "unrolled", message, span: unrolled[0]!.span });
  }
  if (missing.length) {
    const message = `there is no group for ${abridge(missing, MOST_NAMES_SHOWN)}`;
    const hint = "a field gets one if it is text that comes once, in one place, and no other reading would move it";
    notes.push({ severity: "note", code: "no-group", message, span, hint });
  }
  return notes;
}
