import type { ChoiceTerm, Term } from "./terms.js";

/** `[ x ]`, written as a choice of `x` and nothing so that each can be a kind of result. It must parse as the option does. */
export interface SplitOption extends ChoiceTerm {
  readonly isOption: true;
}

export const isSplitOption = (term: Term): boolean => (term as Partial<SplitOption>).isOption === true;
