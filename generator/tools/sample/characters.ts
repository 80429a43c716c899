import { has, intersection, overlaps } from "../../grammar/charset.js";
import type { CharSet, Literal } from "../../grammar/model.js";
import { textAt } from "../../grammar/syntax/source.js";
import { LAST_CODE_POINT } from "../../grammar/syntax/terminals.js";
import { pick, type Random } from "./random.js";

/** Writes a string that the literal matches. */
export type Speller = (literal: Literal) => string;

/** A low surrogate is never written, since it would fuse with a high one before it into another character. */
const WRITABLE: CharSet = [
  [0, 0xdbff],
  [0xe000, LAST_CODE_POINT],
];

/** From the easiest to read to the hardest. */
const TIERS: readonly CharSet[] = [
  [range("0", "9"), range("a", "z")],
  [range("!", "~")],
  [range(" ", " ")],
  [range("à", "ö"), range("α", "ω"), range("一", "三"), range("😀", "😏")],
  [range("\t", "\n")],
  [
    [0xa1, 0xd7ff],
    [0xe000, LAST_CODE_POINT],
  ],
  WRITABLE,
];

export const isWritable = (literal: Literal): boolean => literal.chars.every((set) => overlaps(set, WRITABLE));

/** Mostly letters and digits, and a quoted string as the grammar spells it; at times other printable characters. */
export function readableSpeller(random: Random): Speller {
  return (literal) => {
    const varied = random(8) === 0;
    const quoted = varied ? undefined : quotedText(literal);
    return quoted ?? literal.chars.map((set) => anyOf(mostReadable(set, varied ? 1 : 0), random)).join("");
  };
}

/** Favours the ends of ranges, which is where two grammars tend to differ. */
export function edgeSpeller(random: Random): Speller {
  const spell = (set: CharSet) =>
    random(2) === 0 ? anyOf(set, random) : String.fromCodePoint(pick(set.flat(), random));
  return (literal) => literal.chars.map((set) => spell(intersection(set, WRITABLE))).join("");
}

/** The characters at each end of each range, and those just outside. */
export function edgeCharacters(literal: Literal): string[] {
  return literal.chars
    .flatMap((set) => set.flatMap(([first, last]) => [first - 1, first, last, last + 1]))
    .filter((value) => value >= 0 && value <= LAST_CODE_POINT)
    .map((value) => String.fromCodePoint(value));
}

/** A set's easiest character to read, and a rank that is lower for easier ones. */
export function easiestCharacter(set: CharSet): { code: number; rank: number } {
  const tiers = [[range("a", "z")], ...TIERS, set];
  const rank = tiers.findIndex((tier) => overlaps(set, tier));
  return { code: intersection(set, tiers[rank]!)[0]![0], rank };
}

function mostReadable(set: CharSet, firstTier: number): CharSet {
  for (const tier of TIERS.slice(firstTier)) {
    const common = intersection(set, tier);
    if (common.length > 0) return common;
  }
  return [];
}

function quotedText({ chars, span }: Literal): string | undefined {
  const text = /^(?:%[is])?"(.*)"$/i.exec(textAt(span))?.[1];
  // The blanks and commas of a `#` list have the span of the whole list.
  const fits = text?.length === chars.length && chars.every((set, at) => has(set, text.charCodeAt(at)));
  return fits ? text : undefined;
}

function anyOf(set: CharSet, random: Random): string {
  const [first, last] = pick(set, random);
  return String.fromCodePoint(first + random(last - first + 1));
}

function range(first: string, last: string): CharSet[number] {
  return [first.codePointAt(0)!, last.codePointAt(0)!];
}
