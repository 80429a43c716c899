import { ALL_CHARACTERS, charsOf, difference, union } from "../../../grammar/charset.js";
import type { CharSet } from "../../../grammar/model.js";
import type { Conversion, Decoding } from "./model.js";

/** The characters without which a conversion changes nothing. Undefined if it can change any text. */
function triggersOf(conversion: Conversion): CharSet | undefined {
  if (conversion.name === "lowercase") return [[0x41, 0x5a]];
  // In a module that reads octets, those beyond ASCII are decoded too.
  if (conversion.name === "percent-decoded") return union([charsOf("%"), [[0x80, 0xff]]]);
  if (conversion.name !== "unquoted" || conversion.isPadded) return undefined;
  return union(conversion.quotings.map(({ delimiter, escape: escaper }) => charsOf(delimiter + escaper)));
}

/** A text of only these characters is its own value, and so is one between two of the quote. */
export interface PlainText {
  readonly characters: CharSet;
  readonly quote?: CharSet | undefined;
}

export function plainTextOf({ before, after, conversions }: Decoding): PlainText | undefined {
  const triggers = conversions.map(triggersOf);
  if (before || after || !triggers.every((set) => set !== undefined)) return undefined;
  const [quoting] = conversions.flatMap((conversion) => (conversion.name === "unquoted" ? conversion.quotings : []));
  return { characters: difference(ALL_CHARACTERS, union(triggers)), quote: quoting && charsOf(quoting.delimiter) };
}
