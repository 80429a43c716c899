import type { Source } from "../../grammar/syntax/source.js";

/** What the head of an RFC says of earlier ones, each as "RFC2616". */
export interface Masthead {
  readonly obsoletes: readonly string[];
  readonly updates: readonly string[];
}

/** About a page, which the masthead never outgrows. */
export const MASTHEAD_LENGTH = 3_000;

export function readMasthead({ text }: Source): Masthead {
  // The authors stand in a column on the right, and a list of numbers may go on below.
  const leftColumn = text.slice(0, MASTHEAD_LENGTH).replace(/(?<=[^\s:]) {3,}\S.*/g, "");
  const listed = (label: string): string[] => {
    const list = new RegExp(String.raw`\b${label}(?: RFCs?)?(?::|=") *((?:(?:RFCs?[ #]*)?\d+(?:,\s*)?)+)`, "i");
    return Array.from(list.exec(leftColumn)?.[1]?.match(/\d+/g) ?? [], (number) => `RFC${Number(number)}`);
  };
  return { obsoletes: listed("Obsoletes"), updates: listed("Updates") };
}
