// The table engine past the sizes at which it changes its ways: windows, blocks of the log, and room in a cell.

import { expect, test } from "vitest";
import { compile } from "../../generator/compiler/compile/compile.js";
import { compileParser, createParsers } from "../../generator/compiler/emit/in-memory.js";
import { LARGEST_WINDOW, LOG_BLOCK } from "../../generator/runtime/table/loops.js";
import { loadTable } from "../../generator/runtime/table/table.js";
import { grammarOf } from "../support/generated.js";

/** Whether a list is a `row` shows only after it, so groups last across brackets and blocks. */
const ROWS = `s = row "!" / list "?"
row = "(" *( word "," / s ) ")"
list = "(" *( word "," / s ) ")"
word = 1*( ALPHA / %x80-10FFFF )`;

const rowOf = (words, end = "!") => `(${words.map((word) => `${word},`).join("")})${end}`;

test.each(["ab", "añb", "a😀"])("a log of several blocks gives every field, with words like %s", async (stem) => {
  const { parse } = compileParser(await grammarOf(ROWS), "s");
  const words = Array.from({ length: 2 * LOG_BLOCK }, (_, index) => stem + "x".repeat(index % 11));
  const { kind, list } = parse(`(a,${rowOf(words)})?`);
  expect(kind).toBe("list");
  expect(JSON.stringify(list)).toContain(JSON.stringify(words.at(-1)));
  const general = compileParser(await grammarOf(ROWS), "s", { engine: "general" });
  expect(list).toEqual(general.parse(`(a,${rowOf(words)})?`).list);
});

test("a mismatch is found on either side of a window's end", async () => {
  const { parse } = compileParser(await grammarOf(ROWS), "s");
  for (let offset = LARGEST_WINDOW - 9; offset < LARGEST_WINDOW + 9; offset++) {
    const input = `(${"a".repeat(offset - 1)}1${"a".repeat(100)},)!`;
    expect(() => parse(input)).toThrow(`at offset ${offset},`);
  }
});

test("readers that take turns keep their own logs", async () => {
  const { createReader, parse } = compileParser(await grammarOf(ROWS), "s", { with: ["stream"] });
  const inputs = [rowOf(new Array(40).fill("ab")), rowOf(new Array(30).fill("cde"), "?")];
  const readers = inputs.map(() => createReader());
  const values = [];
  for (let at = 0; at < inputs[0].length; at += 3) {
    for (const [index, reader] of readers.entries()) {
      reader.push(inputs[index].slice(at, at + 3));
      values[index] ??= reader.read();
      parse("(z,)!");
    }
  }
  expect(values).toEqual(inputs.map((input) => parse(input)));
});

test("a history that has no room in its cell still gives its marks", async () => {
  // The long literal makes a large table, and each "a" a history with one group fewer than the last.
  const names = Array.from({ length: 70 }, (_, index) => `field${index}`);
  const options = names.map((name, index) => `${index + 1}"a" ":" ${name}`);
  const rules = names.map((name) => `${name} = 1*DIGIT`);
  const grammar = await grammarOf([`s = ${options.join(" / ")} / 3900"-"`, ...rules].join("\n"));
  const program = compile(grammar, { rules: ["s"] });
  const { machine, tables } = program.rules[0].extractor;
  expect(machine.kind).toBe("dfa");
  expect(loadTable({ ...tables }).cells.some((cell) => cell < 0)).toBe(true);
  const [{ parse }] = createParsers(program);
  for (const [index, name] of names.entries()) expect(parse(`${"a".repeat(index + 1)}:12`)[name]).toBe("12");
});
