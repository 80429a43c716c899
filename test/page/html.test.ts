import { describe, expect, test } from "vitest";
import { loadGrammar } from "../../generator/documents/load.js";
import { compileParser } from "../../generator/index.js";
import { describeExpected, nameCharacter } from "../../generator/tools/page/browser/wording.js";
import { drawRule } from "../../generator/tools/page/diagram.js";
import { createExampleFinder } from "../../generator/tools/page/examples.js";
import { renderPage } from "../../generator/tools/page/page.js";
import { highlight } from "../../generator/tools/page/source.js";
import { findShortest } from "../../generator/tools/sample/shortest.js";
import { abnf, grammarOf, thrown } from "../support/generated.js";

const anchorsIn = (html: string) => Array.from(html.matchAll(/<article id="rule-(.*?)"/g), ([, name]) => name);

async function rowsOf(body: string) {
  const grammar = await grammarOf(`a = ${body}\nb = "1"`);
  const links = grammar.rules.map(({ name }) => ({ name, anchor: name }));
  return drawRule(grammar.rules[0], links).rows.map((row) =>
    Array.from(row.matchAll(/<text[^>]*>(.*?)<\/text>/g), ([, text]) =>
      text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
    ),
  );
}

describe("a diagram", () => {
  test.each([
    ['"Ab-" %s"Ab" %x2D %x22 "x"', ['"Ab-"', '%s"Ab"', '"-"', `'"'`, '"x"']],
    ["%x41-5A %d48-57 %x21-7E %x80-10FFFF %x0D.0A", ["A–Z", "0–9", "%x21-7E", "%x80-10FFFF", "%x0D.0A"]],
    ["2b 2*b *3b 2*3b", ["b", "2 times", "b", "2 or more", "b", "up to 3 times", "b", "2 to 3 times"]],
    ['*b 1*b [b] 0b ""', ["b", "b", "b", "empty", "empty"]],
    ["#b", ["b", '","']],
    ['b ":" <b times "x">', ["b", '":"', '<b times "x">']],
    ["b <b times b>", ["b", "b", "<b times b>"]],
    ['2#3b ";"', ["b", '","', "2 to 3 times", '";"']],
    ["c <some prose>", ["c", "<some prose>"]],
  ])("labels %s", async (body, labels) => {
    expect((await rowsOf(body)).flat()).toEqual(labels);
  });

  test("goes on in another row when it is long", async () => {
    const rows = await rowsOf("b ".repeat(20));
    expect(rows.map((row) => row.join(""))).toEqual([`${"b".repeat(16)}…`, `…${"b".repeat(4)}`]);
  });
});

test("the source is shown whole, with links only where a name is used", () => {
  const source = 'a = B "b;" %x62 <b> ; b\n  / 2b "';
  const tokens = highlight(source, [{ name: "b", anchor: "there" }]);
  expect(tokens.map(({ text }) => text).join("")).toBe(source);
  expect(tokens.filter(({ anchor }) => anchor).map(({ text }) => text)).toEqual(["B", "b"]);
});

test("a page has every rule and what those use, or what the named rules reach", async () => {
  const grammar = await loadGrammar({
    grammar: abnf('a = b c\nb = DIGIT\nd = "d"'),
    imports: [abnf('c = b\nb = "other"\nunused = "u"', "other.abnf")],
  });
  const { html } = await renderPage(grammar);
  expect(anchorsIn(html)).toEqual(["a", "b", "d", "c", "b_2", "DIGIT"]);
  for (const [, name] of html.matchAll(/href="#rule-(.*?)"/g)) expect(anchorsIn(html)).toContain(name);
  expect(anchorsIn((await renderPage(grammar, { rules: ["B"] })).html)).toEqual(["b", "DIGIT"]);
});

test("a grammar that is saved as on Windows gives the same page", async () => {
  const text = '; about\na = b ; why\n  / "c"\nb = "b"\n';
  const pageOf = async (saved: string, name: string) =>
    (await renderPage(await loadGrammar({ grammar: abnf(saved, name) }))).html;
  expect(await pageOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "C:\\x\\a.abnf")).toBe(await pageOf(text, "a.abnf"));
});

test("an undefined name is a warning, and a syntax error or an unknown rule is an error", async () => {
  const { html, diagnostics } = await renderPage(await grammarOf("a = b"));
  expect(anchorsIn(html)).toEqual(["a"]);
  expect(html).not.toContain("<textarea");
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "undefined-rule" }]);
  await expect(renderPage(await grammarOf('a = "b'))).rejects.toThrow("not closed");
  await expect(renderPage(await grammarOf('a = "b"'), { rules: ["c"] })).rejects.toThrow('no rule "c"');
});

test.each([
  ["%x23-3B", ["a digit", "one of # $ % & ' ( ) * + , - . / : ;"]],
  ['ALPHA / "-" / %x22 / %x5C', ["a letter", 'one of " - \\']],
  ['%x31-39 / "e" / WSP / CR', ["a digit from 1 to 9", "a space", "a tab", "a carriage return", "one of E e"]],
  ['[ "-" ]', ["end of input", "-"]],
  ["%x21 / %x23-5B / %x5D-7E / %x80-FF", ["U+0080 to U+00FF", 'any visible ASCII character except " \\']],
  ["VCHAR / %x80-D7FF / %xE000-10FFFF", ["any visible ASCII character", "any non-ASCII character"]],
  ["%x01-08 / %xA0 / %xE9", ["U+0001 to U+0008", "no-break space (U+00A0)", '"é" (U+00E9)']],
])("what %s expects is put in words", async (body, phrases) => {
  const { parse } = compileParser(await grammarOf(`a = ${body}`), "a");
  const described = describeExpected(thrown(() => parse("\0")).expected);
  expect(described.map(({ words, characters }) => [words, ...characters].join(" ").trim())).toEqual(phrases);
});

test("a character that shows as nothing is named by its kind", () => {
  expect([0x1b, 0x2003, 0x2066, 0x3164, 0x301, 0xd800].map(nameCharacter)).toEqual([
    "control character (U+001B)",
    "special space (U+2003)",
    "invisible character (U+2066)",
    "invisible character (U+3164)",
    "combining mark (U+0301)",
    "character (U+D800)",
  ]);
});

test("the first example is short and plain, and all of them match", async () => {
  const grammar = await grammarOf(`
types = #( token "/" token *( *WSP ";" *WSP [ token "=" ( token / text ) ] ) )
token = 1*( "!" / "%" / "'" / "^" / DIGIT / ALPHA )
text  = DQUOTE *( %x23-5B / %x80-FF / "\\" VCHAR ) DQUOTE`);
  const examples = createExampleFinder(findShortest(grammar))(grammar.rules[0]);
  expect(examples[0]).toMatch(/^abc\/def[;,]ghi[=/]jkl$/);
  expect(examples.map(compileParser(grammar, "types").is)).toEqual([true, true, true, true, true]);
});
