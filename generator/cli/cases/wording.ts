import { printable } from "../../grammar/syntax/report.js";
import type { Difference } from "../../tools/cases/printed.js";
import { resultAsJson } from "../match/json.js";
import { toJson } from "../terminal.js";

/** Two values of this length fit on a line or two. */
const LONGEST_VALUE = 100;

const DIFFERENCES_SHOWN = 10;

const shorten = (json: string): string => (json.length > LONGEST_VALUE ? `${json.slice(0, LONGEST_VALUE)}…` : json);

export const quoteInput = (input: string): string => shorten(toJson(input));

function quoteValue(value: unknown): string {
  if (value === undefined) return "nothing";
  const json = resultAsJson(value, true);
  return Array.isArray(value) && json.length > LONGEST_VALUE
    ? `a list of ${value.length}, ${shorten(json)}`
    : shorten(json);
}

/** An indented line for each, with a word before each of its two values. */
export function describeDifferences(differences: readonly Difference[], oneSide: string, otherSide: string): string[] {
  const lines = differences.slice(0, DIFFERENCES_SHOWN).map(({ path, expected, actual }) => {
    const member = path && `${shorten(printable(path))}: `;
    return `  ${member}${oneSide} ${quoteValue(expected)}, ${otherSide} ${quoteValue(actual)}`;
  });
  return differences.length > lines.length ? [...lines, `  and ${differences.length - lines.length} more`] : lines;
}
