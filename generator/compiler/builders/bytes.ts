// Copying the input into bytes costs 50 ns, and then halves the time of each look at it. A short text that is read once does not repay that.

import { has, intersection } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import type { Dfa } from "../automata/dfa.js";
import type { Network } from "../automata/network.js";
import { setsReadBy } from "../automata/nfa.js";

const LINE_FEED = 0x0a;
const LETTERS: CharSet = [[0x61, 0x7a]];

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
  const passesWords = moves.some(({ set, action }) => !action && intersection(set, LETTERS).length > 0);
  return hasLines || nests || (hasList && passesWords);
}
