import { itemsOf } from "../../compiler/shape/elements.js";
import { findTraits } from "../../compiler/shape/traits.js";
import { sum } from "../../compiler/terms/measure.js";
import type { Expr } from "../../grammar/model.js";
import { choicesIn, type Finding, type LintContext } from "./lint.js";

const OPENERS = "([{<";
const CLOSERS = ")]}>";

/**
 * A slash binds less tightly than a sequence, so `"[" name / offset "]"` is `( "[" name ) / ( offset "]" )`. Its author
 * almost surely left out a pair of parentheses.
 */
export function splitBrackets({ grammar, rules }: LintContext): Finding[] {
  const { spelling } = findTraits(grammar);

  /** The brackets that an alternative leaves open, or closes without opening. A symbol on its own is no bracket. */
  const unmatched = (alternative: Expr): number[] => {
    const texts = itemsOf(alternative).map(spelling);
    const symbols = texts.includes(undefined) ? [...texts.join("")] : [];
    const count = (bracket: string): number => symbols.filter((symbol) => symbol === bracket).length;
    const depths = [...OPENERS].map((opener, pair) => count(opener) - count(CLOSERS[pair]!));
    // An interval such as `"[" low "," high ")"` is whole.
    return sum(depths) === 0 ? [] : depths;
  };
  // An operator comes before its operand, as in `"<" n / ">" n`, and a closing bracket after it.
  const closesAfterText = (alternative: Expr, closer: string): boolean => {
    const texts = itemsOf(alternative).map(spelling);
    return texts.findLastIndex((text) => text?.includes(closer)) > texts.lastIndexOf(undefined);
  };

  return rules.flatMap((rule) =>
    choicesIn(rule.body).flatMap(({ items }) => {
      const depths = items.map(unmatched);
      return [...OPENERS].flatMap((opener, pair) => {
        const closer = CLOSERS[pair]!;
        const opens = depths.findIndex((depth) => depth[pair]! > 0);
        const closes = items.findIndex(
          (item, at) => at > opens && depths[at]![pair]! < 0 && closesAfterText(item, closer),
        );
        if (opens < 0 || closes < 0) return [];
        return {
          message: `in rule "${rule.name}", this alternative opens "${opener}" and only another closes it`,
          span: items[opens]!.span,
          hint: `a slash splits the whole sequence; to share the brackets, write "${opener}" ( … / … ) "${closer}"`,
        };
      });
    }),
  );
}
