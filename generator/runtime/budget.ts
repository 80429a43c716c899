/** What one call may spend. Assign to a member to change it. */
export const budget: {
  /** How many brackets may be open at once in a rule that runs on a table. */
  depth: number;
  /** The general engine may take this many steps, and `stepsPerCharacter` more for each character of the input. */
  steps: number;
  stepsPerCharacter: number;
  /** The general engine's working memory. */
  bytes: number;
  /** How many readings of the input the general engine follows side by side, before it turns to a chart. */
  readings: number;
} = { depth: 1_000_000, steps: 50_000_000, stepsPerCharacter: 500, bytes: 1_073_741_824, readings: 1000 };

/** A call ran past `budget`. It says nothing of whether the input matches. */
export class BudgetError extends Error {
  override readonly name = "BudgetError";
  readonly exceeded: "depth" | "steps" | "bytes";

  constructor(exceeded: "depth" | "steps" | "bytes", limit: number) {
    const unit = exceeded === "depth" ? "levels" : exceeded;
    super(`Gave up on this input after ${limit} ${unit}; raise budget.${exceeded} to go further`);
    this.exceeded = exceeded;
  }
}
