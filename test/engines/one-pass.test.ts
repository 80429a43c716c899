// Which grammars get builders that read the input themselves, and that those give what the general engine gives.

import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { compileParser, createParsers } from "../../generator/compiler/emit/in-memory.js";
import { runs, SEED } from "../support/engines.js";
import { generateSource, grammarOf, moduleOf, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { textsOf } from "../support/texts.js";

const WORDS = "a = 1*ALPHA\nb = 1*ALPHA\nn = 1*DIGIT";

const rootsOf = async (abnf, rules = ["s"]) =>
  compile(await grammarOf(`${abnf}\n${WORDS}`), { rules }).rules.map(({ root }) => root);

test.each([
  ["the next character", 's = a [ ":" n ]'],
  ["a character after any number of others", 's = [ a "@" ] b'],
  ["a keyword against a catch-all", 's = a "=" n / "q=" n'],
  ["blanks that either side could take", 's = a *SP *( *SP "," n ) *SP'],
  ["a text that ends before its last blanks", "s = t *SP\nt = a *( 1*SP a )"],
  ["what follows in the caller", 's = t "." n\nt = a *( "." b )'],
  ["what follows a list's last turn", 's = *( "-" t )\nt = ALPHA 1*( "-" 2*8ALPHA )'],
  ["brackets", 's = a / "(" s *( SP s ) ")"'],
])("one pass decides by %s", async (_, abnf) => {
  expect(await rootsOf(abnf)).toMatchObject([{ isOnePass: true }]);
});

test.each([
  ['s = t "!" n / t "?" a\nt = "(" *t ")"', /"s", it would have to look (ahead through a recursion|too far ahead)/],
  ['s = *( t / a "," ) [ n ]\nt = b 1*( "," b ) "!"', /quadratic time/],
  ['s = t "." n / "(" t\nt = a *( "." n )', /depends on the caller/],
  ['s = n ":" <n times OCTET> a', /it counts/],
])("%j is left to marks, with the reason", async (abnf, reason) => {
  expect(await rootsOf(abnf)).toMatchObject([{ isOnePass: false, obstacle: expect.stringMatching(reason) }]);
});

test.each([
  ['s = t "=" u\nt = 1*%x80-FF\nu = 1*%x80-FF', true],
  ['s = t "=" u\nt = *( %xC2-DF %x80-BF )\nu = *( "a" / %x80-FF )', true],
  ['s = t [ "=" u ]\nt = *( %xC2-EF / "a" / %x80-BF )\nu = %xE2 2%x80-BF', true],
  ["s = t u\nt = %xC2-EF\nu = 1*%x80-BF", false],
  ["s = t *u\nt = 1*2%x80-FF\nu = %x80-FF", false],
  ['s = *u "=" t\nt = *"a"\nu = %x80-FF', true],
])("%j in UTF-8 is read in one pass unless a text could end within a character", async (abnf, isOnePass) => {
  const grammar = await grammarOf(abnf);
  const settings = { rules: ["s"], encoding: "utf-8" };
  const programs = [compile(grammar, settings), compile(grammar, { ...settings, engine: "general" })];
  expect(programs[0].rules[0].root.isOnePass).toBe(isOnePass);
  const [own, general] = programs.map((one) => textsOf([..."a=é€😀"], 4).map(createParsers(one)[0].tryParse));
  expect(own).toEqual(general);
});

test("a rule that needs marks costs the module's other rules nothing", async () => {
  const abnf = 's = p *( "," p )\nt = p ":" n ":" <n times OCTET>\np = a "=" b';
  expect(await rootsOf(abnf, ["s", "t"])).toMatchObject([{ isOnePass: true }, { isOnePass: false }]);
  const { parseS, parseT } = await moduleOf(`${abnf}\n${WORDS}`, { rules: ["s", "t"] });
  expect(parseS("x=y").p).toEqual([parseT("x=y:1:z").p]);
});

test("a module that reads in one pass has no scan, log or trace, and its errors still name their part", async () => {
  const abnf = `s = a "=" n\n${WORDS}`;
  expect(generateSource(await grammarOf(abnf), { rules: ["s"], with: ["prefix"] })).not.toMatch(
    /function (advance|trace)/,
  );
  const { parseS } = await moduleOf(abnf, { rules: ["s"] });
  expect(thrown(() => parseS("x=1y"))).toMatchObject({ offset: 3, part: "n" });
});

test("an error names a part that can be empty, once the input is in it", async () => {
  const { parseS } = await moduleOf(`s = a [ "?" q ] [ "#" n ]\nq = *ALPHA\n${WORDS}`, { rules: ["s"] });
  expect(["x?y!", "x?!"].map((input) => thrown(() => parseS(input)).part)).toEqual(["q", undefined]);
});

test.each([
  ['s = [ u "@" ] a\nu = *( ALPHA / ":" )', "a:@1"],
  ['s = [ u ":" ] p\nu = ALPHA *( ALPHA / DIGIT )\np = *( ALPHA / %x80-10FFFF )', "a:1😀"],
  ['s = 1*( ( a "=" n / b ) LF )', "a=1\n"],
])("a word that %j looks ahead through is passed once", async (abnf, units) => {
  const grammar = await grammarOf(`${abnf}\n${WORDS}`);
  expect(generateSource(grammar, { rules: ["s"] })).toContain("at = Math.max(at, ahead)");
  const texts = textsOf([...units], 5);
  const [own, general] = [undefined, "general"].map((engine) => compileParser(grammar, "s", { engine }).tryParse);
  expect(texts.map(own)).toEqual(texts.map(general));
});

test("input that stops matching deep within brackets is refused, however deep", async () => {
  const { tryParseS } = await moduleOf(`s = a / "(" s *( SP s ) ")"\n${WORDS}`, { rules: ["s"] });
  for (const depth of [10, 47, 48, 49, 100_000]) {
    const [open, close] = ["(x ".repeat(depth), ")".repeat(depth)];
    expect([`${open}!${close}`, `${open}x${close}!`, `(!${open}x${close})`].map(tryParseS)).toEqual(
      new Array(3).fill(undefined),
    );
    expect(tryParseS(`(${open}x${close} ${open}y${close})`).s[1].text).toBe(`${open}y${close}`);
  }
});

test("a builder declares the variables that it uses, whatever its text and labels hold", async () => {
  const abnf = 's = t u\nt = DQUOTE [ "end" ] m\nu = m ";"\nm = "input" / "at" / "a"';
  const { parseS } = await moduleOf(abnf, { rules: ["s"], components: { u: { is: { kindOf: "m" } } } });
  expect(parseS('"endata;')).toMatchObject({ t: { m: "at" }, u: { is: "a" } });
  expect((await moduleOf('s = g ";"\ng = "a"', { rules: ["s"] })).parseS("a;")).toEqual({ text: "a;", g: "a" });
});

test("a converter sees nothing of an input that does not match", async () => {
  const seen = [];
  const grammar = await grammarOf(`s = n "," n\n${WORDS}`);
  const program = compile(grammar, { rules: ["s"], converted: ["n"] });
  const [{ tryParse }] = createParsers(program, { n: (text) => seen.push(text) });
  expect([program.rules[0].root.isOnePass, tryParse("1,x"), seen]).toEqual([true, undefined, []]);
});

test("on random grammars, in each encoding, one pass gives what the general engine gives", { timeout: 0 }, async () => {
  const readBytes = new Set();
  const cases = fc.oneof(grammarCases("none", 30), grammarCases("brackets", 30));
  const encodings = fc.constantFrom(undefined, undefined, "utf-8");
  const property = fc.asyncProperty(cases, encodings, fc.boolean(), async ({ abnf, inputs }, encoding, positions) => {
    const grammar = await grammarOf(abnf);
    const settings = { rules: ["r0"], encoding, positions, with: ["prefix"] };
    const program = compile(grammar, settings);
    if (!program.rules[0].root.isOnePass) return;
    readBytes.add(program.readsBytes);
    const [[own], [general]] = [program, compile(grammar, { ...settings, engine: "general" })].map((one) =>
      createParsers(one),
    );
    const resultsOf = ({ tryParse, parsePrefix }) => inputs.map((input) => [tryParse(input), parsePrefix(input)]);
    expect(resultsOf(own)).toEqual(resultsOf(general));
  });
  await fc.assert(property, { seed: SEED, numRuns: runs(40) * 3, endOnFailure: true });
  expect(readBytes).toEqual(new Set([true, false]));
});

test("pure converters run before the match is sure, and change no result or error", async () => {
  const seen = [];
  const n = (text) => {
    seen.push(text);
    if (text === "0") throw new RangeError("zero");
    return Number(text);
  };
  const { parse, tryParse } = compileParser(await grammarOf('s = n "," n\nn = 1*DIGIT'), "s", {
    convert: { n },
    pureConverters: true,
  });
  expect([tryParse("1,"), seen]).toEqual([undefined, ["1"]]);
  expect(parse("1,2")).toMatchObject({ n: 1, n_2: 2 });
  expect(() => parse("0,2")).toThrow("a converter refused");
  expect(() => parse("0,")).toThrow("unexpected end");
});
