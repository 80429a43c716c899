import type { CharSet } from "../../grammar/model.js";

/** Where a group of readings comes from: its group before the move, and the tags that it passes. */
export interface History {
  readonly group: number;
  readonly tags: readonly number[];
  /** After a closing bracket, its group at the opening one, if there were several. */
  readonly stackedGroup: number | undefined;
}

export type CountEffect = "firstDigit" | "nextDigit" | "firstHexDigit" | "nextHexDigit" | "takeTurn" | "keepCount";

/** What a move does besides changing state. Equal actions are the same object. */
export interface Action {
  readonly effect: "push" | "pop" | CountEffect | undefined;
  /** For a pop: which of the stacked state's `resumes` to take. */
  readonly exit: number;
  /** One for each group after the move, or none if the groups go on as they were. */
  readonly histories: readonly History[];
  /** In an automaton that looks ahead for a builder: what it has found, and whether it stops there. */
  readonly prediction?: { readonly outcome: number; readonly isLast: boolean };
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
  /** A move that has to do with a count leads to a state that has only these. */
  readonly byCount: { readonly ifZero: Step; readonly ifMore: Step } | undefined;
  /** The rule being read, where that is certain. */
  readonly part: string | undefined;
  /** The words that can start here. */
  readonly words?: readonly number[];
}

/** A deterministic automaton, perhaps with a stack and a count. State 0 is the start, and none is dead. */
export type Dfa = readonly State[];

export function plainState(edges: readonly Edge[], end?: Step): State {
  return { edges, end, resumes: [], byCount: undefined, part: undefined };
}

export const usesStack = (dfa: Dfa): boolean => dfa.some(({ resumes }) => resumes.length > 0);

export const usesCount = (dfa: Dfa): boolean => dfa.some(({ byCount }) => byCount !== undefined);
