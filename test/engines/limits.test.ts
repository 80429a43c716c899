// Grammars and inputs that would blow up a DFA, the call stack or the time.

import { describe, expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { summarize } from "../../generator/compiler/compile/summary.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { readOwn } from "../support/files.js";
import { generateSource, grammarOf, moduleOf, runSource } from "../support/generated.js";

const DOUBLING = Array.from({ length: 40 }, (_, level) => `r${level} = r${level + 1} r${level + 1}`).join("\n");

describe.each([
  ["a long line", "s = *998text\ntext = %x20-7E", ["x".repeat(998)], ["x".repeat(999)]],
  ["a huge repeat", "s = 1*65535OCTET", ["x".repeat(65535)], ["", "x".repeat(65536)]],
  ["the largest repeat", 's = 2*2147483647"x"', ["xx", "x".repeat(5000)], ["x"]],
  [
    "nested counts",
    's = 20( 30*40x ";" )\nx = "x" DIGIT',
    [`${"x1".repeat(35)};`.repeat(20)],
    [`${"x1".repeat(41)};`.repeat(20)],
  ],
  [
    "an exploding DFA",
    's = *("a" / "b") "a" 30("a" / "b")',
    [`${"ba".repeat(2000)}${"b".repeat(30)}`],
    [`a${"b".repeat(31)}`],
  ],
  [
    "rules that double",
    `s = r0 / r30\n${DOUBLING}\nr40 = "x"`,
    ["x".repeat(1024)],
    ["x".repeat(1023), "x".repeat(1025)],
  ],
  [
    "a long chain of rules",
    `s = c0\n${Array.from({ length: 2500 }, (_, n) => `c${n} = "x" [ c${n + 1} ]`).join("\n")}\nc2500 = "y"`,
    ["xxx"],
    ["xy"],
  ],
])("%s", (_, abnf, accepted, rejected) => {
  test("is exact on a lazy table and on the chart", async () => {
    const source = generateSource(await grammarOf(abnf), { rules: ["s"] });
    const engines = source.slice(source.indexOf("// The engines."), source.indexOf("// The tables."));
    expect(source.length - engines.length).toBeLessThan(45_000 + 25 * abnf.length);
    for (const readings of [1000, 0]) {
      const { isS, parseS, budget = {} } = runSource(source);
      budget.readings = readings;
      for (const input of accepted) expect([isS(input), parseS(input).text ?? parseS(input)]).toEqual([true, input]);
      for (const input of rejected) expect(() => parseS(input)).toThrow("Invalid s");
    }
  });
});

const DEEP = 100_000;

describe.each([
  ["brackets", 's = "(" [ s ] ")"', `${"(".repeat(DEEP)}${")".repeat(DEEP)}`, "one-pass"],
  ["right recursion", 's = "a" [ s ]', "a".repeat(DEEP), "one-pass"],
  ["left recursion", 's = s "a" / "a"', "a".repeat(DEEP), "general"],
  [
    "recursion that only counting ends",
    's = "a" s "bb" / "a" s "c" / "a"',
    `${"a".repeat(DEEP)}${"c".repeat(DEEP - 1)}`,
    "general",
  ],
])("%s, 100,000 deep", (_, abnf, input, engine) => {
  test("gets a verdict and a parse on the engine that the compiler picks, a lazy table and the chart", async () => {
    const grammar = await grammarOf(abnf);
    const [picked, general] = [undefined, "general"].map((engine) => generateSource(grammar, { rules: ["s"], engine }));
    const onChart = runSource(general);
    onChart.budget.readings = 0;
    for (const { isS, parseS } of [...Array.from(new Set([picked, general]), runSource), onChart]) {
      expect([isS(input), isS(`${input}!`)]).toEqual([true, false]);
      let depth = 0;
      for (let node = parseS(input); node; node = node.s) depth++;
      expect(depth).toBe(DEEP);
    }
  });

  test("parses on the expected engine", async () => {
    expect(summarize(compile(await grammarOf(abnf), { rules: ["s"] })).at(-1).engine).toBe(engine);
  });
});

test.each([
  ["one long string", `"${"ab".repeat(1900)}"`, "ab".repeat(1900)],
  ["nested repeats", '15( 16( 16"a" ) )', "a".repeat(3840)],
  ["runs in a row", '5( 16( 16( 1*"a" "b" 1*"c" ) ) )', "aabc".repeat(1280)],
])("a field with thousands of states in a row gives a small module: %s", async (_, body, x) => {
  const source = generateSource(await grammarOf(`s = x "," y\nx = ${body}\ny = 1*DIGIT`), { rules: ["s"] });
  const { parseS, tryParseS } = runSource(source);
  expect([parseS(`${x},7`).y, tryParseS(`${x.slice(0, -1)},7`)]).toEqual(["7", undefined]);
  expect(source.length).toBeLessThan(150_000);
});

test("work past the budget ends in its own error, and the module goes on working", async () => {
  const { isS, tryParseS, budget, BudgetError, ParseError } = await moduleOf('s = s t / "a"\nt = s', { rules: ["s"] });
  Object.assign(budget, { steps: 10_000, stepsPerCharacter: 0 });
  for (const run of [isS, tryParseS]) expect(() => run(`${"a".repeat(500)}!`)).toThrow(BudgetError);
  expect(new BudgetError("steps", 1)).not.toBeInstanceOf(ParseError);
  expect(tryParseS("aaa")).toMatchObject({ t: [{ text: "a" }, { text: "a" }] });
  Object.assign(budget, { steps: Infinity, bytes: 200_000 });
  expect(() => tryParseS("a".repeat(100))).toThrow("budget.bytes");
  budget.bytes = 2 ** 30;
  expect(tryParseS("a".repeat(100)).text).toHaveLength(100);
});

test("a module carries only the engines that it needs", async () => {
  const source = async (abnf, settings) => generateSource(await grammarOf(abnf), settings);
  expect(await source('s = 1*"a"', { recognizers: ["s"] })).not.toMatch(/class Chart|function trace|ParseError/);
  expect(await source('s = "(" [ s ] ")"', { rules: ["s"] })).not.toMatch(
    /class Chart|class Inbox|class Refusal|applyCount/,
  );
  expect(await source('s = s s / "a"', { recognizers: ["s"] })).not.toMatch(/function trace|class Pruning|ParseError/);
});

test.each([
  ["a or b", 's = a / both / "(" s ")"\nboth = s " or " s\na = "a"', "a or ", "a"],
  ["(a) or b", 's = a / both / "(" s ")"\nboth = s " or " s\na = "a"', "(a) or ", "a"],
  ["1+2*3", 's = s "+" s / s "*" s / DIGIT', "1*2+", "3"],
])("an ambiguous expression such as %s takes linear work", async (_, abnf, operation, last) => {
  const { isS, parseS, budget } = await moduleOf(abnf, { rules: ["s"] });
  Object.assign(budget, { steps: 100_000, stepsPerCharacter: 100 });
  const input = operation.repeat(5000) + last;
  expect([isS(input), isS(`${input}!`), parseS(input).text]).toEqual([true, false, input]);
});

test("more escapes than a shortcut takes still match, as does a run across the table's pauses", async () => {
  const { isS } = await moduleOf('s = *( %x61-7A / "%" 2DIGIT / %x3B1-3C9 )');
  for (const unit of ["%20", "abc", "αβ"]) {
    expect([
      isS(unit.repeat(5000)),
      isS(`${unit.repeat(5000)}!`),
      isS(`${"%20".repeat(1000)}${unit.repeat(5000)}`),
    ]).toEqual([true, false, true]);
  }
});

test("words that could be cut anywhere take linear work, on a lazy table and on the chart", async () => {
  const abnf = 's = 1*word "<" / 1*word "@" [ s ] s\nword = [ note ] 1*ALPHA [ note ]\nnote = "(" [ note ] ")"';
  const { parseS, budget } = await moduleOf(abnf, { rules: ["s"], engine: "general" });
  for (const readings of [1000, 0]) {
    Object.assign(budget, { readings, steps: 0, stepsPerCharacter: 200 });
    expect(parseS(`${"a".repeat(20_000)}@b<`).word).toHaveLength(1);
  }
});

test("comments that may or may not nest take linear work, though readings are dropped", async () => {
  const abnf = 's = *( " " / comment ) ( "x" s / "y" )\ncomment = "{-" rest\nrest = comment rest / %x20-7E rest / "-}"';
  const { isS, budget } = await moduleOf(abnf, { recognizers: ["s"] });
  Object.assign(budget, { readings: 20, steps: 0 });
  expect(isS(`${"{- a -}x".repeat(1000)}y`)).toBe(true);
});

test("left recursion three brackets deep needs no chart", async () => {
  const { parseS, budget } = await moduleOf('s = s "+" p / p\np = "(" s ")" / 1*"a"', { rules: ["s"] });
  Object.assign(budget, { readings: 250, bytes: 0 });
  const input = `((${"a".repeat(100)}+a+a+a)+a)+a`;
  expect(parseS(input).text).toBe(input);
});

test.each([
  "*( 1*10000ALPHA [ SP ] )",
  '*100000( "a" / "aa" )',
  '*15000( "a" / "aa" )',
  '1*5000( 1*500ALPHA [ "_" ] )',
])("%s takes linear work on a run", async (body) => {
  const { isS, tryParseS, budget } = await moduleOf(`s = ${body}`, { rules: ["s"], engine: "general" });
  budget.steps = 0;
  const run = "a".repeat(20_000);
  expect([isS(run), isS(`${run}!`), tryParseS(`${run}!`)]).toEqual([true, false, undefined]);
});

test("examples that are too much for one shortcut cost only the last ones their place in it", async () => {
  const grammar = await grammarOf("s = 1*ALPHA / 400DIGIT");
  const [{ shortcuts }] = compile(grammar, { recognizers: ["s"], typical: ["word", "1".repeat(400)] }).rules;
  expect(shortcuts.recognizer).toBe("[A-Za-z]+");
});

test("a parser gets its shortcut where the recognizer's would be too long", async () => {
  const [iri] = JSON.parse(readOwn("abnf2ts.config.json")).modules.filter(({ imports }) => imports);
  const [grammar, ...imports] = [iri.grammar, ...iri.imports].map((name) => ({ name, text: readOwn(name) }));
  const { typical, components } = iri;
  const settings = { rules: ["IRI-reference"], typical, components: { "IRI-reference": components["IRI-reference"] } };
  const [{ shortcuts }] = compile(await loadGrammar({ grammar, imports }), settings).rules;
  expect(shortcuts).toMatchObject({ recognizer: undefined, extractor: { source: expect.any(String) } });
});
