import { BUDGETS } from "../automata/budgets.js";

import { buildExtractors, buildRecognizers, type Machine } from "../automata/engines.js";
import { findShortcut } from "../automata/shortcut.js";
import type { Grammar, Rule } from "../grammar/model.js";
import { assertUsable, findRule, startRules } from "../grammar/select.js";
import { inferShapes } from "../shape/infer.js";
import { mergeTags } from "../shape/merge-tags.js";
import type { Result } from "../shape/model.js";
import { plainProductions } from "../shape/terms.js";

import { type Packed, packMachines } from "../tables/machines.js";
import { packResults } from "../tables/results.js";
import { clipToOctets } from "./octets.js";
import type { Engine, Program, Settings } from "./program.js";

/** The whole pipeline, from resolved rules to packed tables. */
export function compile(loaded: Grammar, settings: Settings = {}): Program {
  const grammar = settings.octets ? clipToOctets(loaded) : loaded;
  const { parsed, all } = selectRules(grammar, settings);
  const shapes = mergeTags(inferShapes(grammar, parsed, settings));
  const withFields = shapes.results.filter(({ shape }) => shape.kind === "object");

  const budgets = settings.budgets ?? BUDGETS;
  const forced = new Map(settings.engine ? all.map(({ id }) => [id, "the engine setting asks for it"]) : []);
  const recognizers = buildRecognizers(
    plainProductions(grammar),
    all.map(({ id }) => id),
    { budgets, general: forced },
  );
  const extractors = buildExtractors(
    shapes.productions,
    withFields.map(({ production }) => production),
    {
      budgets,
      general: withoutTables(withFields, (rule) => recognizers[all.indexOf(rule)]!),
    },
  );

  const [packedRecognizers, packedExtractors] = packMachines([recognizers, extractors]);

  const typical = settings.typical ?? [];
  const recognized = [...typical, ...(settings.typicalToRecognize ?? [])];
  const rules = all.map((rule, index) => {
    const result = shapes.results[index];
    const extractor = result && packedExtractors![withFields.indexOf(result)];
    return {
      rule,
      result,
      recognizer: withShortcut(packedRecognizers![index]!, !settings.octets && recognized),
      extractor: extractor && withShortcut(extractor, typical.length > 0 && isFlat(result, settings) && typical),
    };
  });
  return { grammar, settings, shapes, results: packResults(shapes, settings.positions ?? false), rules };
}

/** Those that get a parser come first. */
function selectRules(grammar: Grammar, { rules = [], recognizers = [] }: Settings): { parsed: Rule[]; all: Rule[] } {
  assertUsable(grammar, []);
  const find = (rule: string | Rule): Rule =>
    typeof rule === "string" ? findRule(grammar, rule) : grammar.rules[rule.id]!;
  const parsed = [...new Set(rules.length || recognizers.length ? rules.map(find) : startRules(grammar, []))];
  const all = [...new Set([...parsed, ...recognizers.map(find)])];
  assertUsable(grammar, all);
  return { parsed, all };
}

/** Where no table can even recognize a rule, none can extract from it. */
function withoutTables(results: readonly Result[], recognizerOf: (rule: Rule) => Machine): Map<number, string> {
  return new Map(
    results.flatMap(({ rule, production }) => {
      const recognizer = recognizerOf(rule);
      return recognizer.kind === "general" ? [[production, recognizer.reason] as const] : [];
    }),
  );
}

/** Whether the groups of a regular expression can give the whole result. */
function isFlat({ shape }: Result, { octets, positions }: Settings): boolean {
  if (octets || positions || shape.kind !== "object" || shape.variants.some(({ kind }) => kind)) return false;
  return shape.fields.every(({ isArray, shapes }) => !isArray && [...shapes].every(({ kind }) => kind !== "object"));
}

function withShortcut(packed: Packed, typical: readonly string[] | false): Engine {
  const { machine } = packed;
  return { ...packed, shortcut: typical && machine.kind === "table" ? findShortcut(machine.dfa, typical) : undefined };
}
