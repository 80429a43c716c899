// The passes one by one, through what `inspect` prints.

import { expect, test } from "vitest";
import { compile, inspect } from "../../generator/index.js";
import { PLAINEST } from "../support/engines.js";
import { grammarOf } from "../support/generated.js";

/** The section with this title, without its indentation. */
async function printed(title, abnf, settings = {}) {
  const sections = inspect(compile(await grammarOf(abnf), { rules: ["s"], budgets: PLAINEST, ...settings })).split(
    /\n(?=\S)/,
  );
  return sections.find((section) => section.startsWith(title)).replaceAll("\n  ", "\n");
}

test("a recognizer is minimal, whatever the grammar repeats", async () => {
  expect(await printed("recognizer", "s = 1*DIGIT / DIGIT *DIGIT / 2DIGIT")).toMatchInlineSnapshot(`
    "recognizer of s: dfa
    0 [0-9] -> 1
    1 [0-9] -> 1
    1 end"
  `);
});

test("a field of known length needs no mark", async () => {
  const abnf = 's = hour ":" zone\nhour = 2DIGIT\nzone = 1*ALPHA';
  expect(await printed("marks", abnf)).toMatchInlineSnapshot(`
    "marks of s
    s = hour [:] zone <offset>"
  `);
});

test("each option and each turn of a list has a mark", async () => {
  const abnf = 's = key [ "=" value ] *( ";" key )\nkey = 1*ALPHA\nvalue = 1*DIGIT';
  expect(await printed("marks", abnf)).toMatchInlineSnapshot(`
    "marks of s
    s = key <offset> ( <option 1> [=] value <offset> / <option 0> "" ) *( <option 1> [;] key <offset> ) <option 0>"
  `);
});

test("two readings stay in two groups until a character decides", async () => {
  const abnf = 's = [ user "@" ] host\nuser = 1*ALPHA\nhost = 1*ALPHA';
  expect(await printed("extractor", abnf)).toMatchInlineSnapshot(`
    "extractor of s: dfa
    0 [A-Za-z] -> 1 { g0 <option 1> | g0 <option 0> }
    1 [@] -> 2 { g0 <offset> }
    1 [A-Za-z] -> 1
    1 end { g1 <offset> }
    2 [A-Za-z] -> 3
    3 [A-Za-z] -> 3
    3 end { g0 <offset> }"
  `);
});

test("a spelled word outranks text once it is over, so the end keeps the later group", async () => {
  const abnf = "s = name / on\nname = 1*%x61-7A\non = %x6F";
  expect(await printed("extractor", abnf)).toMatchInlineSnapshot(`
    "extractor of s: dfa
    0 [a-np-z] -> 1 { g0 <option 0> }
    0 [o] -> 2 { g0 <option 0> | g0 <option 1> }
    1 [a-z] -> 1
    1 end { g0 <offset> }
    2 [a-z] -> 1
    2 end { g1 }"
  `);
});

test("recursion between brackets becomes a push and a pop", async () => {
  expect(await printed("recognizer", 's = "(" *s ")"')).toMatchInlineSnapshot(`
    "recognizer of s: pushdown
    0 [(] -> 1 push
    1 enter -> 2
    1 resume 0 -> 4
    2 [(] -> 3 push
    2 [)] pop, resume 0
    3 enter -> 2
    3 resume 0 -> 2
    4 end"
  `);
});

test("a count becomes moves on a register", async () => {
  const abnf = 's = size ":" <size times ALPHA>\nsize = 1*DIGIT';
  expect(await printed("recognizer", abnf)).toMatchInlineSnapshot(`
    "recognizer of s: dfa
    0 [0-9] -> 1 firstDigit
    1 count is 0 -> 2
    1 count is more -> 2
    2 [0-9] -> 1 nextDigit
    2 [:] -> 3 keepCount
    3 count is 0 -> 4
    3 count is more -> 5
    4 end
    5 [A-Za-z] -> 3 takeTurn"
  `);
});

test("other recursion becomes a network of calls", async () => {
  expect(await printed("recognizer", 's = "0" s "0" / "0"')).toMatchInlineSnapshot(`
    "recognizer of s: general
    2 split -> 6
    6 split -> 5, 3
    5 chars [0] -> 4
    3 chars [0] -> 1
    4 call 2 -> 3
    1 finish"
  `);
});
