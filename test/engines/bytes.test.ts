// Builders that look at a copy of the input in bytes, which all parses of a module share.

import { expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { compileParser } from "../../generator/compiler/emit/in-memory.js";
import { inputCopy } from "../../generator/runtime/bytes.js";
import { grammarOf, moduleOf } from "../support/generated.js";

const LINES = 'lines = 1*line\nline = key "=" value LF\nkey = 1*ALPHA\nvalue = *( %x20-7E / %xA0-1F64F )';
const valuesOf = ({ line }) => line.map(({ value }) => value);

test.each([
  [true, "has lines", LINES, {}],
  [true, "nests", 's = a / "(" s ")"\na = 1*ALPHA', {}],
  [true, "is read twice", 's = 1*( [ a "@" ] b ";" )\na = 1*ALPHA\nb = 1*ALPHA', {}],
  [false, "is short and read once", 's = a "=" b\na = 1*ALPHA\nb = 1*ALPHA', {}],
  [false, "has positions from before a prefix", LINES, { positions: true, with: ["prefix"] }],
])("a copy is made (%s) of input that %s", async (expected, _, abnf, settings) => {
  expect(compile(await grammarOf(abnf), settings).readsBytes).toBe(expected);
});

test.each([0, 31, 32, 4090, 4096, 249_990, 250_001])(
  "text beyond ASCII is read after %i characters",
  async (length) => {
    const { parseLines, tryParseLines } = await moduleOf(LINES, { rules: ["lines"] });
    const values = ["x".repeat(length), "é\u{1F600}", "y"];
    const input = values.map((value) => `k=${value}\n`).join("");
    expect(valuesOf(parseLines(input))).toEqual(values);
    const misfits = [input.replace("é", "\x80"), input.replace("\u{1F600}", "\u{1F650}"), input.slice(0, -1)];
    expect(misfits.map(tryParseLines)).toEqual([undefined, undefined, undefined]);
    expect(valuesOf(parseLines("k=z\n"))).toEqual(["z"]);
  },
);

test("a prefix is read from its own start to its own end", async () => {
  const { parseLinesPrefix } = await moduleOf(LINES, { rules: ["lines"], with: ["prefix"] });
  expect(parseLinesPrefix("12k=a\nk=b\nk=", 2)).toMatchObject({ value: { text: "k=a\nk=b\n" }, end: 10 });
});

test("a converter may start another parse", async () => {
  const convert = { value: (text) => (text.includes("=") ? valuesOf(parse(`${text}\n`)) : text) };
  const { parse } = compileParser(await grammarOf(LINES), "lines", { convert, pureConverters: true });
  expect(valuesOf(parse("a=b=c=d\ne=f\n"))).toEqual([[["d"]], "f"]);
});

test.each([1, 4, 5, 36, 37, 1000])("none of a secret stays in the copy: %i times", async (times) => {
  const value = (text) => {
    expect(inputCopy.bytes[0]).toBe("k".charCodeAt(0));
    if (text.endsWith("!")) throw new RangeError("refused");
  };
  const { tryParse } = compileParser(await grammarOf(LINES), "lines", { convert: { value }, pureConverters: true });
  const isAscii = (byte) => byte > 0 && byte < 128;
  const ends = ["\n", "!\n", "\t", "é\n"];
  const outcomes = ends.map((end) => [
    Boolean(tryParse(`k=${"hunter2".repeat(times)}${end}`)),
    inputCopy.bytes.some(isAscii),
  ]);
  expect(outcomes).toEqual([true, false, false, true].map((matches) => [matches, false]));
});
