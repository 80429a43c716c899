import type { CharSet } from "../../grammar/model.js";
import type { Dfa } from "../automata/dfa.js";

/** An automaton that looks ahead, from one of its states. */
export interface Automaton {
  readonly kind: "automaton";
  readonly dfa: Dfa;
  readonly state: number;
}

/** Option 1 is taken if one of these units comes next, and otherwise option 0. */
export interface NextUnit {
  readonly kind: "next";
  readonly set: CharSet;
}

/** What a builder does to check some text and pass it. An automaton finds the end of all that is left of the text. */
export type TextStep =
  /** One unit of each set. With `opensQuotes`, a plain value is what stands between this unit and the last. */
  | { readonly kind: "take"; readonly sets: readonly CharSet[]; readonly opensQuotes?: boolean }
  /** Any number of units. */
  | { readonly kind: "run"; readonly set: CharSet }
  | { readonly kind: "choose"; readonly test: NextUnit; readonly options: readonly (readonly TextStep[])[] }
  | Automaton;
