/**
 * Writes "what X matches and Y does not" as an ordinary expression.
 *
 * It reads X and Y side by side, a character at a time. Once Y can no longer match, the rest is simply the rest of X.
 * So `1*ALPHA` less `"to"` is, with "other" for the letters not named beside it:
 *
 *     other *ALPHA  /  "t" [ other *ALPHA  /  "o" 1*ALPHA ]
 *
 * Each pair of what is left of X and of Y is a state with one such equation.
 */
import { append, obtain } from "../support/maps.js";
import { segments, union } from "./charset.js";
import { type Equation, type Method, solve } from "./equations.js";
import type { CharSet } from "./model.js";
import type { Algebra, Regular } from "./regular.js";

export function difference(algebra: Algebra, allKept: Regular, allExcluded: Regular, method?: Method): Regular {
  const pairs: (readonly [kept: Regular, excluded: Regular])[] = [];
  const numbers = new Map<string, number>();
  const stateOf = (kept: Regular, excluded: Regular): number =>
    obtain(numbers, `${kept.id} ${excluded.id}`, () => pairs.push([kept, excluded]) - 1);

  stateOf(allKept, allExcluded);
  const equations = new Map<number, Equation>();
  for (const [state, [kept, excluded]] of pairs.entries()) {
    const moves = new Map<number, CharSet[]>();
    const exits = new Map<Regular, CharSet[]>();
    const sets = [kept, excluded].flatMap((expr) => algebra.moves(expr).map(({ set }) => set));
    for (const range of segments([...new Set(sets)])) {
      algebra.spend(1);
      const keptRest = algebra.derivative(kept, range[0]);
      if (keptRest === algebra.nothing) continue;
      const excludedRest = algebra.derivative(excluded, range[0]);
      if (excludedRest === algebra.nothing) append(exits, keptRest, [range]);
      else if (keptRest !== excludedRest) append(moves, stateOf(keptRest, excludedRest), [range]);
    }
    const endings = [...exits].map(([rest, sets]) => algebra.sequence([algebra.oneOf(union(sets)), rest]));
    const canEnd = kept.matchesEmpty && !excluded.matchesEmpty;
    equations.set(state, {
      moves: new Map([...moves].map(([target, sets]) => [target, algebra.oneOf(union(sets))])),
      finish: algebra.choice(canEnd ? [...endings, algebra.empty] : endings),
    });
  }
  return solve(algebra, equations, method);
}
