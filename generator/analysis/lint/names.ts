export const LINT_NAMES = [
  "matches-nothing",
  "dead-alternative",
  "unreachable",
  "core-redefined",
  "old-notation",
  "slow-engine",
  "ambiguous",
] as const;

export type LintName = (typeof LINT_NAMES)[number];
