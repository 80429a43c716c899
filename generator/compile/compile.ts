import { BUDGETS } from "../automata/budgets.js";
import { buildExtractors, buildRecognizers } from "../automata/engines.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { assertUsable, findRule, startRules } from "../grammar/select.js";
import { inferShapes } from "../shape/infer.js";
import { mergeTags } from "../shape/merge-tags.js";
import { packMachines } from "../tables/machines.js";
import { packResults } from "../tables/results.js";
import { clipToOctets } from "./octets.js";
import type { Program, Settings } from "./program.js";
import { assembleRules, withoutBorrowed } from "./rules.js";

/** The whole pipeline, from resolved rules to packed tables. */
export function compile(loaded: Grammar, settings: Settings = {}): Program {
  const grammar = settings.octets ? clipToOctets(loaded) : loaded;
  const { parsed, all } = selectRules(grammar, settings);
  const budgets = settings.budgets ?? BUDGETS;

  const shapes = mergeTags(inferShapes(grammar, parsed, settings));
  const recognizers = buildRecognizers(grammar, all, budgets, settings.engine === "general");
  const extractors = buildExtractors(shapes, recognizers, budgets);
  const packed = packMachines(recognizers, withoutBorrowed(shapes, extractors));
  const rules = assembleRules(shapes, extractors, packed, settings);
  return { grammar, settings, shapes, rules, results: packResults(shapes, settings.positions ?? false) };
}

/** Those that get a parser come first. */
function selectRules(grammar: Grammar, { rules = [], recognizers = [] }: Settings): { parsed: Rule[]; all: Rule[] } {
  assertUsable(grammar, []);
  const find = (rule: string | Rule): Rule => findRule(grammar, rule);
  const parsed = [...new Set(rules.length || recognizers.length ? rules.map(find) : startRules(grammar, []))];
  const all = [...new Set([...parsed, ...recognizers.map(find)])];
  assertUsable(grammar, all);
  return { parsed, all };
}
