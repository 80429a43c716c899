// The analyses work on a grammar's values. Where those are the bytes of UTF-8, users still give and read strings.

import { type Dfa, plainState } from "../automata/dfa.js";
import type { Encoding } from "../compile/encoding.js";
import { has, intersection, union } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { octetString, octetsOfString, toOctets } from "../runtime/octets.js";
import { append, obtain } from "../support/maps.js";
import type { Speller } from "./sample/characters.js";

/** The string that a parser reads as these values, one to a character, if there is one. */
export function stringOfValues(values: string, encoding: Encoding): string | undefined {
  if (encoding !== "utf-8") return values;
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(octetsOfString(values));
  return octetString(toOctets(text)) === values ? text : undefined;
}

/** One for each form of sequence in RFC 3629, section 4, and readable where that form has any such. */
const CHARACTERS = ["é", "α", "一", "अ", "한", "Ａ", "😀", "\u{e0100}", "\u{10fffd}"].map((character) =>
  octetString(toOctets(character)),
);

/** Makes bytes that are spelled one after another add up to characters, where their sets allow. */
export function wholeCharacters(spell: Speller, encoding: Encoding): Speller {
  if (encoding !== "utf-8") return spell;
  let begun = "";
  return (literal) => {
    const spellByte = (set: CharSet): string => {
      const ascii = intersection(set, [[0, 0x7f]]);
      const character = CHARACTERS.find((bytes) => bytes.startsWith(begun) && has(set, bytes.charCodeAt(begun.length)));
      if (!character || (!begun && ascii.length)) {
        begun = "";
        return spell({ ...literal, chars: [ascii.length ? ascii : set] });
      }
      const byte = character[begun.length]!;
      begun = begun + byte === character ? "" : begun + byte;
      return byte;
    };
    const isAscii = literal.chars.every((set) => set.at(-1)![1] < 0x80);
    return isAscii ? spell(literal) : literal.chars.map(spellByte).join("");
  };
}

/** By the number of bytes after the first: the bits that mark that byte, and the characters that are so written. */
const SEQUENCES = [
  { mark: 0x00, leads: 0x80, characters: [0, 0x7f] },
  { mark: 0xc0, leads: 0x20, characters: [0x80, 0x7ff] },
  { mark: 0xe0, leads: 0x10, characters: [0x800, 0xffff] },
  { mark: 0xf0, leads: 0x08, characters: [0x10000, 0x10ffff] },
] as const;

const TAIL = { mark: 0x80, leads: 0x40 };

/** From an automaton over bytes, the one over the characters whose UTF-8 it takes. Some of its states may be dead. */
export function decodeAutomaton(dfa: Dfa): Dfa {
  const known = new Map<string, Map<number, CharSet>>();

  /** By the state that they lead to, the numbers that one marked byte and so many tails can spell. */
  const spelled = (state: number, { mark, leads }: typeof TAIL, tails: number): Map<number, CharSet> =>
    obtain(known, `${state} ${mark} ${tails}`, () => {
      const sets = new Map<number, CharSet[]>();
      for (let bits = 0; bits < leads; bits++) {
        const next = dfa[state]!.edges.find(({ set }) => has(set, mark + bits))?.target;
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
