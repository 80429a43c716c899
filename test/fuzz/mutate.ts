import { pick, type Random } from "../../generator/tools/sample/random.js";

/** What trips readers of any format. */
const AWKWARD = [
  ..."\0\t\n\r\f\x1b \u00A0\u0301\u200B\u2028\u202E\uFEFFé😀",
  "\uD800",
  "\r\n",
  "__proto__",
  "constructor",
];
const NUMBERS = ["0", "-1", "255", "256", "65536", "1114112", "4294967296", "9007199254740993", "1e999"];

/** A few random edits. `words` are pieces of the format's own syntax. */
export function mutate(original: string, words: readonly string[], random: Random): string {
  let text = original;
  for (let edits = 1 + random(4); edits > 0; edits--) {
    const start = random(text.length + 1);
    const end = start + random(pick([2, 8, 80], random));
    const piece = text.slice(start, end);
    const from = random(original.length);
    const word = pick(words, random);
    const replacements = [
      "",
      word,
      word + piece,
      word.repeat(pick([2, 40, 3000], random)) + piece,
      pick(AWKWARD, random) + piece,
      piece.repeat(2 + random(3)),
      piece.replace(/\d+/, pick(NUMBERS, random)),
      original.slice(from, from + random(120)),
    ];
    text =
      random(40) === 0 ? text.slice(0, start) : text.slice(0, start) + pick(replacements, random) + text.slice(end);
  }
  return text;
}

/** Changes one value somewhere inside, which gets past the JSON reader to the code behind it. */
export function mutateJson(value: unknown, words: readonly string[], random: Random): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random(12) === 0) {
    if (typeof value === "string" && random(5) > 0)
      return random(2) ? mutate(value, words, random) : pick(words, random);
    return pick([null, true, 0, -1, 1.5, "", [], {}, [value], { text: value }], random);
  }
  const chosen = pick(keys, random);
  const entries = Object.entries(value).flatMap(([key, member]) => {
    if (key !== chosen) return [[key, member]];
    const changed = [key, mutateJson(member, words, random)];
    return pick(
      [
        [changed],
        [changed],
        [changed],
        [changed],
        [],
        [
          [key, member],
          [pick(words, random), member],
        ],
      ],
      random,
    );
  });
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}
