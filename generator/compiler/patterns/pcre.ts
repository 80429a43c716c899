// What PCRE2 asks of a pattern, as it is built by default.

import type { CharSet } from "../../grammar/model.js";
import { partsOf, type Regular } from "../../grammar/regular.js";

/** Its compiled code is linked by offsets of two bytes, and so is a count. */
const MOST = 65_535;

// In bytes of compiled code, rounded up.
const CHARACTER = 5;
const CLASS = 37;
const WIDE_RANGE = 9;
const BRACKETS = 7;

/** Without that mode, it would read the bytes of UTF-8 as characters. */
export function needsUtfMode(expr: Regular): boolean {
  return expr.kind === "literal" ? expr.chars.some((set) => set.at(-1)![1] > 0x7f) : partsOf(expr).some(needsUtfMode);
}

const wideRangesOf = (set: CharSet): number => set.filter(([, last]) => last > 0xff).length;

/** With more ranges beyond U+00FF than this, a class may be compiled as a sorted list. */
const MOST_UNLISTED = 4;

/** In such a list, PCRE2 10.47 loses the upper part of a range that goes from U+00FF on to U+0100. */
export const isMisreadByPcre = (listed: CharSet): boolean =>
  wideRangesOf(listed) > MOST_UNLISTED && listed.some(([first, last]) => first <= 0xff && last >= 0xff);

/** The class that is written may list what the set lacks, which has a range or two more. */
const mayBeSplit = (expr: Regular): boolean =>
  expr.kind === "literal" && wideRangesOf(expr.chars[0] ?? []) + 2 > MOST_UNLISTED;

export const fitsPcre = (expr: Regular): boolean => compiledSize(expr) < MOST;

/** At most. A group with a count is compiled once for each turn. */
function compiledSize(expr: Regular): number {
  const parts = partsOf(expr).reduce((sum, part) => sum + compiledSize(part), 0);
  switch (expr.kind) {
    case "literal": {
      const [set = []] = expr.chars;
      // One letter in both cases is compiled as one character.
      const isCharacter = set.every(
        ([first, last], index) =>
          first === last && (index === 0 || (first >= 0x61 && first <= 0x7a && first === set[0]![0] + 0x20)),
      );
      return isCharacter && !/[ks]/.test(String.fromCodePoint(set[1]?.[0] ?? 0))
        ? CHARACTER
        : CLASS + WIDE_RANGE * wideRangesOf(set) + (mayBeSplit(expr) ? CLASS + 2 * BRACKETS : 0);
    }
    case "repeat": {
      const turns = Math.max(1, expr.max === Infinity ? expr.min : expr.max);
      const isOneClass = expr.item.kind === "literal" && !mayBeSplit(expr.item);
      return isOneClass && turns <= MOST ? parts + BRACKETS : turns * (parts + 2 * BRACKETS);
    }
    case "sequence":
      return parts;
    default:
      return parts + BRACKETS + 3 * partsOf(expr).length;
  }
}
