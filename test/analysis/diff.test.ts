import fc from "fast-check";
import { expect, test } from "vitest";
import { diffGrammars } from "../../generator/tools/diff/diff.js";
import { grammarOf } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches } from "../support/reference.js";

const diff = async (before, after, rules = ["s"]) =>
  diffGrammars(await grammarOf(before), await grammarOf(after), { rules });

test.each([
  ['s = 1*"a"', 's = "a" *"a"', { verdict: "same" }],
  ['s = 1*"a"', 's = s "a" / "a"', { verdict: "same" }],
  ["s = 2DIGIT", "s = 1*2DIGIT", { verdict: "wider", gained: "0" }],
  ["s = *ALPHA", "s = 1*ALPHA", { verdict: "narrower", lost: "" }],
  ["s = %x00-7A", "s = %x21-7E", { verdict: "different", gained: "{", lost: " " }],
  ['s = "(" *s ")"', 't = "(" *t ")"\ns = "(" *t ")"', { verdict: "same" }],
  ['s = s s / "a" / "b"', 's = "b" / "a" / s s', { verdict: "same" }],
  ['s = "(" *s ")" / x\nx = %x61-6D', 's = "(" *s ")" / x\nx = %x61-6E', { verdict: "wider", gained: "n" }],
  ['s = "(" *3s ")"', 's = "(" *2s ")"', { verdict: "narrower", lost: "(()()())" }],
])("%j against %j is proven", async (before, after, expected) => {
  expect((await diff(before, after)).rules).toEqual([{ rule: "s", proven: true, ...expected }]);
});

test("equal languages that it cannot prove equal are unknown, not the same", async () => {
  const { rules } = await diff('s = *( "(" s ")" )', 's = [ "(" s ")" s ]');
  expect(rules).toEqual([{ rule: "s", verdict: "unknown", proven: false }]);
});

test("compares two names, lists added and removed rules, and tells how types change", async () => {
  const alphabet = 'id = ALPHA / "-"\nsafe = ALPHA / DIGIT / "-"';
  expect((await diff(alphabet, alphabet, [["id", "safe"]])).rules).toEqual([
    { rule: "id", newRule: "safe", verdict: "wider", proven: true, gained: "0" },
  ]);
  const { rules, types } = await diff('s = "<" a\na = "a"\nold = "o"', 's = "<" [ a ]\na = "a"\nnew = missing', []);
  expect(rules.map(({ rule, verdict }) => `${rule} ${verdict}`)).toEqual([
    "s wider",
    "a same",
    "old removed",
    "new added",
  ]);
  expect(types).toEqual([{ type: "S", added: ["a: string | undefined"], removed: ["a: string"] }]);
});

test.each(["none", "any"])("on random grammars with recursion %s, no claim is false", async (recursion) => {
  const property = fc.asyncProperty(grammarCases(recursion), fc.nat(), async ({ abnf, inputs }, place) => {
    const strings = [...abnf.matchAll(/"[abc]"/g)];
    const at = strings[place % strings.length]?.index ?? abnf.length;
    const edited = abnf.slice(0, at) + abnf.slice(at).replace(/"[abc]"/, ['"b"', '("a" / "c")', '(*"a")'][place % 3]);
    const [before, after] = [await grammarOf(abnf), await grammarOf(edited)];
    const [{ gained, lost, proven }] = diffGrammars(before, after, { rules: ["r0"] }).rules;
    const change = (input) => Number(referenceMatches(after, 0, input)) - Number(referenceMatches(before, 0, input));
    if (gained !== undefined) expect(change(gained)).toBe(1);
    if (lost !== undefined) expect(change(lost)).toBe(-1);
    if (proven && gained === undefined) expect(inputs.map(change)).not.toContain(1);
    if (proven && lost === undefined) expect(inputs.map(change)).not.toContain(-1);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.ABNF2TS_RUNS ?? 40), endOnFailure: true });
});

test.each([
  ["a rule that takes over from a later one", "n = 1*ALPHA", "n = 1*( ALPHA / DIGIT )", "m"],
  ["a rule that is only renamed inside", "n = 1*k\nk = 2ALPHA", "n = 1*j\nj = 2ALPHA", undefined],
  ["a rule that is only written another way", "n = 1*ALPHA", "n = 1*( %x41-5A / %x61-7A )", undefined],
])("the parse around %s", async (_, old, current, lost) => {
  const [before, after] = await Promise.all([old, current].map((n) => grammarOf(`v = n / m\nm = 1*DIGIT\n${n}\n`)));
  expect(diffGrammars(before, after, { rules: ["v"] }).rules[0].parse?.before.rule).toBe(lost);
});
