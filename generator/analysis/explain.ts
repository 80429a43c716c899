import { BUDGETS } from "../automata/budgets.js";
import { buildNetwork } from "../automata/network.js";
import { type EncodingSettings, findEncodings } from "../compile/encoding.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { findRule, reachableRules } from "../grammar/select.js";
import { BudgetError } from "../runtime/budget.js";
import { framesOpenAfter, type OpenFrame } from "../runtime/general/frames.js";
import { utf8 } from "../runtime/utf8.js";
import { packNetwork } from "../tables/network.js";
import { measure } from "../terms/measure.js";
import { sequence } from "../terms/terms.js";

/** A rule that has begun to match and could go on. */
export interface OpenRule {
  readonly rule: string;
  readonly start: number;
}

/** For each way to read a prefix, the rules that are open at its end, outermost first. */
export type OpenRuleFinder = (prefix: string) => OpenRule[][];

/** A frame for every rule costs about a microsecond a character, so longer prefixes get no answer. */
const LONGEST_PREFIX = 200_000;

const MOST_READINGS = 3;

/** Runs the general engine with nothing inlined, and reads the frames that are left. */
export function createOpenRuleFinder(
  grammar: Grammar,
  startRule: string | Rule,
  settings: EncodingSettings = {},
): OpenRuleFinder {
  const start = findRule(grammar, startRule);
  // A tag at the end of a rule keeps it from becoming a token or a jump.
  const productions = grammar.rules.map((rule) => ({
    rule,
    body: sequence([rule.body, { kind: "tag", tag: rule.id }]),
  }));
  const starts = reachableRules(grammar, [start]).map(({ id }) => id);
  const network = buildNetwork({
    measures: measure(productions, starts),
    starts,
    cyclic: undefined,
    budgets: { ...BUDGETS, inlineCosts: [] },
  });
  const { packed, entries } = packNetwork(network, false);
  const isUtf8 = findEncodings(grammar, [start], settings).get(start) === "utf-8";
  const tables = isUtf8 ? { ...packed, encoding: utf8 } : packed;
  const entryOf = (id: number): number => entries.get(network.entries.get(id)!)!;
  const names = new Map(starts.map((id) => [entryOf(id), grammar.rules[id]!.name]));

  function readFrames(prefix: string): OpenRule[][] {
    const readings = new Map<string, OpenRule[]>();
    const frames = new Set(framesOpenAfter(tables, entryOf(start.id), prefix));
    for (const innermost of frames) {
      // A rule that has read nothing yet is not open, but each of its callers may be.
      if (innermost.start === prefix.length) {
        for (const caller of innermost.callers()) frames.add(caller);
        continue;
      }
      const open: OpenRule[] = [];
      // The caller that opened a frame is older than it, where a left-recursive one is not.
      for (
        let frame: OpenFrame | undefined = innermost;
        frame;
        frame = frame.isRoot ? undefined : frame.callers().at(-1)
      ) {
        const rule = names.get(frame.entry);
        if (rule) open.push({ rule, start: frame.start });
      }
      readings.set(
        open
          .reverse()
          .map(({ rule }) => `${rule} `)
          .join(""),
        open,
      );
      if (readings.size > 50) break;
    }
    // A reading that only lets inner rules end adds nothing to the one in which they go on.
    const keys = [...readings.keys()];
    const deepest = keys.filter((key) => !keys.some((other) => other !== key && other.startsWith(key)));
    return deepest
      .map((key) => readings.get(key)!)
      .sort((a, b) => a.at(-1)!.start - b.at(-1)!.start)
      .slice(0, MOST_READINGS);
  }

  return (prefix) => {
    try {
      return prefix.length > LONGEST_PREFIX ? [] : readFrames(prefix);
    } catch (error) {
      if (error instanceof BudgetError) return [];
      throw error;
    }
  };
}
