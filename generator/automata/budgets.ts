import type { Limits } from "./determinize.js";

/** How large one deterministic automaton may get: before it is determinized, while, and once it is minimal. */
export interface DfaBudget extends Limits {
  readonly nodes: number;
  readonly minimalStates: number;
}

/** Past these the compiler takes a slower way. None of them changes a verdict or a parse. */
export interface Budgets {
  /** For a whole rule. Past it, the rule goes to the general engine. */
  readonly rule: DfaBudget;
  /** For a regular part within the general engine. Past it, the part is taken apart. */
  readonly token: DfaBudget;
  /** For a sequence or choice as a token. Its parts can be tokens too, and those are shared and stay in the cache. */
  readonly compoundToken: DfaBudget;
  /** The most nodes that inlining one rule everywhere may add. The first at which the network fits is used. */
  readonly inlineCosts: readonly number[];
  readonly networkNodes: number;
  /** Keeps the network of a small grammar small. */
  readonly nodesPerRule: number;
  /** Longer repeats are counted. */
  readonly unrolledTurns: number;
}

export const BUDGETS: Budgets = {
  rule: { nodes: 60_000, states: 16_000, work: 2_000_000, minimalStates: 4_000 },
  token: { nodes: 4_000, states: 2_000, work: 100_000, minimalStates: 1_100 },
  compoundToken: { nodes: 2_000, states: 500, work: 30_000, minimalStates: 160 },
  inlineCosts: [4_000, 1_000, 200, 40],
  networkNodes: 12_000,
  nodesPerRule: 50,
  unrolledTurns: 16,
};

const NO_DFA: DfaBudget = { nodes: 0, states: 0, work: 0, minimalStates: 0 };

/** The general engine at its plainest: no tokens, and nothing inlined. */
export const NO_OPTIMIZING: Partial<Budgets> = { token: NO_DFA, compoundToken: NO_DFA, inlineCosts: [] };
