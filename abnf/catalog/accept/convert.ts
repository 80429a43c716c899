import type { MediaRangeFields, MediaRangeInput, WeightedCodingFields, WeightedLanguageFields } from "./parser.js";

export type MediaRange = { type: string; subtype: string; parameters: Map<string, string>; q: number };
export type Coding = { coding: string; q: number };
export type Language = { language: string; q: number };

/** A weight of 1 goes without saying (RFC 9110, 12.4.2). */
const written = (q: number) => (q === 1 ? undefined : q);

export const mediaRange = {
  decode({ type = "*", subtype = "*", parameters, q = 1, later }: MediaRangeFields): MediaRange {
    later?.forEach((value, name) => {
      if (parameters.has(name)) throw new Error("a parameter comes twice");
      parameters.set(name, value);
    });
    return { type, subtype, parameters, q };
  },
  encode: (range: MediaRange): MediaRangeInput => ({ ...range, q: written(range.q) }),
};

export const weightedCoding = {
  decode: ({ coding, q = 1 }: WeightedCodingFields): Coding => ({ coding, q }),
  encode: ({ coding, q }: Coding): WeightedCodingFields => ({ coding, q: written(q) }),
};

export const weightedLanguage = {
  decode: ({ language, q = 1 }: WeightedLanguageFields): Language => ({ language, q }),
  encode: ({ language, q }: Language): WeightedLanguageFields => ({ language, q: written(q) }),
};

export const accept = {
  decode: ({ ranges }: { ranges: MediaRange[] }): MediaRange[] => ranges,
  encode: (ranges: MediaRange[]): { ranges: MediaRange[] } => ({ ranges }),
};

export const acceptEncoding = {
  decode: ({ codings }: { codings: Coding[] }): Coding[] => codings,
  encode: (codings: Coding[]): { codings: Coding[] } => ({ codings }),
};

export const acceptLanguage = {
  decode: ({ languages }: { languages: Language[] }): Language[] => languages,
  encode: (languages: Language[]): { languages: Language[] } => ({ languages }),
};
