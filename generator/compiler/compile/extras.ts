/** The functions that a start rule gets only on request. */
export const EXTRAS = ["format", "prefix", "stream", "schema", "complete"] as const;

export type Extra = (typeof EXTRAS)[number];
