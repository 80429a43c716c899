// A string that can be only a few fixed texts has those as its type:
//
//   op = "==" / "!="        "==" | "!="
//
// A string is the text as it was written, so a keyword that matches in either case stays a `string`.

import type { Rule } from "../../grammar/model.js";
import { obtain } from "../../support/maps.js";
import type { Measures } from "../terms/measure.js";
import { children, reference } from "../terms/terms.js";
import { TEXT, type TextShape } from "./model.js";
import { LONGEST_SPELLING } from "./traits.js";

/** More than any real choice of operators or keywords. A longer union is a class of words, and nobody switches on it. */
const MOST_SPELLINGS = 64;

/** Beyond ASCII, a value may be a byte of UTF-8 and not a character. */
const LAST_ASCII = 0x7f;

type Spellings = readonly string[] | undefined;

function distinct(texts: readonly string[]): Spellings {
  const spellings = [...new Set(texts)];
  return spellings.length <= MOST_SPELLINGS ? spellings : undefined;
}

const concatenate = (heads: Spellings, tails: Spellings): Spellings =>
  heads && tails && distinct(heads.flatMap((head) => tails.map((tail) => head + tail)));

/** Gives the shape of a rule's text. */
export function findTextShapes(measures: Measures): (rule: Rule) => TextShape {
  const spellingsOf = measures.define<Spellings>(
    undefined,
    (term, of) => {
      if (measures.longest(term) > LONGEST_SPELLING) return undefined;
      if (term.kind === "literal") {
        const ranges = term.chars.flat();
        const isExact = ranges.length === term.chars.length && ranges.every(([a, b]) => a === b && b <= LAST_ASCII);
        return isExact ? [String.fromCharCode(...ranges.map(([code]) => code))] : undefined;
      }
      const parts = children(term).map(of);
      if (!parts.every((part) => part !== undefined)) return undefined;
      if (term.kind === "choice") return distinct(parts.flat());
      if (term.kind !== "repeat") return parts.reduce<Spellings>(concatenate, [""]);
      // More turns than an option has make a run of characters.
      return term.max === 1 ? distinct([...parts.flat(), ...(term.min ? [] : [""])]) : undefined;
    },
    (a, b) => String(a) === String(b),
  );
  const shapes = new Map<Rule, TextShape>();
  return (rule) =>
    obtain(shapes, rule, () => {
      const spellings = spellingsOf(reference(rule.id));
      return spellings && spellings.length > 1 ? { kind: "text", spellings } : TEXT;
    });
}
