import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadGrammar } from "../../generator/documents/load.js";
import { rootRules } from "../../generator/grammar/select.js";
import { DiagnosticError } from "../../generator/grammar/syntax/diagnostic.js";
import { seededRandom } from "../../generator/tools/sample/random.js";
import { sample, sampleInvalid } from "../../generator/tools/sample/sample.js";
import { findShortest } from "../../generator/tools/sample/shortest.js";
import { randomMatch, shortestMatch } from "../../generator/tools/sample/write.js";
import { soundRules } from "../../generator/tools/sound.js";
import { dataPath, dataSource, hasData } from "../support/data.js";
import { grammarOf } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches, referenceParse } from "../support/reference.js";

/** The reference matcher reads a character as one value, even in a grammar that spells UTF-8. */
const AS_VALUES = { encoding: "code-points" };

function samplerFor(grammar, rule) {
  const matches = (text) => referenceMatches(grammar, rule.id, text);
  return {
    grammar,
    rule,
    matches,
    valid: (options?) => sample(grammar, rule, { ...AS_VALUES, ...options }).texts,
    invalid: (options?) => sampleInvalid(grammar, rule, matches, { ...AS_VALUES, ...options }).texts,
  };
}

async function load(text) {
  const grammar = await grammarOf(text);
  return samplerFor(grammar, grammar.rules[0]);
}

const doubling = (last) =>
  `${Array.from({ length: 40 }, (_, level) => `d${level} = d${level + 1} d${level + 1}\n`).join("")}d40 = ${last}\n`;

const VERSION = 'version = number "." number ["-" 1*ALPHA] *("+" number)\nnumber = "0" / %x31-39 *DIGIT';

describe("valid samples", () => {
  test.each([
    ['s = "1" / "2" / "3"', ["1", "2", "3"]],
    ['s = "1" ["2"]', ["1", "12"]],
    ['s = *"1"', ["", "1", "11"]],
    ['s = 2*5"1"', ["11", "111", "11111"]],
    ['s = 1*65535"1"', ["1", "11"]],
    ['s = "1" 0"2"', ["1"]],
    ['s = "1" / dead\ndead = "2" dead', ["1"]],
    ['s = "1" [%xDC00]', ["1"]],
    ['s = a / "1"\na = s / "2"', ["1", "2"]],
    ['s = 999999999("" / "") "1"', ["1"]],
  ])("of %j are %j", async (abnf, expected) => {
    expect((await load(abnf)).valid().toSorted()).toEqual(expected);
  });

  test("reach alternatives behind long text and deep in recursion", async () => {
    const { grammar, valid } = await load(
      's = "0" / 100"1" (a / "(" s ")")\na = "2" / [100"3" (b / c)] "4"\nb = "5" / d\nc = "6"\nd = "7"',
    );
    const names = ({ rule, children }) => [grammar.rules[rule].name, ...children.flatMap(names)];
    const seen = valid().flatMap((text) => names(referenceParse(grammar, 0, text)));
    expect([...new Set(seen)].sort()).toEqual(["a", "b", "c", "d", "s"]);
    expect([...new Set(valid().join(""))].sort().join("")).toBe("()01234567");
  });

  test("are the same for a seed, and as many as asked for", async () => {
    const { valid, matches } = await load(VERSION);
    const texts = valid({ count: 200, seed: 7 });
    expect(new Set(texts).size).toBe(200);
    expect(texts.every(matches)).toBe(true);
    expect(valid({ count: 200, seed: 7 })).toEqual(texts);
    expect(valid({ count: 2, seed: 7 })).toEqual(texts.slice(0, 2));
    expect(valid({ count: 200, seed: 8 })).not.toEqual(texts);
    expect(valid({ count: 0 })).toEqual([]);
  });

  test("repeat only once the language runs out", async () => {
    expect((await load("s = BIT")).valid({ count: 5 })).toEqual(["0", "1", "0", "1", "0"]);
  });

  test("are printable where they can be, and spelled as in the grammar", async () => {
    expect((await load("s = 1*%x0-10FFFF")).valid({ count: 50 }).join("")).toMatch(/^[!-~]+$/);
    const spellings = (await load('s = "Content-Type" 9DIGIT')).valid({ count: 50 });
    expect(spellings.filter((text) => text.startsWith("Content-Type")).length).toBeGreaterThan(35);
  });

  test("never join two surrogates into another character", async () => {
    const { valid, matches } = await load('s = 1*%xD800-DFFF / %xD83D %xDE00 / "a"');
    expect(valid({ count: 50 }).every(matches)).toBe(true);
  });

  test("come from rules that double 40 times if those can be empty", async () => {
    expect((await load(doubling('["1"]'))).valid({ count: 5 }).join("")).toMatch(/^1+$/);
  });

  test.each([
    ["0<size times OCTET>", ["0:", "00:"]],
    ['( "1" / none <size times OCTET> )', ["0:1", "00:1"]],
  ])("have a number whose count no match comes to: %s", async (rest, texts) => {
    expect((await load(`s = size ":" ${rest}\nsize = 1*2DIGIT\nnone = none "x"`)).valid()).toEqual(texts);
  });

  test("leave out, with a warning, what would be too long", async () => {
    const { grammar, rule } = await load(`s = "1" / d0\n${doubling('"2"')}`);
    const { texts, diagnostics } = sample(grammar, rule);
    expect(texts).toEqual(["1"]);
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "sample-too-long", span: { start: 10 } }]);
  });

  test.each([
    ["doubling", doubling('"1"'), {}, /shortest match of rule "d0" has more than 100000 characters/],
    ["endless recursion", 's = "1" s', {}, /rule "s" matches no well-formed text/],
    ["a fractional count", 's = "1"', { count: 1.5 }, /count must be a whole number/],
    ["a huge count", 's = "1"', { count: 1e9 }, /count must be a whole number from 0 to 1000000/],
    ["a bad seed", 's = "1"', { seed: Number.NaN }, /seed must be a whole number/],
  ])("are refused for %s", async (_, abnf, options, message) => {
    const { valid } = await load(abnf);
    expect(() => valid(options)).toThrow(DiagnosticError);
    expect(() => valid(options)).toThrow(message);
  });
});

describe("near misses", () => {
  test("fail to match, differ, and are the same for a seed", async () => {
    const { invalid, matches } = await load(VERSION);
    const texts = invalid({ count: 100, seed: 3 });
    expect(new Set(texts).size).toBe(100);
    expect(texts.filter(matches)).toEqual([]);
    expect(invalid({ count: 100, seed: 3 })).toEqual(texts);
  });

  test.each([
    ["s = *(%x0-2027 / %x2029-10FFFF)", /\u2028/],
    ["s = 1*%x0-10FFFF", /^$/],
    ["s = *1000%x0-10FFFF", /.{1001}/],
  ])("are found for %j, which matches nearly everything", async (abnf, pattern) => {
    expect((await load(abnf)).invalid()[0]).toMatch(pattern);
  });

  test("are refused for a rule that matches everything", async () => {
    expect((await load("s = *%x0-10FFFF")).invalid).toThrow(/rule "s" seems to match everything/);
  });
});

test("on random grammars, all that is written matches, and nothing is shorter than the shortest", async () => {
  const property = fc.asyncProperty(grammarCases("any"), async ({ abnf, inputs }) => {
    const { grammar, rule, matches, valid } = await load(abnf);
    const shortest = findShortest(grammar);
    const least = shortestMatch(shortest, rule);
    const length = least === undefined ? Infinity : [...least].length;
    expect(inputs.filter((input) => [...input].length < length && matches(input))).toEqual([]);
    if (least === undefined) return;
    const texts = [least, randomMatch(shortest, rule, seededRandom(1), 10), ...valid()];
    expect(texts.filter((text) => !matches(text))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test.skipIf(!hasData)("the reference matcher agrees with the samples of each public grammar", async () => {
  const files = readdirSync(dataPath("grammars"), { recursive: true }).filter((path) => /\.(abnf|txt)$/i.test(path));
  let sampled = 0;
  for (const file of files) {
    const grammar = await loadGrammar({ grammar: dataSource(`grammars/${file}`) });
    if (grammar.diagnostics.some(({ severity }) => severity === "error")) continue;
    const sound = soundRules(grammar);
    const starts = new Set([grammar.rules[0], ...rootRules(grammar)]);
    for (const rule of [...starts].filter((start) => sound.has(start))) {
      const { matches, valid, invalid } = samplerFor(grammar, rule);
      const where = `${file}: ${rule.name}`;
      expect(
        valid().filter((text) => !matches(text)),
        where,
      ).toEqual([]);
      expect(invalid({ count: 5 }).filter(matches), where).toEqual([]);
      sampled++;
    }
  }
  expect(sampled).toBeGreaterThan(files.length);
});
