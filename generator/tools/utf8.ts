// The analyses work on a grammar's values. Where those are the bytes of UTF-8, users still give and read strings.

import type { Encoding } from "../compiler/compile/encoding.js";
import { has, intersection } from "../grammar/charset.js";
import type { CharSet } from "../grammar/model.js";
import { octetString, octetsOfString, toOctets } from "../runtime/octets.js";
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
