export interface Limits {
  readonly states: number;
  /** In nodes visited. */
  readonly work: number;
}

/** How large one deterministic automaton may get: before it is determinized, while, and once it is minimal. */
export interface DfaBudget extends Limits {
  readonly nodes: number;
  readonly minimalStates: number;
}

/** Past these the compiler takes a slower way. None of them changes a verdict or a parse. */
export interface Budgets {
  /** For a whole rule. Past it, the rule goes to the general engine. */
  readonly rule: DfaBudget;
  /** For a part of a rule that a lint looks at. Past it, the lint says nothing. */
  readonly part: DfaBudget;
  /** For looking ahead, in threads followed: for one question of a builder, and for all. Past it, builders read marks. */
  readonly prediction: { readonly question: number; readonly total: number };
  /** The most nodes that inlining one rule everywhere may add to a network. */
  readonly inlineCost: number;
  /** Past this a network inlines nothing, which keeps its size in proportion to the grammar's. */
  readonly nodesPerRule: number;
  /** Longer repeats are counted. */
  readonly unrolledTurns: number;
}

export const BUDGETS: Budgets = {
  rule: { nodes: 60_000, states: 16_000, work: 2_000_000, minimalStates: 4_000 },
  part: { nodes: 4_000, states: 2_000, work: 100_000, minimalStates: 1_100 },
  prediction: { question: 150_000, total: 1_000_000 },
  inlineCost: 40,
  nodesPerRule: 50,
  unrolledTurns: 16,
};

/** The engines at their plainest: no builder looks ahead, and a network inlines nothing. */
export const NO_OPTIMIZING: Partial<Budgets> = { prediction: { question: 0, total: 0 }, inlineCost: -1 };
