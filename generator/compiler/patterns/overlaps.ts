// Whether some text can be matched in two ways. Each question is answered by reading two expressions side by side.

import { overlaps } from "../../grammar/charset.js";
import type { Algebra, Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";

type Pair = readonly [Regular, Regular];

export class Overlaps {
  private readonly algebra: Algebra;
  private readonly knownExtensions = new Map<Regular, Regular[]>();

  constructor(algebra: Algebra) {
    this.algebra = algebra;
  }

  /** Whether some text matches both. */
  overlap(a: Regular, b: Regular): boolean {
    return this.canBothEnd([[a, b]]);
  }

  /** Whether some text can be cut in two places into a match of the one and a match of the other. */
  cutTwice(first: Regular, second: Regular): boolean {
    // The text between the cuts both extends a match of the first and begins a match of the second.
    const begun = this.extensions(first).flatMap((extension) => this.afterCharacter([extension, second]));
    const atLaterCut = [...this.walk(begun)].filter(([extension]) => extension.matchesEmpty);
    return this.canBothEnd(atLaterCut.map(([, rest]) => [rest, second]));
  }

  /** What can follow a whole match and make a longer one. */
  private extensions(expr: Regular): Regular[] {
    return obtain(this.knownExtensions, expr, () => {
      const atEnds = [...this.walk([[expr, expr]])].filter(([shorter]) => shorter.matchesEmpty);
      return [...new Set(atEnds.map(([, longer]) => longer))];
    });
  }

  private canBothEnd(starts: readonly Pair[]): boolean {
    for (const [a, b] of this.walk(starts)) if (a.matchesEmpty && b.matchesEmpty) return true;
    return false;
  }

  /** What is left of both after each text that both can begin with. */
  private *walk(starts: readonly Pair[]): Generator<Pair> {
    const pairs = new Map<number, Pair>();
    const add = (pair: Pair): unknown => pairs.set(pair[0].id * 2 ** 26 + pair[1].id, pair);
    starts.forEach(add);
    for (const pair of pairs.values()) {
      yield pair;
      this.afterCharacter(pair).forEach(add);
    }
  }

  private afterCharacter([a, b]: Pair): Pair[] {
    const [left, right] = [this.algebra.moves(a), this.algebra.moves(b)];
    // A comparison of two sets is far less work than a step that builds something.
    this.algebra.spend(1 + ((left.length * right.length) >> 3));
    const pairs: Pair[] = [];
    for (const one of left)
      for (const other of right) if (overlaps(one.set, other.set)) pairs.push([one.rest(), other.rest()]);
    return pairs;
  }
}
