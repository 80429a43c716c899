import { BUDGETS, NO_OPTIMIZING } from "../compiler/automata/budgets.js";
import { buildNetwork } from "../compiler/automata/network.js";
import { type EncodingSettings, findEncodings } from "../compiler/compile/encoding.js";
import { packNetwork } from "../compiler/tables/network.js";
import { measure } from "../compiler/terms/measure.js";
import { sequence } from "../compiler/terms/terms.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { findRule, reachableRules } from "../grammar/select.js";
import type { PackedNetwork } from "../runtime/general/network.js";
import { type OpenRule, rulesOpenAfter } from "../runtime/general/open-rules.js";
import { utf8 } from "../runtime/utf8.js";

export type { OpenRule };

/** For each way to read a prefix, the rules that are open at its end, outermost first. */
export type OpenRuleFinder = (prefix: string) => OpenRule[][];

/** Runs the general engine with nothing inlined, and reads the frames that are left. */
export function createOpenRuleFinder(
  grammar: Grammar,
  startRule: string | Rule,
  settings: EncodingSettings = {},
): OpenRuleFinder {
  const start = findRule(grammar, startRule);
  const { packed, entries } = frameEveryRule(grammar, [start]);
  const isUtf8 = findEncodings(grammar, [start], settings).get(start) === "utf-8";
  const tables = isUtf8 ? { ...packed, encoding: utf8 } : packed;
  const names = new Map(Array.from(entries, ([id, entry]) => [entry, grammar.rules[id]!.name]));
  return (prefix) => rulesOpenAfter(tables, entries.get(start.id)!, names, prefix);
}

/** A network in which all that these rules reach keeps a frame of its own, and by id, each rule's entry. */
export function frameEveryRule(
  grammar: Grammar,
  rules: readonly Rule[],
): { packed: PackedNetwork; entries: ReadonlyMap<number, number> } {
  // A tag at the end of a rule keeps it from becoming a jump.
  const productions = grammar.rules.map((rule) => ({
    rule,
    body: sequence([rule.body, { kind: "tag", tag: rule.id }]),
  }));
  const starts = reachableRules(grammar, rules).map(({ id }) => id);
  const network = buildNetwork({
    measures: measure(productions, starts),
    starts,
    cyclic: undefined,
    budgets: { ...BUDGETS, ...NO_OPTIMIZING },
  });
  const { packed, entries } = packNetwork(network, false);
  return { packed, entries: new Map(starts.map((id) => [id, entries.get(network.entries.get(id)!)!])) };
}
