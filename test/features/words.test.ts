import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ENGINES, parsersOn, runs, SEED } from "../support/engines.js";
import { generateSource, grammarOf, runSource, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceOffset } from "../support/reference.js";
import { typeErrors } from "../support/typecheck.js";

const VALUES = `text = ws value ws
value = %s"false" / %s"null" / %s"true" / array / number / string
array = begin [ value *( ws "," ws value ) ] ws "]"
begin = "[" ws
number = [ "-" ] 1*DIGIT [ "." 1*DIGIT ]
string = DQUOTE *( %x20-21 / %x23-5B / "\\n" ) DQUOTE
ws = *( SP / HTAB / CR / LF )`;

const ANY_VALUE = ['"false"', '"null"', '"true"', "number", "string", '"["'];

const QUERY = `query = "Select" SP name *( "," name ) SP "From" SP name [ SP "Where" SP name ( "<" / "<=" ) 1*DIGIT ]
name = 1*ALPHA`;

const VERSION = 'line = "Version: " major "." minor\nmajor = 1*DIGIT\nminor = 1*DIGIT';

describe.each(ENGINES)("on $name", (engine) => {
  const parsers = parsersOn(engine);

  test.each([
    [VALUES, "?", ANY_VALUE],
    [VALUES, "[1, tru]", ANY_VALUE],
    [VALUES, "[1,", ANY_VALUE],
    [VALUES, "[null null]", ['","', '"]"']],
    [VALUES, "[1.]", ['"0"-"9"']],
    [VALUES, "null,", ["end of input"]],
    [VERSION, "x", ['"Version: "']],
    [VERSION, "Version:1", ['"Version: "']],
    [VERSION, "version: 1.", ["minor"]],
    [QUERY, "Select", ['" "']],
    [QUERY, "Selection a", ['"Select"']],
    [QUERY, "Select a Form b", ['"From"']],
    [QUERY, "Select a From b Where c>", ['"<="', '"<"', '"A"-"Z"', '"a"-"z"']],
    ['s = "a=" colour / "b=" size\ncolour = 1*ALPHA\nsize = 1*ALPHA', "b=", ["size"]],
    ['s = n ":" <n times ALPHA> "end"\nn = 1*DIGIT', "2:abex", ['"end"']],
  ])("%#: $1 expects $2", async (abnf, input, words) => {
    const { parse } = await parsers.fromText(abnf);
    const error = thrown(() => parse(input));
    expect(error.expectedWords.toSorted()).toEqual(words.toSorted());
    expect(error.message).toContain(`; expected ${error.expectedWords.join(", ")}`);
  });

  test("complete gives the word at the caret", async () => {
    const { complete } = await parsers.fromText(QUERY, { with: ["complete"] });
    expect(complete("")).toEqual({ start: 0, keywords: ["Select"], rules: [] });
    expect(complete("select a,b")).toEqual({ start: 9, keywords: [], rules: ["name"] });
    expect(complete("select a fR")).toEqual({ start: 9, keywords: ["From"], rules: [] });
    expect(complete("select 1")).toBeUndefined();
  });

  // Only keywords can read a "k" here, so the reference matcher can tell where one can come.
  test.each(["none", "brackets", "any"])(
    "with recursion %s, complete offers just the keywords that can come",
    { timeout: 0 },
    async (recursion) => {
      const KEYWORDS = { '"ab"': "kb", '%s"aa"': "kaa", '"a;"': "kc;" };
      let offered = 0;
      const property = fc.asyncProperty(grammarCases(recursion, 3), async ({ abnf, inputs }) => {
        const text = abnf.replace(/"ab"|%s"aa"|"a;"/g, (old) => `"${KEYWORDS[old]}"`);
        const grammar = await grammarOf(text.replaceAll("%x62-10FFFF", "%x6C-10FFFF"));
        const { complete } = parsers.forGrammar(grammar, { with: ["complete"] });
        const canGoOn = (prefix: string) => referenceOffset(grammar, 0, prefix) === prefix.length;
        const texts = inputs.map((input) =>
          input.replace(/ab|aa|a;/g, (old, at) => (at % 3 ? old : { ab: "kb", aa: "kaa", "a;": "kc;" }[old])),
        );
        for (const prefix of new Set(
          texts.flatMap((one) => [...one].slice(0, 6).map((_, end, all) => all.slice(0, end + 1).join(""))),
        )) {
          const completion = complete(prefix);
          expect(completion !== undefined).toBe(canGoOn(prefix));
          if (!completion) continue;
          const [before, typed] = [prefix.slice(0, completion.start), prefix.slice(completion.start).toLowerCase()];
          const possible = Object.values(KEYWORDS).filter(
            (keyword) => keyword.startsWith(typed) && canGoOn(before + keyword),
          );
          expect(completion.keywords.toSorted(), prefix).toEqual(possible.toSorted());
          if (prefix.endsWith("k")) expect(completion.keywords).not.toEqual([]);
          offered += possible.length;
        }
      });
      await fc.assert(property, { seed: SEED, numRuns: runs(20) });
      expect(offered).toBeGreaterThan(0);
    },
  );

  test("a stream, octets and folded lines have the same words", async () => {
    const wordsOf = (work) => thrown(work).expectedWords;
    for (const unfold of [false, true]) {
      const { createReader } = await parsers.fromText(`lines = line ";"\n${VERSION}`, { with: ["stream"], unfold });
      const reader = createReader();
      reader.push(unfold ? "Ver\r\n sion:2" : "Version:2");
      expect(wordsOf(() => reader.read())).toEqual(['"Version: "']);
    }
    const { parse } = await parsers.fromText(VERSION, { octets: true, unfold: true });
    expect(wordsOf(() => parse("Ver\r\n sion:1"))).toEqual(['"Version: "']);
  });
});

test("a module has them with their types, and without words its errors give characters", async () => {
  const grammar = await grammarOf(VERSION);
  const source = generateSource(grammar, { with: ["complete"] });
  expect(typeErrors({ "line.ts": source })).toEqual([]);
  expect(runSource(source).completeLine("ver").keywords).toEqual(["Version: "]);
  const { parseLine } = runSource(generateSource(grammar, { words: false }));
  expect(thrown(() => parseLine("x")).expectedWords).toEqual(['"V"', '"v"']);
});
