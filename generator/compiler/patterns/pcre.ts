// What PCRE2 asks of a pattern, as it is built by default.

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
        : CLASS + WIDE_RANGE * set.filter(([, last]) => last > 0xff).length;
    }
    case "repeat": {
      const turns = Math.max(1, expr.max === Infinity ? expr.min : expr.max);
      return expr.item.kind === "literal" && turns <= MOST ? parts + BRACKETS : turns * (parts + 2 * BRACKETS);
    }
    case "sequence":
      return parts;
    default:
      return parts + BRACKETS + 3 * partsOf(expr).length;
  }
}
