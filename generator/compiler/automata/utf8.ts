import { has, intersection, union } from "../../grammar/charset.js";
import type { CharSet } from "../../grammar/model.js";
import { append, obtain } from "../../support/maps.js";
import { type Dfa, plainState } from "./dfa.js";

/** By the number of bytes after the first: the bits that begin that byte, and the characters that are so written. */
const SEQUENCES = [
  { prefix: 0x00, leads: 0x80, characters: [0, 0x7f] },
  { prefix: 0xc0, leads: 0x20, characters: [0x80, 0x7ff] },
  { prefix: 0xe0, leads: 0x10, characters: [0x800, 0xffff] },
  { prefix: 0xf0, leads: 0x08, characters: [0x10000, 0x10ffff] },
] as const;

const TAIL = { prefix: 0x80, leads: 0x40 };

/** From an automaton over bytes, the one over the characters whose UTF-8 it takes. Some of its states may be dead. */
export function decodeAutomaton(dfa: Dfa): Dfa {
  const known = new Map<string, Map<number, CharSet>>();

  /** By the state that they lead to, the numbers that one such byte and so many tails can spell. */
  const spelled = (state: number, { prefix, leads }: typeof TAIL, tails: number): Map<number, CharSet> =>
    obtain(known, `${state} ${prefix} ${tails}`, () => {
      const sets = new Map<number, CharSet[]>();
      for (let bits = 0; bits < leads; bits++) {
        const next = dfa[state]!.edges.find(({ set }) => has(set, prefix + bits))?.target;
        if (next === undefined) continue;
        const base = bits << (6 * tails);
        for (const [target, set] of tails ? spelled(next, TAIL, tails - 1) : [[next, [[0, 0]]] as const]) {
          append(
            sets,
            target,
            set.map(([first, last]) => [base + first, base + last] as const),
          );
        }
      }
      return new Map([...sets].map(([target, parts]) => [target, union(parts)]));
    });

  return dfa.map(({ end }, state) => {
    const edges = SEQUENCES.flatMap((sequence, tails) =>
      [...spelled(state, sequence, tails)].map(([target, set]) => ({
        set: intersection(set, [sequence.characters]),
        target,
        action: undefined,
      })),
    );
    return plainState(
      edges.filter(({ set }) => set.length),
      end,
    );
  });
}
