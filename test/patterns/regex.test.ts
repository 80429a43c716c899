import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toRegex } from "../../generator/compiler/compile/pattern.js";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { runs, SEED } from "../support/engines.js";
import { grammarOf, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches } from "../support/reference.js";
import { newWorkspace } from "../support/workspace.js";

const regexOf = async (abnf: string, options = {}) => toRegex(await grammarOf(abnf), "s", options);
const sourceOf = async (abnf: string, options = {}) => (await regexOf(abnf, options)).source;
const uri = await grammarOf(readFileSync("abnf/rfc3986.abnf", "utf8"));

/** The paths that a backtracking engine could take through a pattern to each offset of a text, counted from its source alone. */
function mostPaths(source: string, text: string): number {
  const tokens =
    source.slice(1, -1).match(/\(\?:|\[(?:\\.|[^\]])*\]|\\u\{\w+\}|\\u\w{4}|\\x\w\w|\\.|\{[\d,]+\}|./gu) ?? [];
  const characters = [...text];
  let most = 0;
  // Each part maps the paths by offset before it to those after it.
  const add = (a, b) => a.map((count, at) => count + b[at]);
  function choice() {
    const options = [sequence()];
    while (tokens.shift() === "|") options.push(sequence());
    return (paths) => options.map((option) => option(paths)).reduce(add);
  }
  function sequence() {
    const items = [];
    while (tokens.length && !"|)".includes(tokens[0])) items.push(repeated(atom(tokens.shift())));
    return (paths) => items.reduce((before, item) => item(before), paths);
  }
  function atom(token) {
    if (token === "(?:") return choice();
    const set = new RegExp(token, "u");
    return (paths) => paths.map((_, at) => (at && set.test(characters[at - 1]) ? paths[at - 1] : 0));
  }
  function repeated(item) {
    const bounds = { "*": "0,", "+": "1,", "?": "0,1" }[tokens[0]] ?? /^\{(.+)\}$/.exec(tokens[0])?.[1] ?? "1";
    if (bounds !== "1") tokens.shift();
    const [min, max = min] = bounds.split(",").map((bound) => (bound ? Number(bound) : characters.length + 1));
    return (paths) => {
      let all = min ? paths.map(() => 0) : paths;
      for (let turns = 1, now = paths; turns <= Math.max(min, max) && now.some(Boolean); turns++) {
        now = item(now);
        if (turns >= min) all = add(all, now);
      }
      most = Math.max(most, ...all);
      return all;
    };
  }
  return Math.max(...choice()([1, ...characters.map(() => 0)]), most);
}

test("the count of paths finds a pattern that backtracks", () => {
  expect(mostPaths("^(?:a+)*b$", "a".repeat(11))).toBeGreaterThan(1000);
  expect(mostPaths("^(?:a|bc?)*b$", "abcab")).toBe(1);
});

describe.each(["none", "brackets", "any"])("with recursion: %s", (recursion) => {
  test("a pattern gives the reference's verdict by few paths, and its groups the parser's fields", {
    timeout: 0,
  }, async () => {
    const counts = { patterns: 0, groups: 0 };
    const property = fc.asyncProperty(grammarCases(recursion), async ({ renamed, abnf, inputs }) => {
      const grammar = await grammarOf(recursion === "none" ? renamed : abnf);
      const refusal = thrown(() => toRegex(grammar, "r0"));
      if (refusal)
        return void expect(refusal.diagnostics[0].code).toMatch(
          recursion === "none" ? /^not-linear$/ : /^(not-linear|not-regular|limit)$/,
        );
      counts.patterns++;
      const [plain, grouped, mirrored] = [{}, { groups: true }, { flavor: "re2" as const }].map((options) =>
        toRegex(grammar, "r0", options),
      );
      const parser = Object.keys(grouped.groups).length ? compileParser(grammar, "r0") : undefined;
      for (const input of inputs) {
        const matches = referenceMatches(grammar, 0, input);
        expect(new RegExp(plain.source, "u").test(input)).toBe(matches);
        expect(new RegExp(plain.source, "v").test(input)).toBe(matches);
        if (!/\p{Cs}/u.test(input))
          expect(new RegExp(mirrored.source.replaceAll("\\x{", "\\u{"), "u").test(input)).toBe(matches);
        expect(mostPaths(plain.source, input + input)).toBeLessThanOrEqual(16);
        const found = new RegExp(grouped.source, "u").exec(input);
        expect(found !== null).toBe(matches);
        for (const [name, path] of found ? Object.entries(grouped.groups) : []) {
          const field = path.reduce((value, key) => value?.[key], parser.parse(input));
          expect(found.groups[name], name).toBe(field?.text ?? field);
          counts.groups++;
        }
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: runs(20) });
    expect(counts.patterns).toBeGreaterThan(5);
    if (recursion === "none") expect(counts.groups).toBeGreaterThan(5);
  });
});

test.each([
  ['s = "ab" / "ac"', "^[Aa][BCbc]$"],
  ['s = %s"get" / %s"set" / %s"reset"', "^(?:g|(?:re)?s)et$"],
  ['s = 1*DIGIT "." 1*DIGIT "." 1*DIGIT "." 1*DIGIT', "^(?:[0-9]+\\.){3}[0-9]+$"],
  ["s = *( 1*DIGIT )", "^[0-9]*$"],
  ["s = *WSP *WSP DIGIT", "^[\\t ]*[0-9]$"],
  ['s = "GET" / 1*ALPHA', "^[A-Za-z]+$"],
  ['s = DIGIT [ "," s ]', "^(?:[0-9],)*[0-9]$"],
  ['s = s "," DIGIT / DIGIT', "^(?:[0-9],)*[0-9]$"],
  ["s = %x00-21 / %x23-10FFFF", "^[\\x00-!#-\\u{10ffff}]$"],
  ["s = %xD83D %xDE00", "^\\u{d83d}\\u{de00}$"],
  ["s = *( %x61 / %xC2-DF %x80-BF )", "^[a\\x80-\\u07ff]*$"],
  ['s = "a" s', "^[^\\s\\S]$"],
])("%s is %s", async (abnf, source) => {
  expect(await sourceOf(abnf)).toBe(source);
});

test("RFC 3986's patterns are short", () => {
  expect(toRegex(uri, "URI").source.length).toBeLessThanOrEqual(2000);
  expect(toRegex(uri, "IPv4address").source.length).toBeLessThanOrEqual(120);
});

test("each flavor has its own anchors, escapes, groups and counts", async () => {
  const abnf = "s = n %x20AC\nn = 1*1500DIGIT";
  expect(await sourceOf(abnf, { flavor: "pcre", groups: true })).toBe("(*UTF)\\A(?<n>[0-9]{1,1500})\\x{20ac}\\z");
  expect(await sourceOf(abnf, { flavor: "re2", groups: true })).toBe("^(?P<n>[0-9]{1,1000}[0-9]{0,500})\\x{20ac}$");
});

test("a field that another reading would move gets no group, and a note says so", () => {
  const { source, groups, diagnostics } = toRegex(uri, "authority", { groups: true });
  expect(new RegExp(source, "u").exec("me@1.2.3.4:80").groups).toMatchObject({
    userinfo: "me",
    host: "1.2.3.4",
    port: "80",
  });
  expect(groups).not.toHaveProperty("regName");
  expect(diagnostics[0].message).toContain("host.regName");
});

test("--depth unrolls recursion, and says so", async () => {
  const { source, diagnostics } = await regexOf('s = "(" *s ")"', { depth: 1 });
  expect(["()", "(()())", "((()))"].map((text) => new RegExp(source).test(text))).toEqual([true, true, false]);
  expect(diagnostics).toMatchObject([
    { code: "unrolled", message: expect.stringContaining('"s" nests more than 1 deep') },
  ]);
});

const UNSURE = 's = "<" tail\ntail = *( "a" / "b" ) "a" 20( "a" / "b" ) *( "a" / "b" ) "b" 20( "a" / "b" )';

test.each([
  ['s = "a" list\nlist = "(" *list ")"', {}, '"list" is recursive'],
  ['s = "a" sized\nsized = n ":" <n times ALPHA>\nn = 1*DIGIT', {}, '"sized" has a count'],
  [UNSURE, {}, '"tail" can match one text in many ways'],
  ['s = "(" *( s "," s ";" s ) ")"', { depth: 1e9 }, 'the pattern for "s" would be too large'],
  ["s = 70000DIGIT", { flavor: "pcre" }, 'the pattern for "s" would be too large'],
])("%s is refused", async (abnf, options, message) => {
  await expect(regexOf(abnf, options)).rejects.toThrow(message);
});

test("re2 takes what a backtracking engine could not", async () => {
  expect(await sourceOf(UNSURE, { flavor: "re2" })).toBe("^<[ABab]*[Aa][ABab]{20,}[Bb][ABab]{20}$");
});

test("a config's patterns are written, and checked", async () => {
  const workspace = newWorkspace();
  const patterns = [{ out: "p.json" }, { out: "p.ts", rules: ["key"], flavor: "pcre" }];
  const config = { modules: [{ grammar: "g.abnf", out: "g.ts", patterns }] };
  await workspace.generate(config);
  expect(JSON.parse(workspace.read("p.json")).pair).toBe("^[A-Za-z]+=[0-9]+$");
  expect(workspace.read("p.ts")).toContain('export const keyPattern: string = "\\\\A[A-Za-z]+\\\\z";');
  expect((await workspace.generate(config, { check: true })).changed).toEqual([]);
  workspace.write({ "g.abnf": 'pair = key ":" value\nkey = 1*ALPHA\nvalue = 1*DIGIT\n' });
  expect((await workspace.generate(config, { check: true })).changed.join()).toContain("p.json");
  await workspace.generate(config);
  expect(workspace.read("p.json")).toContain("+:[");
});

test.each(["&", "!"])("a lookahead with %s gets a hint that names except", async (sign) => {
  const { diagnostics } = await regexOf(`s = ${sign}"if" 1*ALPHA`).catch((error) => error);
  expect(diagnostics[0].hint).toContain("except");
});

test("a long class that goes on past U+00FF is written as two for PCRE2, which would lose that range", async () => {
  const abnf = "s = 1*( %xA0-3FF / %x500-501 / %x600-601 / %x700-701 / %x800-801 )";
  const wide = "\\x{3ff}\\x{500}\\x{501}\\x{600}\\x{601}\\x{700}\\x{701}\\x{800}\\x{801}";
  expect(await sourceOf(abnf, { flavor: "pcre" })).toBe(`(*UTF)\\A(?:[\\xa0-\\xff]|[\\x{100}-${wide}])+\\z`);
  expect(await sourceOf(abnf, { flavor: "re2" })).toBe(`^[\\xa0-${wide}]+$`);
});
