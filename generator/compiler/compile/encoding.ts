import { intersection } from "../../grammar/charset.js";
import type { CharSet, Expr, Grammar, Rule } from "../../grammar/model.js";
import { findAlphabets, findFirsts } from "../terms/characters.js";
import { measure } from "../terms/measure.js";
import { plainProductions, reference, type Term } from "../terms/terms.js";

/** What a grammar's values are: the code points of a string, the bytes of its UTF-8, or the bytes of any data. */
export type Encoding = "code-points" | "utf-8" | "octets";

export interface EncodingSettings {
  /** Values are octets, and so is the text in results. */
  readonly octets?: boolean | undefined;
  /** By default, UTF-8 for a rule that spells out its sequences of bytes, and code points for any other. */
  readonly encoding?: "utf-8" | "code-points" | undefined;
}

/** Every value up to this one takes one index of the input. */
export const LAST_NARROW_VALUE: Record<Encoding, number> = { "code-points": 0xffff, "utf-8": 0x7f, octets: 0xff };

const OCTETS: CharSet = [[0, 0xff]];

export function findEncodings(
  grammar: Grammar,
  rules: readonly Rule[],
  settings: EncodingSettings,
): Map<Rule, Encoding> {
  const given = settings.octets ? "octets" : settings.encoding;
  const spellsUtf8 = given ? undefined : findUtf8Spellers(grammar, rules);
  return new Map(rules.map((rule) => [rule, given ?? (spellsUtf8!(rule) ? "utf-8" : "code-points")]));
}

const liesWithin = (set: CharSet, low: number, high: number): boolean =>
  set.length > 0 && set[0]![0] >= low && set.at(-1)![1] <= high;

/**
 * A rule spells UTF-8 if it has no value above a byte, and somewhere a byte that can only lead a sequence is followed by
 * one that can only continue it. Merely reaching %xFF is not enough: that may be Latin-1, or HTTP's obs-text.
 */
function findUtf8Spellers(grammar: Grammar, rules: readonly Rule[]): (rule: Rule) => boolean {
  const measures = measure(
    plainProductions(grammar),
    rules.map(({ id }) => id),
  );
  const alphabetOf = findAlphabets(measures);
  const hasOnlyBytes = ({ id }: Rule): boolean => {
    const last = alphabetOf(reference(id)).at(-1)?.[1] ?? 0;
    return last >= 0xc0 && last <= 0xff;
  };
  if (!rules.some(hasOnlyBytes)) return () => false;
  const firstsOf = findFirsts(measures);
  const hasPair = (items: readonly Term[]): boolean =>
    items.slice(1).some((item, index) => {
      const isTail = measures.shortest(item) > 0 && liesWithin(firstsOf(item), 0x80, 0xbf);
      return isTail && liesWithin(measures.oneOf(items[index]!) ?? [], 0xc0, 0xfd);
    });
  const hasSequence = measures.anywhere((term) => {
    if (term.kind === "literal") return hasPair(term.chars.map((set) => ({ kind: "literal", chars: [set] })));
    return term.kind === "sequence" && hasPair(term.items);
  });
  return (rule) => hasOnlyBytes(rule) && hasSequence(reference(rule.id));
}

function clip(expr: Expr): Expr {
  if (expr.kind === "literal") return { ...expr, chars: expr.chars.map((set) => intersection(set, OCTETS)) };
  if (expr.kind === "repeat") return { ...expr, item: clip(expr.item) };
  return expr.kind === "reference" ? expr : { ...expr, items: expr.items.map(clip) };
}

/** No byte is above 255, so such values must not count towards an error's offset or what it expects. */
export function clipToEncoding(grammar: Grammar, { octets, encoding }: EncodingSettings): Grammar {
  if (!octets && encoding !== "utf-8") return grammar;
  return { ...grammar, rules: grammar.rules.map((rule) => ({ ...rule, body: clip(rule.body) })) };
}
