import type { MediaRangeFields, MediaRangeInput, WeightedCodingFields, WeightedLanguageFields } from "./parser.js";

export type MediaRange = { type: string; subtype: string; parameters: Map<string, string>; q: number };
export type Coding = { coding: string; q: number };
export type Language = { language: string; q: number };
type Given<Value, Needed extends keyof Value> = Pick<Value, Needed> & Partial<Value>;

/** A weight of 1 goes without saying (RFC 9110, 12.4.2). */
const written = (q: number | undefined) => (q === 1 ? undefined : q);

export const mediaRange = {
  decode({ type = "*", subtype = "*", parameters: entries, q = 1 }: MediaRangeFields): MediaRange {
    const parameters = new Map<string, string>();
    for (let at = 0; at < entries.length; at++) parameters.set(entries[at]!.name, entries[at]!.value);
    if (parameters.size < entries.length) throw new Error("a parameter comes twice");
    return { type, subtype, parameters, q };
  },
  encode: (range: Given<MediaRange, "type" | "subtype">): MediaRangeInput => ({
    ...range,
    parameters: Array.from(range.parameters ?? [], ([name, value]) => ({ name, value })),
    q: written(range.q),
  }),
};

export const weightedCoding = {
  decode: ({ coding, q = 1 }: WeightedCodingFields): Coding => ({ coding, q }),
  encode: (given: Given<Coding, "coding">): WeightedCodingFields => ({ ...given, q: written(given.q) }),
};

export const weightedLanguage = {
  decode: ({ language, q = 1 }: WeightedLanguageFields): Language => ({ language, q }),
  encode: (given: Given<Language, "language">): WeightedLanguageFields => ({ ...given, q: written(given.q) }),
};
