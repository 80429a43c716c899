// Copying the input into bytes costs 50 ns, and then halves the time of each look at it. A short text that is read once does not repay that.

import { has, overlaps } from "../../grammar/charset.js";
import type { Dfa } from "../automata/dfa.js";
import type { Network } from "../automata/network.js";
import { setsReadBy } from "../automata/nfa.js";
import { SMALL_LETTERS } from "../prediction/units.js";

const LINE_FEED = 0x0a;

interface Traits {
  readonly network: Network;
  readonly nests: boolean;
  readonly hasList: boolean;
  readonly optionLookaheads: readonly Dfa[];
}

/** Whether input tends to be long, since it has lines or nests, or to be read twice, since it is a list and words choose its options. */
export function repaysCopying({ network, nests, hasList, optionLookaheads }: Traits): boolean {
  const hasLines = setsReadBy(network.nodes).some((set) => has(set, LINE_FEED));
  const moves = optionLookaheads.flat().flatMap(({ edges }) => edges);
  const passesWords = moves.some(({ set, action }) => !action && overlaps(set, SMALL_LETTERS));
  return hasLines || nests || (hasList && passesWords);
}
