// A builder cuts plain text out as it passes it. The same rule as a start rule always runs its conversions.

import { expect, test } from "vitest";
import { moduleOf } from "../support/generated.js";
import { textsOf } from "../support/texts.js";

const BACKSLASHED = 'DQUOTE *( %x20-21 / %x23-5B / %x5D-FF / "\\" %x20-FF ) DQUOTE';

test.each([
  [`1*ALPHA / ${BACKSLASHED}`, "unquoted", '"\\aé'],
  [BACKSLASHED, ["unquoted", "lowercase"], '"\\aA'],
  ["*ALPHA / DQUOTE *( %x20-21 / %x23-10FFFF / 2DQUOTE ) DQUOTE", "unquoted", '"a;😀'],
  [`DQUOTE *( ALPHA / "'" ) DQUOTE / "'" *( ALPHA / DQUOTE ) "'"`, "unquoted", `"'a`],
  ['"0" %x31-39 / "1" %x30-32', "integer", "0123"],
  ['"@" 4DIGIT', "integer", "@097"],
])("%s as %s", async (rule, conversion, units) => {
  const values = { value: conversion };
  const grammar = `pair = ALPHA "=" value ";"\nlines = 1*( value LF )\nvalue = ${rule}\n`;
  const { tryParseValue, tryParsePair } = await moduleOf(grammar, { rules: ["value", "pair"], values });
  const { tryParseLines } = await moduleOf(grammar, { rules: ["lines"], values });
  const texts = textsOf([...units], 5);
  const expected = texts.map(tryParseValue);
  expect(expected.filter((value) => value !== undefined).length).toBeGreaterThan(5);
  expect(texts.map((text) => tryParsePair(`k=${text};`)?.value)).toEqual(expected);
  expect(texts.map((text) => tryParseLines(`${text}\n`)?.value[0])).toEqual(expected);
});
