import { describe, expect, test } from "vitest";
import { has, union } from "../../generator/grammar/charset.js";
import { assertUsable, findRule, reachableRules, rootRules, startRules } from "../../generator/grammar/select.js";
import { isCoreName } from "../../generator/grammar/syntax/core.js";
import { LIMITS } from "../../generator/grammar/syntax/limits.js";
import { bodyOf, codes, load, told } from "./support.js";

const names = (rules) => rules.map(({ name }) => name);
const withHint = (hint: string) => expect.objectContaining({ diagnostics: [expect.objectContaining({ hint })] });

describe("one file", () => {
  test("names are case-insensitive, and core rules are there unless the file has its own", async () => {
    const grammar = await load("s = constructor alpha DIGIT HEXDIG\nConstructor = %x61\ndigit = %x30");
    expect(bodyOf(grammar, "S")).toBe("(main:Constructor core:ALPHA main:digit core:HEXDIG)");
    expect(bodyOf(grammar, "HEXDIG")).toMatch(/^\(core:DIGIT /);
    expect(grammar.rules.every((rule, index) => rule.id === index)).toBe(true);
    expect(["wsp", "Alpha", "s"].map(isCoreName)).toEqual([true, true, false]);
  });

  test("=/ adds alternatives in order, wherever it stands", async () => {
    const grammar = await load("s =/ %x63\n; About s.\ns = %x61 / %x62 ; two\ns =/ %x64");
    expect(bodyOf(grammar, "s")).toBe("('a' / 'b' / 'c' / 'd')");
    expect(findRule(grammar, "s")).toMatchObject({
      abnf: "s = %x61 / %x62 ; two\ns =/ %x63\ns =/ %x64",
      comment: "About s.",
    });
    expect(codes(await load("s =/ %x61"), "s")).toEqual(["undefined-rule"]);
  });

  test("equivalent definitions merge, and others conflict", async () => {
    const grammar = await load('a = "12" [b] / b\nA = B / (%x31 %d50) *1b\nb = "x"\nc = "x"\nc = %s"x"');
    expect(codes(grammar, "a")).toEqual([]);
    expect(codes(grammar, "c")).toEqual(["conflicting-definitions"]);
  });

  test("a problem counts only if it is reached", async () => {
    const grammar = await load("s = 0bad 0<anything at all> 0gone\nbad = pchars <a letter>\npchar = %x61");
    expect(codes(grammar, "s")).toEqual([]);
    expect(told(grammar, "bad")).toMatchObject([
      { message: 'rule "pchars" is not defined', hint: 'did you mean "pchar"?' },
      { code: "prose", hint: expect.stringContaining("--patch: bad = ") },
    ]);
    expect(() => assertUsable(grammar, [findRule(grammar, "bad")])).toThrow(/pchars.*\n.*a letter/);
  });

  test("a syntax error anywhere counts, beside the other errors", async () => {
    expect(codes(await load("s = a ? gone\na = %x61\nother = ("), "s")).toEqual([
      "unexpected-text",
      "missing-element",
      "unclosed-bracket",
      "undefined-rule",
    ]);
  });

  test("<name> is that rule, but never the rule itself", async () => {
    const grammar = await load("s = <a> <DIGIT>\na = %x61\nb = <b>");
    expect(bodyOf(grammar, "s")).toBe("(main:a core:DIGIT)");
    expect(codes(grammar, "b")).toEqual(["prose"]);
  });

  test.each([
    ["", "no-rules"],
    ["; only a comment\n", "no-rules"],
    ["\uFFFD\uFFFDa\0 \0=\0 \0b\0\n\0", "no-rules"],
    [`a = b\n;${" ".repeat(LIMITS.abnfLength)}`, "limit"],
  ])("a file that cannot be used says why (%#)", async (text, code) => {
    expect((await load(text)).diagnostics).toMatchObject([{ severity: "error", code }]);
  });
});

describe("start rules", () => {
  test("the default is the one rule that no other uses", async () => {
    expect(names(startRules(await load("a = %x61\ns = a s / 0b\nb = a"), []))).toEqual(["s"]);
    const grammar = await load("a = c\nb = c\nc = %x61");
    expect(names(rootRules(grammar))).toEqual(["a", "b"]);
    expect(() => startRules(grammar, [])).toThrow(withHint("choose with --rule: a, b"));
    expect(names(startRules(grammar, ["C", "a", "c"]))).toEqual(["c", "a"]);
  });

  test("an unknown name gets the nearest", async () => {
    const grammar = await load("version = %x61");
    expect(() => findRule(grammar, "verison")).toThrow(withHint('did you mean "version"?'));
  });

  test("reach follows a long chain", async () => {
    const chain = Array.from({ length: 12_000 }, (_, i) => `r${i} = r${i + 1}`);
    const grammar = await load(`${chain.join("\n")}\nr12000 = SP`);
    expect(reachableRules(grammar, [findRule(grammar, "r1")])).toHaveLength(12_001);
  });
});

test("character sets", () => {
  const set = union([
    [[5, 9]],
    [
      [0, 1],
      [6, 7],
      [12, 12],
    ],
    [[2, 3]],
  ]);
  expect(set).toEqual([
    [0, 3],
    [5, 9],
    [12, 12],
  ]);
  expect([3, 4, 5].map((value) => has(set, value))).toEqual([true, false, true]);
});
