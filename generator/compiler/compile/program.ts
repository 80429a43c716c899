import type { Grammar, Rule } from "../../grammar/model.js";
import type { Budgets } from "../automata/budgets.js";
import type { Builder, Root } from "../builders/model.js";
import type { ShapeSettings, Shapes } from "../shape/model.js";
import type { Shortcuts } from "../shortcuts/choose.js";
import type { PackedMachine, PackedPredictions } from "../tables/machines.js";
import type { Production } from "../terms/terms.js";
import type { Word } from "../terms/vocabulary.js";
import type { Encoding, EncodingSettings } from "./encoding.js";
import type { Extra } from "./extras.js";
import type { Formatter } from "./format.js";

export interface Settings extends ShapeSettings, EncodingSettings {
  /** The rules that get `is`, `parse` and `tryParse`. If there are no recognizers either, the one that no other uses. */
  readonly rules?: readonly (string | Rule)[] | undefined;
  /** The rules that get `is` alone. */
  readonly recognizers?: readonly (string | Rule)[] | undefined;
  /** Removes each line end that a blank follows, with that blank, before matching. */
  readonly unfold?: boolean | undefined;
  readonly with?: readonly Extra[] | undefined;
  /** What the module imports its converters from. `converted` says which rules have one. */
  readonly convert?: string | undefined;
  /** The converters have no effects, so they may run before the match is sure. */
  readonly pureConverters?: boolean | undefined;
  /** Inputs whose like should be fastest, the commonest first. They change no result. */
  readonly typical?: readonly string[] | undefined;
  /** False leaves keywords and names out of errors, for the smallest module. */
  readonly words?: boolean | undefined;
  /** Sends every rule to the general engine, to test or measure it. */
  readonly engine?: "general" | undefined;
  readonly budgets?: Budgets | undefined;
}

export interface CompiledRule {
  readonly rule: Rule;
  readonly encoding: Encoding;
  /** Gives a verdict. */
  readonly recognizer: PackedMachine;
  /** Gives the marks of the first parse, and the part that an error is in. Undefined where the result has no fields to find. */
  readonly extractor: PackedMachine | undefined;
  /** Undefined for a rule that gets `is` alone. */
  readonly root: Root | undefined;
  readonly shortcuts: Shortcuts;
  /** Whether it gets a reader. */
  readonly isStreamed: boolean;
  /** For its JSON Schema, where it has both. */
  readonly pattern: string | undefined;
}

/** As much of a module as decides its types. */
export interface ShapedModule {
  readonly grammar: Grammar;
  readonly settings: Settings;
  readonly shapes: Shapes;
}

/** Everything that one module holds, before it is text. */
export interface Program extends ShapedModule {
  readonly builders: readonly Builder[];
  /** Whether those that read the input themselves look at a copy of it in bytes. */
  readonly readsBytes: boolean;
  /** What the extractors were made from. */
  readonly productions: readonly Production[];
  readonly rules: readonly CompiledRule[];
  /** What builders look ahead with, in the encoding of the first rule. */
  readonly predictions: PackedPredictions | undefined;
  /** What errors and completions speak in, if they are to. */
  readonly words: readonly Word[] | undefined;
  /** Empty without `format`. */
  readonly formatters: readonly Formatter[];
}
