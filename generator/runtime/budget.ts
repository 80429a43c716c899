/**
 * What one call may spend on a rule that needs the general engine, whose worst case is cubic. Assign to a member to
 * change it. A call may take `steps`, plus `stepsPerCharacter` for each character of its input.
 */
export const budget: { steps: number; stepsPerCharacter: number; bytes: number } = {
  steps: 50_000_000,
  stepsPerCharacter: 500,
  bytes: 1_073_741_824,
};

/** A call ran past `budget`. It says nothing of whether the input matches. */
export class BudgetError extends Error {
  override readonly name = "BudgetError";
  readonly exceeded: "steps" | "bytes";

  constructor(exceeded: "steps" | "bytes", limit: number) {
    super(`Gave up on this input after ${limit} ${exceeded}; raise budget.${exceeded} to go further`);
    this.exceeded = exceeded;
  }
}
