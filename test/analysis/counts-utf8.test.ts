// Counts and UTF-8 in the tools. The generated parser is the judge of every string that a tool shows.

import { describe, expect, test } from "vitest";
import { checkGrammar, compileParser, diffGrammars, sample, sampleInvalid } from "../../generator/index.js";
import { createExampleFinder } from "../../generator/tools/page/examples.js";
import { findShortest } from "../../generator/tools/sample/shortest.js";
import { grammarOf } from "../support/generated.js";

const N = "\nn = 1*DIGIT";
const TAIL = "\ntail = %x80-BF";
const STRICT = `
wide = %xC2-DF tail / %xE0 %xA0-BF tail / %xE1-EC 2tail / %xED %x80-9F tail / %xEE-EF 2tail
  / %xF0 %x90-BF 2tail / %xF1-F3 3tail / %xF4 %x80-8F 2tail${TAIL}`;
const LAX = `\nwide = %xC0-DF tail / %xE0-EF 2tail / %xF0-F7 3tail / %xF8-FB 4tail${TAIL}`;

const examplesOf = (grammar) => createExampleFinder(findShortest(grammar))(grammar.rules[0]);

describe("samples and examples", () => {
  test.each([
    `s = n ":" <n times OCTET> CRLF${N}`,
    's = n ";" <n times ALPHA>\nn = 1*HEXDIG',
    "s = n <n times ALPHA>\nn = 4DIGIT",
    's = n ":" <n times ALPHA>\nn = %x31-39 *18DIGIT',
    's = n ":" <n times ALPHA>\nn = *DIGIT',
    's = n ":" <n times ALPHA>\nn = DIGIT / n DIGIT',
    `s = "*" n ":" <n times s> / "leaf" 2ALPHA\nn = %x32-39`,
    `s = n ":" <n times s>${N}`,
    `s = n "," m ":" 5( <n times "a"> ) [ <m times "b"> ] ( <n times "c"> / "d" )\nm = DIGIT${N}`,
    `s = 1*( ALPHA / wide )${STRICT}`,
    `s = 1*wide${LAX}`,
    `s = n ":" <n times OCTET> wide${N}${STRICT}`,
    `s = n ":" <n times wide>${N}${STRICT}`,
  ])("of %j match", async (abnf) => {
    const grammar = await grammarOf(abnf);
    const { is } = compileParser(grammar, "s");
    const { texts } = sample(grammar, "s", { count: 60 });
    expect(new Set(texts).size).toBeGreaterThan(2);
    expect(examplesOf(grammar)).not.toEqual([]);
    expect([...texts, ...examplesOf(grammar)].filter((text) => !is(text))).toEqual([]);
    expect(sampleInvalid(grammar, "s", is).texts.filter(is)).toEqual([]);
  });

  test("cover small counts, and what is counted", async () => {
    const grammar = await grammarOf(`s = n ":" <n times x>\nx = "a" / "b" / "c" / "d" / "e"${N}`);
    const { texts } = sample(grammar, "s");
    expect(texts.map((text) => Number.parseInt(text, 10))).toEqual(expect.arrayContaining([0, 1, 2]));
    expect([...new Set(texts.join("").toLowerCase().match(/[a-e]/g))].sort().join("")).toBe("abcde");
    expect(examplesOf(await grammarOf(`s = n ":" <n times OCTET> ","${N}`))).toEqual(["3:abc,"]);
  });

  test("say what they cannot write", async () => {
    const huge = await grammarOf('s = n <n times ALPHA>\nn = "1000000"');
    expect(() => sample(huge, "s")).toThrow("the limit for a sample");
    const overlong = await grammarOf("s = %xC0 %x80");
    expect(() => sample(overlong, "s")).toThrow("well-formed UTF-8");
    expect(sample(overlong, "s", { encoding: "code-points" }).texts).toEqual(["\xc0\x80"]);
  });
});

describe("diff", () => {
  const COUNT = `s = n ":" <n times ALPHA>${N}`;
  const TWO = (name) => `s = n "," m ":" <n times "a"> <m times "b"> <${name} times "c">\nm = 1*DIGIT${N}`;

  test.each([
    [COUNT, COUNT.replaceAll(/\bn\b/g, "size"), "same", true],
    [COUNT, `s = n ":" *ALPHA${N}`, "wider", false],
    [`s = n ":" *ALPHA${N}`, COUNT, "narrower", false],
    [COUNT, COUNT.replace("ALPHA", "VCHAR"), "wider", false],
    [COUNT, COUNT.replace("DIGIT", "HEXDIG"), "wider", false],
    [COUNT, COUNT.replace("1*DIGIT", "DIGIT"), "narrower", false],
    [TWO("n"), TWO("m"), "different", true],
    [`s = "(" s ")" / t\n${COUNT.replace("s", "t")}`, `s = "(" s ")" / t\nt = n ":" *ALPHA${N}`, "wider", false],
    [`s = "(" s ")" / t\n${COUNT.replace("s", "t")}`, `s = t / "(" s ")"\n${COUNT.replace("s", "t")}`, "same", true],
    [`s = wide${STRICT}`, "s = %x80-D7FF / %xE000-10FFFF", "same", true],
    [`s = wide${STRICT}`, `s = %xC2-DF tail${TAIL}`, "narrower", true],
    ["s = %xC3 %xA9", "s = %xC3 %xA9 / %x100", "different", true],
    [`s = "(" *s ")" / wide${STRICT}`, `s = "(" *s ")" / %xC2-DF tail${TAIL}`, "narrower", true],
    ['s = "(" *s ")" / %xC3 %xA9', 's = "(" *s ")" / %xC3 %xA9 / %x100', "different", true],
  ])("%j against %j is %s", async (before, after, verdict, proven) => {
    const grammars = [await grammarOf(before), await grammarOf(after)];
    const [found] = diffGrammars(...grammars, { rules: ["s"] }).rules;
    expect(found).toMatchObject({ verdict, proven });
    const verdicts = (text) => grammars.map((grammar) => compileParser(grammar, "s").is(text));
    if (found.gained !== undefined) expect(verdicts(found.gained)).toEqual([false, true]);
    if (found.lost !== undefined) expect(verdicts(found.lost)).toEqual([true, false]);
  });
});

describe("check", () => {
  const messages = async (abnf) =>
    (await checkGrammar(await grammarOf(abnf), { disable: ["slow-engine"] })).map(({ message }) => message);

  test.each([
    `s = 1*one\none = n ":" <n times OCTET>${N}`,
    `s = n ":" <n times ALPHA> rest\nrest = *ALPHA${N}`,
    `s = n ":" ( <n times ALPHA> / *ALPHA )${N}`,
  ])("does not take the count in %j for a plain repeat", async (abnf) => {
    expect(await messages(abnf)).toEqual([]);
  });

  test("shows whole characters", async () => {
    const [ambiguity] = await messages("s = a b\na = *e\nb = *e\ne = %xC3 %xA9");
    expect(ambiguity).toContain('"é" reads as { a: "é", b: "" }');
    expect(await messages("ALPHA = %x41-5A / %x61-7A / %xC3 %xA9")).toEqual([expect.stringContaining('matches "é"')]);
  });
});

describe("results", () => {
  test("counted text is one field", async () => {
    const { parse } = compileParser(await grammarOf(`s = n ":" <n times OCTET> ","${N}`));
    expect(parse("3:a,b,")).toEqual({ text: "3:a,b,", n: "3", value: "a,b" });
  });

  test.each([
    `s = 1*( ALPHA / wide )${STRICT}`,
    `s = key "=" wide\nkey = 1*ALPHA${STRICT}`,
    `s = key "=" lead tail\nkey = 1*ALPHA\nlead = %xC2-DF${TAIL}`,
    `s = key "=" %xE1-EC 2tail\nkey = 1*ALPHA${TAIL}`,
    `s = n ":" <n times wide>${N}${STRICT}`,
  ])("of %j hold whole characters", async (abnf) => {
    const grammar = await grammarOf(abnf);
    const { parse } = compileParser(grammar, "s");
    for (const text of sample(grammar, "s").texts) {
      const result = parse(text);
      const fields = typeof result === "string" ? [result] : Object.values({ ...result, text: "" }).flat();
      const wide = (string) => string.replace(/[\0-\x7f]/g, "");
      expect(wide(fields.join("")), JSON.stringify(result)).toBe(wide(text));
      expect(fields.filter((field) => typeof field !== "string" || !field.isWellFormed())).toEqual([]);
    }
  });
});
