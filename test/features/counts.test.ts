import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { summarize } from "../../generator/compiler/compile/summary.js";
import { ENGINES, parsersOn, runs, SEED, spans, wholeTree } from "../support/engines.js";
import { grammarOf, moduleOf, thrown } from "../support/generated.js";
import { referenceOffset, referenceParse } from "../support/reference.js";

const NETSTRINGS = 'all = 1*one\none = length ":" data ","\nlength = 1*DIGIT\ndata = *OCTET';
const COUNTED = 'all = 1*one\none = length ":" <length times OCTET> ","\nlength = 1*DIGIT';

/** Each uses only its own rules, so that a whole tree is the reference's derivation. */
const countingGrammars = fc
  .tuple(
    fc.constantFrom("one", "1*one", '*( one / "a" )', 'one / *( n / x / ":" )', '"(" *r0 ")" / one', "one r0 / one"),
    fc.constantFrom(
      'n ":" <n times x>',
      "n <n times x>",
      'n ":" <n times x> *x',
      '*%x30-31 n ":" <n times x>',
      'n ":" <n times x> ":" <n times "a">',
      'n m ":" <n times x> <m times "a">',
      'n ":" *( <n times x> ":" )',
      'n [ ":" <n times x> ]',
      'n ( ":" <n times x> / "a" *x )',
    ),
    fc.constantFrom("%x30-32", "1*%x30-32", "*%x30-31", '%x30-31 / "A"'),
    fc.constantFrom('"a"', '"a" / "aa"', "%x30-61", '"(" *x ")" / "a"', 'm <m times "a">'),
  )
  .map(([r0, one, n, x]) => `r0 = ${r0}\none = ${one}\nn = ${n}\nx = ${x}\nm = %x30-32\n`);

const inputs = fc.array(
  fc.string({
    unit: fc.constantFrom("0:", "1:a", "2:aa", "1", "2", "a", "a", ":", "1a", "(", ")", "10:aa"),
    maxLength: 4,
  }),
  { minLength: 40, maxLength: 40 },
);

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText, forGrammar, used } = parsersOn(engine);

  test("a count ends its text, whatever that holds", async () => {
    expect((await fromText(NETSTRINGS)).parse("5:a,1:b,").one).toHaveLength(2);
    const { parse, is } = await fromText(COUNTED);
    expect(parse("5:a,1:b,").one).toHaveLength(1);
    expect(parse("3:a,b,0:,").one.map(({ text }) => text)).toEqual(["3:a,b,", "0:,"]);
    expect(["2:abc,", "999:abc,", `${"9".repeat(400)}:a,`].filter(is)).toEqual([]);
    expect(thrown(() => parse("2:abc,"))).toMatchObject({ offset: 4, expected: ['","'] });
    expect(is(`5000:${",".repeat(5001)}`)).toBe(true);
  });

  test("a number of HEXDIG is hexadecimal, and a UTF-8 grammar counts bytes", async () => {
    const chunk = 'chunk = size ";" <size times OCTET>\nsize = 1*HEXDIG';
    expect(["a;0123456789", "10;0123456789", "B;0123456789a"].map((await fromText(chunk)).is)).toEqual([
      true,
      false,
      true,
    ]);
    expect(["1;é", "2;é"].map((await fromText(chunk)).is)).toEqual([true, false]);
    expect(["1;é", "2;é", "5;a😀"].map((await fromText(chunk, { encoding: "utf-8" })).is)).toEqual([false, true, true]);
  });

  test("verdicts, parses and offsets are the reference's", { timeout: 0 }, async () => {
    let matches = 0;
    const property = fc.asyncProperty(countingGrammars, inputs, async (abnf, texts) => {
      const grammar = await grammarOf(abnf);
      const { is, parse } = forGrammar(grammar, wholeTree(grammar));
      for (const input of texts) {
        const derivation = referenceParse(grammar, 0, input);
        expect([input, is(input)]).toEqual([input, derivation !== undefined]);
        if (derivation) expect(spans(parse(input))).toEqual(spans(derivation));
        else expect([input, thrown(() => parse(input)).offset]).toEqual([input, referenceOffset(grammar, 0, input)]);
        matches += derivation ? 1 : 0;
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: runs(40), endOnFailure: true });
    expect(matches).toBeGreaterThan(50);
    expect(used).toContain(engine.engine ?? "dfa");
  });
});

test("a count that every reading agrees on runs on a table, in generated code too", async () => {
  expect(summarize(compile(await grammarOf(COUNTED))).map(({ engine }) => engine)).toEqual(["dfa", "dfa"]);
  expect((await moduleOf(COUNTED)).parseAll("1:,,2:ab,").one).toHaveLength(2);
});

test.each([
  ["s = <n times OCTET> n\nn = DIGIT", "must come before it"],
  ["s = [ n ] <n times OCTET>\nn = DIGIT", "must come before it"],
  ["s = n <n times OCTET>\nn = ALPHA", "decimal or hexadecimal digits"],
  ["s = n <n times x>\nn = DIGIT\nx = *ALPHA", "can match the empty string"],
  ["s = n 20( <n times ALPHA> )\nn = DIGIT", "more than 16 turns"],
  ["s = n <n times ALPHA or so>\nn = DIGIT", "prose"],
])("%j is refused", async (abnf, message) => {
  const grammar = await grammarOf(abnf);
  expect(() => compile(grammar, { rules: ["s"] })).toThrow(message);
});
