/**
 * Rewrites an expression so that a backtracking engine takes linear time on it.
 *
 * Such an engine tries every path through the expression that the input allows. If no text has more than k paths, it
 * reaches each place in the expression at most k times at each offset. So the expression is kept as the grammar wrote it
 * wherever that has one path, and the smallest part that has more is replaced: by what one option adds to another, or by
 * the expression of its DFA. Only options outside every loop may overlap, since their paths do not multiply with the input.
 */
import { difference } from "../../grammar/difference.js";
import { type Algebra, partsOf, type Regular, TooLarge } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";
import { dfaOf, expressionOf } from "./automaton.js";
import type { Either } from "./factor.js";
import { Overlaps } from "./overlaps.js";

/** The k above. It is a factor in the worst case, and the few rules that would need more are rewritten instead. */
const MOST_PATHS = 16;

/** For one way to mend a part, where others remain to be tried. */
const STEPS_PER_TRY = 300_000;

/** Thrown where a text has two paths that differ in their groups, so that a group might not be the parser's field. */
export class UnsureGroups {
  readonly tags: readonly number[];

  constructor(expr: Regular) {
    this.tags = tagsIn(expr).map(Math.abs);
  }
}

/** With repeats. */
export function tagsIn(expr: Regular): number[] {
  return expr.kind === "tag" ? [expr.tag] : expr.hasTags ? partsOf(expr).flatMap(tagsIn) : [];
}

interface Rewritten {
  readonly expr: Regular;
  /** No text has more. */
  readonly paths: number;
}

export class Linearizer {
  /** The parts being rewritten, outermost first. After a failure, those that it lay in. */
  readonly open: Regular[] = [];
  private readonly algebra: Algebra;
  private readonly either: Either;
  private readonly overlaps: Overlaps;
  private readonly known = new Map<string, Rewritten>();

  constructor(algebra: Algebra, either: Either) {
    this.algebra = algebra;
    this.either = either;
    this.overlaps = new Overlaps(algebra);
  }

  linearize(expr: Regular): Regular {
    this.open.length = 0;
    return this.rewrite(expr, false).expr;
  }

  private rewrite(expr: Regular, needsOnePath: boolean): Rewritten {
    if (expr.kind === "literal" || expr.kind === "tag") return { expr, paths: 1 };
    return obtain(this.known, `${expr.id} ${needsOnePath}`, () => {
      this.open.push(expr);
      let result: Rewritten;
      if (expr.kind === "sequence") result = this.sequence(expr.items, needsOnePath);
      else if (expr.kind === "repeat" && expr.max > 1) result = { expr: this.loop(expr), paths: 1 };
      else result = this.choice(this.algebra.optionsOf(expr), needsOnePath);
      this.open.pop();
      return result.paths > MOST_PATHS ? this.rewrite(expr, true) : result;
    });
  }

  /** Works from the end. An item whose end is not certain takes in as few of those after it as will make it so. */
  private sequence(items: readonly Regular[], needsOnePath: boolean): Rewritten {
    const { algebra, overlaps } = this;
    /** Each stands for the items as far as its `end`. */
    const done: (Rewritten & { end: number })[] = [];
    const firstOfDone = (count: number): Regular => algebra.sequence(done.slice(0, count).map(({ expr }) => expr));
    for (let start = items.length - 1; start >= 0; start--) {
      let next = { ...this.rewrite(items[start]!, needsOnePath), end: start + 1 };
      while (overlaps.cutTwice(next.expr, firstOfDone(done.length))) {
        let count = 1;
        while (!overlaps.cutTwice(next.expr, firstOfDone(count))) count++;
        const { end } = done[count - 1]!;
        this.open.push(algebra.sequence(items.slice(start, end)));
        next = { expr: this.byDfa(algebra.sequence([next.expr, firstOfDone(count)])), paths: 1, end };
        this.open.pop();
        done.splice(0, count);
      }
      done.unshift(next);
    }
    return { expr: firstOfDone(done.length), paths: done.reduce((product, { paths }) => product * paths, 1) };
  }

  private loop(repeat: Regular & { kind: "repeat" }): Regular {
    const { algebra } = this;
    if (repeat.hasTags) throw new UnsureGroups(repeat);
    const min = repeat.item.matchesEmpty ? 0 : repeat.min;
    const turn = repeat.max === Infinity && min <= 1 ? this.withoutInnerLoops(repeat.item) : repeat.item;
    const around = this.open.length;
    const item = algebra.attempt(Infinity, () => this.rewrite(turn, true).expr);
    // The loop as a whole may be simpler than its turn: `*( known / any )` is often just `*any`.
    if (!item || item.matchesEmpty) {
      const whole = this.byDfa(repeat);
      this.open.length = around;
      return whole;
    }
    const isUnsure = this.overlaps.cutTwice(item, algebra.repeat(Math.max(min - 1, 0), repeat.max - 1, item));
    return isUnsure ? this.byDfa(repeat) : algebra.repeat(min, repeat.max, item);
  }

  /** Within an endless loop, `1*a`, `[ a ]` and `*a *b` say no more than `a` and `a / b`. */
  private withoutInnerLoops(turn: Regular): Regular {
    const isChoice = turn.kind === "repeat" ? turn.min <= 1 : turn.kind === "choice" || turn.matchesEmpty;
    return isChoice ? this.algebra.choice(partsOf(turn).map((part) => this.withoutInnerLoops(part))) : turn;
  }

  private choice(options: readonly Regular[], needsOnePath: boolean): Rewritten {
    // Each group holds options that overlap only one another.
    let groups: Rewritten[][] = [];
    for (const option of options) {
      const next = this.rewrite(option, needsOnePath);
      const overlapsNext = ({ expr }: Rewritten): boolean => this.overlaps.overlap(expr, next.expr);
      const met = groups.filter((group) => group.some(overlapsNext));
      groups = [...groups.filter((group) => !met.includes(group)), this.join(met.flat(), next, needsOnePath)];
    }
    const pathsIn = (group: readonly Rewritten[]): number => group.reduce((sum, { paths }) => sum + paths, 0);
    return { expr: this.anyOf(groups.flat()), paths: Math.max(1, ...groups.map(pathsIn)) };
  }

  /** Options that say the same as some earlier ones and one that overlaps them. */
  private join(earlier: readonly Rewritten[], next: Rewritten, needsOnePath: boolean): Rewritten[] {
    if (!earlier.length) return [next];
    const { algebra, either } = this;
    const both = algebra.choice([...earlier, next].map(({ expr }) => expr));
    if (both.hasTags) throw new UnsureGroups(both);
    const less = (kept: Regular, excluded: Regular): Regular | undefined =>
      algebra.attempt(STEPS_PER_TRY, () => difference(algebra, kept, excluded, { either }));

    const remnants = earlier.map(({ expr }) => less(expr, next.expr));
    const needed = earlier.filter((_, index) => remnants[index] !== algebra.nothing);
    if (!needed.length) return [next];
    const added = less(next.expr, this.anyOf(earlier));
    if (added === algebra.nothing) return [...earlier];
    if (!needsOnePath) return [...needed, next];

    const ways = [
      added && algebra.attempt(STEPS_PER_TRY, () => either(this.anyOf(earlier), added)),
      remnants.every((remnant) => remnant !== undefined) &&
        algebra.attempt(STEPS_PER_TRY, () => remnants.reduceRight((all, one) => either(one, all), next.expr)),
      algebra.attempt(STEPS_PER_TRY, () => this.byDfa(both)),
    ];
    const [expr] = ways.flatMap((way) => way || []).sort((a, b) => a.size - b.size);
    if (!expr) throw new TooLarge();
    return [{ expr, paths: 1 }];
  }

  private anyOf(options: readonly Rewritten[]): Regular {
    return options.reduceRight((all, { expr }) => this.either(expr, all), this.algebra.nothing);
  }

  private byDfa(expr: Regular): Regular {
    if (expr.hasTags) throw new UnsureGroups(expr);
    return expressionOf(this.algebra, this.either, dfaOf(this.algebra, expr));
  }
}
