// A field that can hold several sorts of value: each goes to the alternative that can write it.

import { expect, test } from "vitest";
import { thrown } from "../support/generated.js";
import { parserOf } from "../values/support.js";

const ITEM = `
item    = ( span / from / to / word / bytes / count ) [ options ]
span    = first "-" last
from    = first "+"
to      = "<" name
word    = "'" [ name ]
first   = 1*DIGIT
last    = 1*DIGIT
name    = 1*ALPHA
count   = 1*DIGIT
bytes   = ":" *( ALPHA / DIGIT / "+" / "/" / "=" ) ":"
options = 1*( ";" name "=" count )
`;

const { format } = await parserOf(
  ITEM,
  "item",
  { bytes: "base64", count: "integer", options: { map: { key: "name", value: "count" } } },
  {
    components: {
      item: { value: { resultOf: ["span", "from", "to", "word", "bytes", "count"] }, options: { resultOf: "options" } },
      span: { first: "first", last: "last" },
      from: { first: "first" },
      to: { first: "name" },
      word: { name: "name" },
    },
  },
);

test.each([
  ["has all the fields of the first", { first: "1", last: "2" }, "1-2"],
  ["lacks a field of an earlier one", { first: "1" }, "1+"],
  ["has the fields of an earlier one, with other text", { first: "a" }, "<a"],
  ["has no fields", {}, "'"],
  ["is no bytes at all", new Uint8Array(), "::"],
])("a value that %s", (_, value, text) => {
  expect(format({ value })).toBe(text);
});

test.each([new Date(0), new Set(), new Map(), new ArrayBuffer(0), []])("%o is no object without fields", (value) => {
  expect(thrown(() => format({ value }))).toMatchObject({ name: "FormatError", field: "value" });
});

test("an empty Map is an absent one where the rule needs an entry", () => {
  expect(format({ value: 1, options: new Map() })).toBe("1");
  expect(format({ value: 1, options: new Map([["a", 2]]) })).toBe("1;a=2");
});

test("the error is that of the alternative which takes the value's sort", () => {
  expect(thrown(() => format({ value: { name: "1" } })).message).toMatch(/value\.name does not match name$/);
  expect(thrown(() => format({ value: { first: "1", last: "x" } })).message).toMatch(/value\.last does not match/);
});
