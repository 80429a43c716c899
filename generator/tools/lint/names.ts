/** Those that matter most come first. */
export const LINT_NAMES = [
  "matches-nothing",
  "split-brackets",
  "dead-alternative",
  "ambiguous",
  "unreachable",
  "core-redefined",
  "old-notation",
  "slow-engine",
] as const;

export type LintName = (typeof LINT_NAMES)[number];
