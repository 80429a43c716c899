/** What the reader refuses. Each is far above any published grammar; docs/grammars.md lists them for users. */
export const LIMITS = {
  /** Characters in one file, be it ABNF or a document. */
  fileLength: 16_000_000,
  /** Characters of ABNF in one file. */
  abnfLength: 1_000_000,
  /** Characters in one rule. The parser holds a few hundred bytes for each. */
  ruleLength: 100_000,
  /** Brackets open at once. Later stages recurse over a rule's body. */
  nesting: 100,
  /** `#` lists inside one another in one rule. Each level doubles the size of the expansion. */
  listNesting: 4,
  /** Elements in what one `<any X except Y>` works out to. */
  exceptSize: 20_000,
  repeatCount: 2 ** 31 - 1,
} as const;
