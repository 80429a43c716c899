export const LINT_NAMES = [
  "matches-nothing",
  "dead-alternative",
  "unreachable",
  "core-redefined",
  "slow-engine",
  "ambiguous",
] as const;

export type LintName = (typeof LINT_NAMES)[number];
