// A search tries many inputs, so it passes over one that is very ambiguous for its rule.

import { BudgetError, budget } from "../runtime/budget.js";

/** Some milliseconds' worth of steps, beside those for each character. A chart is the quicker way to follow many readings once. */
const SEARCH_BUDGET = { steps: 20_000, readings: 50 };

/** Gives nothing if the work runs the general engine for long. */
export function unlessTooHard<T>(work: () => T, steps: number = SEARCH_BUDGET.steps): T | undefined {
  const usual = { ...budget };
  Object.assign(budget, SEARCH_BUDGET, { steps });
  try {
    return work();
  } catch (error) {
    if (error instanceof BudgetError) return undefined;
    throw error;
  } finally {
    Object.assign(budget, usual);
  }
}
