import type { Budgets } from "../automata/budgets.js";
import type { Shortcut } from "../automata/shortcut.js";
import type { Grammar, Rule } from "../grammar/model.js";
import type { Result, ShapeSettings, Shapes } from "../shape/model.js";
import type { Packed } from "../tables/machines.js";
import type { ResultTables } from "../tables/results.js";

export interface Settings extends ShapeSettings {
  /** The rules that get `is`, `parse` and `tryParse`. If there are no recognizers either, the one that no other uses. */
  readonly rules?: readonly (string | Rule)[] | undefined;
  /** The rules that get `is` alone. */
  readonly recognizers?: readonly (string | Rule)[] | undefined;
  /** Values are octets in place of code points. */
  readonly octets?: boolean | undefined;
  /** Inputs whose like should be fastest, the commonest first. They change no result. */
  readonly typical?: readonly string[] | undefined;
  /** Sends every rule to the general engine, to test or measure it. */
  readonly engine?: "general" | undefined;
  readonly budgets?: Budgets | undefined;
}

/** What does one job for one rule. */
export type Engine = Packed & { readonly shortcuts: readonly Shortcut[] };

export interface CompiledRule {
  readonly rule: Rule;
  readonly recognizer: Engine;
  /** Undefined for a rule that gets `is` alone. */
  readonly result: Result | undefined;
  /** Undefined where the result has no fields to find. */
  readonly extractor: Engine | undefined;
}

/** As much of a module as decides its types. */
export interface ShapedModule {
  readonly grammar: Grammar;
  readonly settings: Settings;
  readonly shapes: Shapes;
}

/** Everything that one module holds, before it is text. */
export interface Program extends ShapedModule {
  readonly results: ResultTables;
  readonly rules: readonly CompiledRule[];
}

/** Whether a parse needs the recognizer's verdict: its extractor is absent, another rule's, or much slower to refuse. */
export function recognizesFirst({ rule, recognizer, extractor }: CompiledRule): boolean {
  return extractor?.owner !== rule || extractor.kind !== recognizer.kind;
}
