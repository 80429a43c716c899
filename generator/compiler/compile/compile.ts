import type { Grammar, Rule } from "../../grammar/model.js";
import { assertUsable, findRule, startRules } from "../../grammar/select.js";
import { BUDGETS } from "../automata/budgets.js";
import { buildExtractors, buildRecognizers } from "../automata/engines.js";
import { assertAlphabetFits } from "../automata/limits.js";
import { withLoops } from "../automata/loops.js";
import { lookaheadsOf } from "../builders/blocks.js";
import { planBuilders } from "../builders/plan.js";
import { orderProductions } from "../order/order.js";
import { inferShapes } from "../shape/infer.js";
import { chooseShortcuts, NO_SHORTCUTS } from "../shortcuts/choose.js";
import { createFlatDfas } from "../shortcuts/flat.js";
import { packMachines } from "../tables/machines.js";
import { plainProductions } from "../terms/terms.js";
import { annotateWords } from "../terms/vocabulary.js";
import { assertRulesFit, assertSettingsFit, rulesToStream } from "./checks.js";
import { clipToEncoding, findEncodings, LAST_NARROW_VALUE } from "./encoding.js";
import { buildFormatters } from "./format.js";
import { patternOfInput } from "./pattern.js";
import type { CompiledRule, Program, Settings } from "./program.js";

/** The whole pipeline, from resolved rules to packed tables. docs/internals.md follows one grammar through it. */
export function compile(loaded: Grammar, settings: Settings = {}): Program {
  const { budgets = BUDGETS, positions = false, typical = [], with: extras = [] } = settings;
  assertSettingsFit(settings);
  const grammar = clipToEncoding(loaded, settings);
  const { parsed, all } = selectRules(grammar, settings);
  assertAlphabetFits(grammar, all);
  assertRulesFit(grammar, all);
  const streamed = extras.includes("stream") ? rulesToStream(grammar, parsed) : [];
  const encodings = findEncodings(grammar, all, settings);
  const lastNarrowValue = Math.min(...[...encodings.values()].map((encoding) => LAST_NARROW_VALUE[encoding]));

  const inferred = inferShapes(grammar, parsed, settings);
  const starts = inferred.results.map(({ production }) => production);
  const shapes = { ...inferred, productions: orderProductions(inferred.productions, starts) };
  const forcesGeneral = settings.engine === "general";
  const flatDfaOf = createFlatDfas(shapes, positions);
  const hasWords = parsed.length > 0 && (settings.words !== false || extras.includes("complete"));
  const worded = hasWords
    ? annotateWords(
        withLoops(plainProductions(grammar)),
        all.map(({ id }) => id),
      )
    : undefined;
  const recognizers = buildRecognizers(grammar, all, budgets, forcesGeneral, worded);
  const onePassEncoding = encodings.get(all[0]!)!;
  const obstacleOf = (rule: Rule): string | undefined => {
    const recognizer = recognizers.get(rule)!;
    if (recognizer.kind === "general") return recognizer.reason;
    if (encodings.get(rule) !== onePassEncoding) return "the module's first rule has another encoding";
    return settings.octets && extras.includes("prefix") ? "a prefix of octets is never all text" : undefined;
  };
  const planSettings = {
    lastNarrowValue,
    positions,
    budgets,
    obstacleOf,
    isUtf8: onePassEncoding === "utf-8",
    needsOuterOffsets: positions && extras.includes("prefix"),
  };
  const { builders, roots, productions, readsBytes } = planBuilders(shapes, planSettings);
  const extracted = roots.filter(({ builder }) => builder);
  const extractors = buildExtractors(productions, extracted, recognizers, budgets);
  const findsPrefixes = extras.includes("prefix") || extras.includes("stream");
  const packed = packMachines(recognizers, extractors, findsPrefixes, lookaheadsOf(builders));
  const formatters = extras.includes("format")
    ? buildFormatters(grammar, inferred, encodings, budgets, forcesGeneral)
    : [];

  // A shortcut covers the states that its examples pass, so states that words keep apart would narrow it.
  const minimal = worded && typical.length ? buildRecognizers(grammar, all, budgets, forcesGeneral) : recognizers;

  const rules = all.map(
    (rule, index): CompiledRule => ({
      rule,
      encoding: encodings.get(rule)!,
      recognizer: packed.recognizers.get(rule)!,
      extractor: packed.extractors.get(rule),
      root: roots[index],
      isStreamed: streamed.includes(rule),
      pattern: extras.includes("schema") && parsed.includes(rule) ? patternOfInput(grammar, rule, settings) : undefined,
      // A shortcut reads a string's own characters.
      shortcuts:
        encodings.get(rule) === "code-points" ? chooseShortcuts(rule, minimal, flatDfaOf, typical) : NO_SHORTCUTS,
    }),
  );
  return {
    grammar,
    settings,
    shapes,
    builders,
    readsBytes,
    productions,
    rules,
    words: worded?.words,
    formatters,
    predictions: packed.predictions,
  };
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
