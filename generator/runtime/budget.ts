/** What one call may spend on a rule that needs the general engine. Assign to a member to change it. */
export const budget: {
  /** A call may take this many steps, and `stepsPerCharacter` more for each character of its input. */
  steps: number;
  stepsPerCharacter: number;
  /** Its working memory. */
  bytes: number;
  /** The steps for each character that it spends on backtracking, before it starts again with a chart. */
  backtracking: number;
} = { steps: 50_000_000, stepsPerCharacter: 500, bytes: 1_073_741_824, backtracking: 32 };

/** A call ran past `budget`. It says nothing of whether the input matches. */
export class BudgetError extends Error {
  override readonly name = "BudgetError";
  readonly exceeded: "steps" | "bytes";

  constructor(exceeded: "steps" | "bytes", limit: number) {
    super(`Gave up on this input after ${limit} ${exceeded}; raise budget.${exceeded} to go further`);
    this.exceeded = exceeded;
  }
}
