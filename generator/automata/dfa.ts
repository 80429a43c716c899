import type { CharSet } from "../grammar/model.js";

/** The group that some parses were in before a move, then the tags that they passed. */
export type History = readonly number[];

/** What a move does besides changing state. Equal actions are the same object. */
export interface Action {
  readonly kind: "move" | "push" | "resume" | "pop";
  /** For a pop: which of the stacked state's `resumes` to take. */
  readonly exit: number;
  /** One for each group of parses after the move. For a resume, the group in the stacked state replaces the tags. */
  readonly histories: readonly History[];
}

export interface Step {
  readonly target: number;
  readonly action: Action | undefined;
}

export interface Edge extends Step {
  readonly set: CharSet;
}

export interface State {
  readonly edges: readonly Edge[];
  /** Set if the input may end here. In a state that goes on the stack, the way into the brackets. */
  readonly end: Step | undefined;
  /** In a state that goes on the stack, the ways on after the closing bracket. */
  readonly resumes: readonly (Step | undefined)[];
}

/** A deterministic automaton, with a stack if any action pushes. State 0 is the start, and none is dead. */
export type Dfa = readonly State[];

export const usesStack = (dfa: Dfa): boolean => dfa.some((state) => state.resumes.length > 0);
