import { BUDGETS } from "../automata/budgets.js";
import { buildDfa } from "../automata/deterministic.js";
import type { Machines } from "../automata/engines.js";
import { Unsuited } from "../automata/nfa.js";
import type { Rule } from "../grammar/model.js";
import type { Capture, Result, Shapes } from "../shape/model.js";
import { measure } from "../terms/measure.js";
import { reference } from "../terms/terms.js";
import { mergeTags } from "./merge-tags.js";
import { findShortcut } from "./shortcut.js";

/** The sources of regular expressions that are tried before a rule's tables. */
export interface Shortcuts {
  readonly recognizer: string | undefined;
  /** Each group gives the values of some captures. */
  readonly extractor: { readonly source: string; readonly groups: readonly (readonly Capture[])[] } | undefined;
}

interface ShortcutSettings {
  readonly typical?: readonly string[] | undefined;
  readonly positions?: boolean | undefined;
}

/**
 * Nothing in a grammar tells which part is busiest, and a shortcut that misses only costs time, so there is none without
 * `typical`. It reads a string's own characters, so it is only for rules whose values are those.
 */
export function chooseShortcuts(
  shapes: Shapes,
  recognizers: Machines,
  extractors: Machines,
  { typical = [], positions }: ShortcutSettings,
): (rule: Rule, readsCodePoints: boolean) => Shortcuts {
  const merged = typical.length && !positions ? mergeTags(shapes) : undefined;
  const measures =
    merged &&
    measure(
      merged.productions,
      merged.results.map(({ production }) => production),
    );

  // Each group of an expression slows every match of it, so only the commonest shape of input gets one.
  const forExtractor = (rule: Rule): Shortcuts["extractor"] => {
    const result = merged?.results.find((one) => one.rule === rule);
    if (!result || !isFlat(result) || extractors.get(rule)?.kind === "general") return undefined;
    const dfa = buildDfa(measures!, reference(result.production), "derive", BUDGETS.rule);
    const found = dfa instanceof Unsuited ? undefined : findShortcut(dfa, typical.slice(0, 1));
    return (
      found && { source: found.source, groups: found.groups.map((tags) => tags.map((tag) => merged!.captures[tag]!)) }
    );
  };

  return (rule, readsCodePoints) => {
    const machine = recognizers.get(rule)!;
    if (!typical.length || !readsCodePoints || machine.kind === "general")
      return { recognizer: undefined, extractor: undefined };
    return { recognizer: findShortcut(machine.dfa, typical)?.source, extractor: forExtractor(rule) };
  };
}

/** Whether the groups of a regular expression can give the whole result. */
function isFlat({ shape }: Result): boolean {
  if (shape.kind !== "object" || shape.variants.length > 1) return false;
  const isPlain = ({ kind }: { kind: string }): boolean => kind === "text" || kind === "label";
  return shape.fields.every(({ isArray, shapes }) => !isArray && [...shapes].every(isPlain));
}
