import { describe, expect, test } from "vitest";
import { wholeFile } from "../../generator/grammar/syntax/excerpt.js";
import { LIMITS } from "../../generator/grammar/syntax/limits.js";
import { readAbnf } from "../../generator/grammar/syntax/reader.js";
import { show } from "../grammar/show.js";

const read = (text: string) => readAbnf(wholeFile({ name: "g.abnf", text }));
const marked = ({ source, start, end }) => source.text.slice(start, end);
const errors = (text: string) => read(text).diagnostics.map(({ code, span }) => `${code} ${marked(span)}`);

function rules(text: string) {
  const { definitions, diagnostics } = read(text);
  expect(diagnostics).toEqual([]);
  return definitions.map(({ name, incremental, body }) => `${name} ${incremental ? "=/" : "="} ${show(body)}`);
}

describe("elements", () => {
  test.each([
    ["b c / d", "((b c) / d)"],
    ["b (c / d)", "(b (c / d))"],
    ["((b))", "b"],
    ["[b c]", "0*1(b c)"],
    ["*b 1*b *2b 3b 4*5b 0b", "(0*b 1*b 0*2b 3*3b 4*5b 0*0b)"],
    ["#b 1#b 2#3(b c)", "(0#b 1#b 2#3(b c))"],
    ["2147483647b", "2147483647*2147483647b"],
    ['"a;1"', "'[Aa];1'"],
    ['%i"a" %I"a" %s"a" %S"A"', "('[Aa]' '[Aa]' 'a' 'A')"],
    ['""', "''"],
    ['"\\" b', "('\\' b)"],
    ["%x41 %X6a %d66 %b1000011", "('A' 'j' 'B' 'C')"],
    ["%x30-39 %d48-48 %x61.62.63", "('[0-9]' '0' 'abc')"],
    ["%x10FFFF", "'\u{10FFFF}'"],
    ['0<pchar> <a ; "b\n   c>', '(0*0<pchar> <a ; "b c>)'],
    ["b_c | d / e", "(b_c / d / e)"],
    ['<"> b <">', '(<"> b <">)'],
    ['<any b except <">> ">"', `(<any b except <">> '>')`],
    ['<any <b> except ">">', '<any <b> except ">">'],
    ["<any b,   ; => c\n  or d>", "<any b, or d>"],
    ["<b < c> <d  ; e>\n  <f>", "(<b < c> <d ; e> <f>)"],
    ['b"c"[d]/e', "((b '[Cc]' 0*1d) / e)"],
  ])("%j", (body, expected) => {
    expect(rules(`a = ${body}\n`)).toEqual([`a = ${expected}`]);
  });

  test("spans mark the source", () => {
    const [{ span, body }] = read('\uFEFF; x\r\n  ab = 1*c ; y\r\n    / [ "d" ]\r\n').definitions;
    expect([span, ...body.items.map((item) => item.span)].map(marked)).toEqual(["ab", "1*c", '[ "d" ]']);
  });
});

describe("layout", () => {
  const clean = "; About a.\n; More.\na = b ; first\n    / c\n    ; last\n\n; Unrelated.\n\nb =/ c\n";
  const summary = (text: string) => read(text).definitions.map(({ abnf, preamble }) => [abnf, preamble]);

  test("keeps each rule's own lines, and the comment above it", () => {
    expect(summary(clean)).toEqual([
      ["a = b ; first\n    / c\n    ; last", "; About a.\n; More."],
      ["b =/ c", ""],
    ]);
  });

  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["a byte-order mark", `\uFEFF${clean}`],
    ["no final newline", clean.trimEnd()],
    ["indentation", clean.replace(/^/gm, "   ")],
    ["indentation by tabs", clean.replace(/^/gm, "\t")],
    ["trailing blanks", clean.replaceAll("\n", " \t\n")],
    ["no-break spaces", clean.replaceAll("    ", "\u00A0".repeat(4))],
  ])("%s changes nothing", (_, text) => {
    expect(rules(text)).toEqual(["a = (b / c)", "b =/ c"]);
    expect(summary(text)).toEqual(summary(clean));
  });

  test.each([
    ["a body on the next line", "a =\n  b / c\nd = e"],
    ["an operator on the next line", "a ; x\n  = b / c\nd = e"],
    ["blank and comment lines inside", "a = b\n\n; x = y\n\f\n  / c\nd = e"],
    ["any text in comments", 'a = b / c ; "é 😀 <\0\u2028x = y\nd = e'],
    ["tabs", "a\t=\tb\n\t/\tc\nd=e"],
    ["uneven indentation", "  a = b / c\n      d = e"],
    ["an unindented line after a slash", "a = b / ; x\nc\nd = e"],
    ["an unindented line before a slash", "a = b\n/ c\nd = e"],
    ["joined files, each with a byte-order mark", "\uFEFFa = b / c\n\uFEFFd = e"],
    ["the other blanks of Unicode", "a\u00A0= b\u3000\n\u2003/ c\nd = e"],
  ])("takes %s", (_, text) => {
    expect(rules(text)).toEqual(["a = (b / c)", "d = e"]);
    expect(rules(read(text).definitions[0].abnf)).toEqual(["a = (b / c)"]);
  });
});

describe("errors", () => {
  test.each([
    ["a := b", "bad-operator :="],
    ["a ::= b", "bad-operator ::="],
    ["a\n::= b", "bad-operator ::="],
    ["<a> = b", "bad-name <a>"],
    ["a.b = c", "bad-name a.b"],
    ["1a = b", "bad-name 1a"],
    ["a =", "missing-element ="],
    ["a = b /", "missing-element /"],
    ["a = / b", "missing-element ="],
    ["a = ()", "missing-element ("],
    ["a = b* c", "missing-element *"],
    ["a = (b", "unclosed-bracket ("],
    ["a = (b]", "unmatched-bracket ]"],
    ["a = b) c", "unmatched-bracket )"],
    ['a = "b', 'unclosed-string "b'],
    ["a = <b", "unclosed-prose <"],
    ['a = "é"', 'bad-string "é"'],
    ["a = 'b'", "unexpected-text 'b'"],
    ["a = b\n  c\n  =/ d", "unexpected-text ="],
    ["a = b?", "unexpected-text ?"],
    ["a = b\0", "unexpected-text \0"],
    ["a = %x39-30", "reversed-range %x39-30"],
    ["a = 3*2b", "reversed-repeat 3*2"],
    ["a = %x0-110000", "value-too-large %x0-110000"],
    ["a = %xG", "bad-number %xG"],
    ["a = %b2", "bad-number %b2"],
    ["a = %20", "bad-number %20"],
    ["a = %x30-%x39", "bad-number %x30-%x39"],
    ["a = %x30.31-39", "bad-number %x30.31-39"],
    ["Title\nand more\na = b", "expected-rule Title"],
    ["a = b\nc d", "expected-rule c d"],
  ])("%j", (text, expected) => {
    expect(errors(text)).toEqual([expected]);
  });

  test("one run reports every error, and reads the sound rules", () => {
    const text = 'a = (b | %x2-1\nok = b\nc := "d\ne = 2*1f';
    expect(read(text).definitions.map(({ name, errors }) => [name, errors.map(({ code }) => code)])).toEqual([
      ["a", ["unclosed-bracket", "reversed-range"]],
      ["ok", []],
      ["c", ["bad-operator", "unclosed-string"]],
      ["e", ["reversed-repeat"]],
    ]);
  });

  test("hints give the right spelling", () => {
    const hints = read("a = %x39-30 3*2b").diagnostics.map(({ hint }) => hint);
    expect(hints).toEqual(["did you mean %x30-39?", "did you mean 2*3?"]);
  });
});

describe("limits", () => {
  const nested = (open: string, depth: number) => `a = ${open.repeat(depth)}b${")".repeat(depth)}`;

  test("nesting", () => {
    expect(errors(nested("*(c / ", LIMITS.nesting))).toEqual([]);
    expect(errors(`a = ${"(b) ".repeat(LIMITS.nesting * 2)}`)).toEqual([]);
    expect(errors(nested("(", LIMITS.nesting + 1))).toEqual(["limit ("]);
    expect(errors(nested("*(", 10_000))).toEqual(["limit ("]);
  });

  test("lists in lists", () => {
    expect(errors(nested("#(", LIMITS.listNesting))).toEqual([]);
    expect(errors(nested("#(", LIMITS.listNesting + 1))).toEqual(["limit #"]);
    // What is past the limit is dropped, or expanding it would take exponential time.
    expect(show(read(nested("#(", 90)).definitions[0].body)).toBe(`${"0#".repeat(LIMITS.listNesting)}()`);
  });

  test("repeat counts", () => {
    expect(errors("a = 2147483648b")).toEqual(["limit 2147483648"]);
    expect(errors(`a = *${"9".repeat(400)}b`)[0]).toMatch(/^limit/);
  });

  test("the length of a rule", () => {
    expect(errors(`a = "${"b".repeat(LIMITS.ruleLength)}"`)).toEqual(["limit a"]);
  });
});
