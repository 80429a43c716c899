import fc from "fast-check";
import { loadGrammar } from "../../generator/documents/load.js";
import { ownRules, reachableRules } from "../../generator/grammar/select.js";
import { soundRules } from "../../generator/tools/sound.js";
import { corpusSource } from "../support/corpus.js";

/** A result without the `text` of the objects that have other members. */
export function fieldsOnly(value) {
  if (Array.isArray(value)) return value.map(fieldsOnly);
  if (typeof value !== "object" || value instanceof Uint8Array) return value;
  const entries = Object.entries(value);
  const kept = entries.length > 1 ? entries.filter(([key]) => key !== "text") : entries;
  return Object.fromEntries(kept.map(([key, field]) => [key, fieldsOnly(field)]));
}

const TERMINALS = ['"-"', '"+"', '","', '"|"', '"."', '"ok"', '"no"', '""', "SP", "*SP", "BIT", "1*BIT", "%x78-79"];

const LEAVES = 'word = 1*%x61-62\nletter = %x61-62\nnumber = 1*BIT\ncomma = *SP "," *SP\nyes = "yes"\nminus = "-"\n';

/** Grammars written as real ones are, with keywords, marks, lists and named characters. The start rule is r0. */
export function protocolGrammars(): fc.Arbitrary<string> {
  const expression = (names: string[], depth: number): fc.Arbitrary<string> => {
    const leaf = fc.oneof(fc.constantFrom(...TERMINALS), fc.constantFrom(...names));
    if (!depth) return leaf;
    const inner = expression(names, depth - 1);
    const several = fc.array(inner, { minLength: 2, maxLength: 3 });
    return fc.oneof(
      { weight: depth < 3 ? 5 : 0, arbitrary: leaf },
      { weight: 4, arbitrary: several.map((items) => `( ${items.join(" ")} )`) },
      { weight: 3, arbitrary: several.map((items) => `( ${items.join(" / ")} )`) },
      { weight: 2, arbitrary: inner.map((item) => `[ ${item} ]`) },
      fc.tuple(fc.constantFrom("*", "1*", "2", "*2", "#"), inner).map(([count, item]) => `${count}( ${item} )`),
      fc.tuple(inner, leaf).map(([item, mark]) => `( ${item} *( ${mark} ${item} ) )`),
    );
  };
  const leaves = ["word", "letter", "number", "comma", "yes", "minus"];
  const [item, mark] = [expression(leaves, 1), fc.constantFrom('","', '"|"', "comma", "SP")];
  const recursive = fc
    .tuple(item, mark, item)
    .chain(([a, mark, b]) =>
      fc.constantFrom(
        `${a} ${mark} r2 / ${a}`,
        `${a} [ ${mark} r2 ] / ${b}`,
        `r2 ${mark} ${a} / ${b}`,
        `${a} r2 / ${b}`,
        `"(" *r2 ")" / ${a}`,
      ),
    );
  const bodies = fc.tuple(expression([...leaves, "r1", "r1", "r2"], 3), expression([...leaves, "r2"], 2), recursive);
  return fc.noBias(bodies).map((rules) => rules.map((body, index) => `r${index} = ${body}\n`).join("") + LEAVES);
}

/** RFCs of the corpus that have a rule of some size without imports. */
export const REAL_RFCS = [
  2425, 2849, 3261, 3339, 3966, 3986, 4180, 4512, 4566, 4647, 5228, 5234, 5321, 5322, 5424, 5545, 5646, 5802, 6265,
  6350, 6376, 6570, 6901, 7208, 7489, 7950, 8141, 8259, 8610, 9051, 9110, 9485, 9535, 9651,
];

/** An RFC, and the rule of it that reaches the most others, up to a size that compiles quickly. */
export async function realGrammar(rfc: number, mostRules = 30) {
  const grammar = await loadGrammar({ grammar: corpusSource(rfc) });
  const sound = soundRules(grammar);
  const [{ rule }] = ownRules(grammar)
    .filter((rule) => sound.has(rule))
    .map((rule) => ({ rule, size: reachableRules(grammar, [rule]).length }))
    .filter(({ size }) => size <= mostRules)
    .sort((a, b) => b.size - a.size);
  return { grammar, rule };
}
