import { expect, test } from "vitest";
import { createOpenRuleFinder } from "../../generator/tools/explain.js";
import { checkGrammar } from "../../generator/tools/lint/check.js";
import { readOwn } from "../support/files.js";
import { grammarOf } from "../support/generated.js";

const check = async (abnf, options?) =>
  (await checkGrammar(await grammarOf(abnf), options)).map(({ code, message }) => `${code}: ${message}`);

test.each([
  ['s = "x" / t\nt = "(" t ")"\nu = t', {}, 'matches-nothing: rule "t" can match nothing'],
  [
    's = "[" a / b "]"\na = 1*ALPHA\nb = 1*DIGIT',
    {},
    'split-brackets: in rule "s", this alternative opens "[" and only another closes it',
  ],
  ['s = 1*DIGIT / 2DIGIT / "10"', {}, 'dead-alternative: in rule "s", this alternative is never chosen'],
  ['s = "(" [ s ] ")" / "(" s ")"', {}, 'dead-alternative: in rule "s", this alternative is never chosen'],
  ['s = "a"\nt = "b"', { rules: ["s"] }, 'unreachable: no start rule reaches "t"'],
  [
    "s = DIGIT ALPHA\nDIGIT = %x30-37\nALPHA = %x61-7A / %x41-5A",
    {},
    'core-redefined: "DIGIT" is not the core rule of that name: it does not match "8"',
  ],
  [
    's = "a" s "a" / "b" / "a"',
    {},
    'slow-engine: rule "s" needs the general engine: a character is a bracket in only some readings',
  ],
  [
    's = "<" t\nt = "=" u\nu = "a" u "a" / "b" / "a"',
    {},
    'slow-engine: rule "s" needs the general engine, because of "u": a character is a bracket in only some readings',
  ],
  [
    's = a b\na = 1*"x"\nb = 1*"x"',
    {},
    'ambiguous: rule "s" is ambiguous: "xxx" reads as { a: "xx", b: "x" } or as { a: "x", b: "xx" }',
  ],
])("%j has one finding, which can be switched off", async (abnf, options, finding) => {
  expect(await check(abnf, options)).toEqual([finding]);
  expect(await check(abnf, { ...options, disable: [finding.split(":")[0]] })).toEqual([]);
});

test.each([
  ["ambiguity that no field shows", 's = *"a" *"a" t\nt = "t"'],
  ["blanks that either field could take", 's = a b\na = "a" ws\nb = ws "b"\nws = *WSP'],
  ["a keyword before a catch-all", 's = on / word\non = "on"\nword = 1*ALPHA'],
  ["a keyword after a list of catch-alls", 's = *( ";" p ) [ ";" q ]\np = 1*ALPHA "=" DIGIT\nq = "q=" DIGIT'],
  ["a last separator that could also begin an empty item", "s = row *( LF row ) [ LF ]\nrow = *ALPHA"],
  ["a list of brackets", 's = "(" / ")" / "[" / "]"'],
  ["comparisons", 's = "<" n / ">" n / n "<=" n\nn = 1*DIGIT'],
  ["intervals", 's = "[" n ")" / "(" n "]"\nn = 1*DIGIT'],
  ["a short alternative before a longer one", 's = "a" / "ab"'],
])("%s is no finding", async (_, abnf) => {
  expect(await check(abnf)).toEqual([]);
});

test("ambiguities that lose a field come first, then those that move text, then those that only rename it", async () => {
  const abnf = `renames = word / letters
moves = word letters
loses = word [ letters ]
keyword-and-more = on / word / letters
on = "on"
word = 1*ALPHA
letters = 1*%x61-7A`;
  const rules = (await check(abnf, { disable: ["dead-alternative"] })).map((finding) => finding.split('"')[1]);
  expect(rules).toEqual(["loses", "moves", "renames", "keyword-and-more"]);
});

test("errors come first, and rules that reach one get no lints", async () => {
  expect(await check("s = missing / missing\nt = other")).toEqual([
    expect.stringContaining('"missing" is not defined'),
    expect.stringContaining('"missing" is not defined'),
    expect.stringContaining('"other" is not defined'),
  ]);
});

test("in RFC 3986, a host is no ambiguity: an address spells its dots", async () => {
  const diagnostics = await checkGrammar(await grammarOf(readOwn("abnf/rfc3986.abnf")));
  expect(diagnostics.map(({ code }) => code)).toEqual(["dead-alternative", "ambiguous"]);
  expect(diagnostics.filter(({ message }) => message.includes('"host"'))).toEqual([]);
});

test("two readings that tie are no ambiguity where a third is better than both", async () => {
  const rules = "a = %x61-62\nb = %x60-61\nc = %x61";
  expect(await check(`s = a ";" / b ";" / c "!"\n${rules}`)).toEqual([expect.stringContaining('"a;" reads as')]);
  expect(await check(`s = a ";" / b ";" / c ";"\n${rules}`)).toEqual([]);
});

test("the rules open at the end of a prefix", async () => {
  const grammar = await grammarOf(
    'sum = sum "+" term / term\nterm = number / name / "(" sum ")"\nnumber = 1*DIGIT\nname = 1*( DIGIT / ALPHA )',
  );
  const find = createOpenRuleFinder(grammar, grammar.rules[0]);
  const open = (prefix) => find(prefix).map((rules) => rules.map(({ rule, start }) => `${rule}@${start}`).join(" "));
  expect(open("1+(2").sort()).toEqual(["sum@0 term@2 sum@3 term@3 name@3", "sum@0 term@2 sum@3 term@3 number@3"]);
  expect(open("1+(")).toEqual(["sum@0 term@2"]);
});
