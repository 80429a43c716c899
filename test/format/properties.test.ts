// What `format` writes parses back to the fields that it was given.

import { readdirSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileParser, FormatError } from "../../generator/index.js";
import { sample } from "../../generator/tools/sample/sample.js";
import { fieldsOnly, protocolGrammars, realGrammar } from "../results/support.js";
import { hasCorpus } from "../support/corpus.js";
import { dataPath, dataSource, hasData } from "../support/data.js";
import { abnf, generateModule, grammarOf } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches } from "../support/reference.js";

const RUNS = Number(process.env.ABNF2TS_RUNS ?? 20);
const SEED = Number(process.env.ABNF2TS_SEED ?? 1);

/** Fields on their own may be refused, where only the case or the blanks of the input told two readings apart. */
function attempt(format, fields) {
  try {
    return format(fields);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
  }
}

/** Each way to spoil one text of a result. */
function* spoiled(value, extra) {
  if (typeof value === "string") yield value + extra;
  if (typeof value !== "object") return;
  for (const key of Object.keys(value)) {
    for (const inner of spoiled(value[key], extra)) yield Object.assign(structuredClone(value), { [key]: inner });
  }
}

function expectRoundTrips(grammar, rule, inputs, tally) {
  const { tryParse, format } = compileParser(grammar, rule, { with: ["format"] });
  for (const result of inputs.map((input) => tryParse(input)).filter((result) => result !== undefined)) {
    const fields = fieldsOnly(result);
    expect(fieldsOnly(tryParse(format(result)))).toEqual(fields);
    const text = attempt(format, fields);
    tally[text === undefined ? "refused" : "written"]++;
    if (text === undefined) continue;
    expect(referenceMatches(grammar, rule, text)).toBe(true);
    expect(fieldsOnly(tryParse(text))).toEqual(fields);

    for (const changed of [...spoiled(fields, [",", "a", "\r\n"][text.length % 3])].slice(0, 4)) {
      const other = attempt(format, changed);
      // An object that has nothing but its text has no fields to change.
      const withoutText = (value) => JSON.stringify(value, (key, member) => (key === "text" ? undefined : member));
      if (other !== undefined) expect(withoutText(tryParse(other))).toBe(withoutText(changed));
    }
  }
}

const withSamples = protocolGrammars().map((abnf) => ({ abnf, inputs: undefined }));

test.each([
  ["grammars like those of protocols", withSamples],
  ["ambiguous and recursive grammars", grammarCases("any")],
])("on %s", { timeout: 0 }, async (_, cases) => {
  const tally = { written: 0, refused: 0 };
  const property = fc.asyncProperty(cases, async ({ abnf, inputs }) => {
    const grammar = await grammarOf(abnf);
    expectRoundTrips(grammar, "r0", inputs ?? sample(grammar, "r0", { count: 10, seed: SEED }).texts, tally);
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(tally.written).toBeGreaterThan(tally.refused * 20);
});

describe.skipIf(!hasCorpus)("on real grammars", () => {
  test.each([3339, 4180, 5646, 6570, 8259, 9651])("RFC %i", async (rfc) => {
    const { grammar, rule } = await realGrammar(rfc);
    const tally = { written: 0, refused: 0 };
    expectRoundTrips(grammar, rule.name, sample(grammar, rule, { count: 15, seed: SEED }).texts, tally);
    expect(tally).toEqual({ written: 15, refused: 0 });
  });
});

describe.skipIf(!hasData)("Structured Fields", () => {
  test("come out in their canonical form, apart from values that have several spellings", async () => {
    const sources = { grammar: dataSource("rfc/rfc9651.txt"), imports: [dataSource("rfc/rfc9110.txt")] };
    const rules = ["sf-item", "sf-list", "sf-dictionary"];
    const reader = await generateModule({ ...sources, rules });
    // The canonical form has a blank after each comma, which is not the shortest filler.
    const sender = abnf(
      'sf-list = list-member *( "," SP list-member )\nsf-dictionary = dict-member *( "," SP dict-member )',
    );
    const writer = await generateModule({ ...sources, patches: [sender], rules, with: ["format"] });

    const cases = readdirSync(dataPath("structured-fields"))
      .filter((name) => name.endsWith(".json"))
      .flatMap((name) => JSON.parse(dataSource(`structured-fields/${name}`).text))
      .filter(({ must_fail }) => !must_fail);
    const rewrite = (type, text) => {
      const name = `Sf${type[0].toUpperCase()}${type.slice(1)}`;
      // An empty list or dictionary is sent as no field at all.
      return text && writer[`format${name}`](fieldsOnly(reader[`parse${name}`](text)));
    };
    const withoutBlanks = (text) => text.replace(/[ \t]/g, "");
    for (const { header_type: type, raw, canonical = raw } of cases) {
      const [given, expected] = [raw.join(", ").trim(), canonical.join(", ")];
      expect(rewrite(type, expected)).toBe(expected);
      // The rest have a value to normalize, such as 042 or a repeated key, which is no matter of syntax.
      if (withoutBlanks(given) === withoutBlanks(expected)) expect(rewrite(type, given)).toBe(expected);
    }
    expect(cases.length).toBeGreaterThan(700);
  });
});
