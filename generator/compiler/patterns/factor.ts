// Choices, with what their options share at both ends written once: `abd|acd` is `a[bc]d`. No match gains a path by it.

import type { Algebra, Regular } from "../../grammar/regular.js";
import { obtain } from "../../support/maps.js";

export type Either = (found: Regular, known: Regular) => Regular;

/** How many items two options have in common at their start and at their end, and the size of those. */
interface Shared {
  readonly head: number;
  readonly tail: number;
  readonly size: number;
}

/** Whether every group that opens among these items closes among them too. */
export function isBalanced(items: readonly Regular[]): boolean {
  let depth = 0;
  for (const item of items) {
    if (item.kind === "tag") depth += item.tag > 0 ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}

export function createFactoring(algebra: Algebra): Either {
  const known = new Map<string, Regular>();

  /** Joins an option to the one that it shares most with, and the result in turn. */
  const add = (options: readonly Regular[], option: Regular): Regular[] => {
    algebra.spend(options.length);
    const items = algebra.itemsOf(option);
    let best: (Shared & { other: Regular }) | undefined;
    for (const other of options) {
      const shared = findShared(items, algebra.itemsOf(other));
      if (shared && shared.size > (best?.size ?? 0)) best = { ...shared, other };
    }
    if (!best) return [option, ...options];
    const { head, tail, other } = best;
    const middleOf = (all: readonly Regular[]): Regular => algebra.sequence(all.slice(head, all.length - tail));
    const middle = either(middleOf(items), middleOf(algebra.itemsOf(other)));
    const joined = algebra.sequence(items.toSpliced(head, items.length - head - tail, middle));
    return add(
      options.filter((one) => one !== other),
      joined,
    );
  };

  const either: Either = (found, others) => {
    if (found === algebra.nothing || found === others) return others;
    if (others === algebra.nothing) return found;
    return obtain(known, `${found.id} ${others.id}`, () => {
      // An option such as `x?` may be all that the other shares: `x?|yx?` is `y?x?`.
      const isShared = findShared(algebra.itemsOf(found), algebra.itemsOf(others)) !== undefined;
      if (isShared) return algebra.choice(add([others], found));
      return algebra.choice(algebra.optionsOf(found).reduceRight(add, algebra.optionsOf(others)));
    });
  };
  return either;
}

/** The most that can be taken off both, if what is left of each holds only whole groups. */
function findShared(a: readonly Regular[], b: readonly Regular[]): Shared | undefined {
  const shortest = Math.min(a.length, b.length);
  let [heads, tails] = [0, 0];
  while (heads < shortest && a[heads] === b[heads]) heads++;
  while (tails < shortest && a.at(-1 - tails) === b.at(-1 - tails)) tails++;
  for (let count = Math.min(heads + tails, shortest); count > 0; count--) {
    for (let head = Math.min(heads, count); head >= 0 && count - head <= tails; head--) {
      const tail = count - head;
      if (![a, b].every((items) => isBalanced(items.slice(head, items.length - tail)))) continue;
      const size = a.toSpliced(head, a.length - count).reduce((sum, item) => sum + item.size, 0);
      return { head, tail, size };
    }
  }
  return undefined;
}
