import { readdirSync } from "node:fs";
import fc from "fast-check";
import * as structuredHeaders from "structured-headers";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { dataPath, dataSource } from "../support/data.js";
import { thrown } from "../support/generated.js";
import { testFormat } from "./support.js";

const library = { ...structuredHeaders };

const SUFFIXES = { list: "List", dictionary: "Dictionary", item: "Item" };

/** A value as the HTTP working group's test suite writes it. */
function asInSuite(value) {
  if (value instanceof Map) return [...value].map(([key, member]) => [key, asInSuite(member)]);
  if (Array.isArray(value)) return value.map(asInSuite);
  if (value instanceof Uint8Array) return { __type: "binary", value: base32(value) };
  if (typeof value !== "object") return value;
  if ("parameters" in value) return [asInSuite(value.items ?? value.value), asInSuite(value.parameters ?? [])];
  const [[type, inner]] = Object.entries(value);
  return type === "decimal" ? inner : { __type: type.toLowerCase(), value: inner };
}

function base32(bytes) {
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const digit = (five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[Number.parseInt(five.padEnd(5, "0"), 2)];
  const text = (bits.match(/.{1,5}/g) ?? []).map(digit).join("");
  return text.padEnd(Math.ceil(text.length / 8) * 8, "=");
}

const suite = () =>
  readdirSync(dataPath("structured-fields"))
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => JSON.parse(dataSource(`structured-fields/${file}`).text))
    .map((entry) => ({ ...entry, input: entry.raw.join(", "), suffix: SUFFIXES[entry.header_type] }));

describe.skipIf(!hasCorpus)("structured-fields", () => {
  const modules = testFormat("structured-fields");

  test("it gives the values and the canonical text of the working group's suite", () => {
    const cases = suite();
    for (const { name, input, suffix, expected, canonical = [input], can_fail: mayFail } of cases) {
      const value = modules.lenient[`tryParse${suffix}`](input);
      if (value !== undefined || !mayFail) expect(asInSuite(value), name).toEqual(expected);
      if (value !== undefined) expect(modules.lenient[`format${suffix}`](value), name).toBe(canonical.join(", "));
    }
    expect(cases.length).toBeGreaterThan(1500);
  });

  test("it agrees with structured-headers, but for whole decimals and dates", () => {
    for (const { name, input, suffix, can_fail: mayFail } of suite().filter(({ input }) => !input.includes("@"))) {
      const ours = modules.lenient[`tryParse${suffix}`](input);
      const parse = () => library[`parse${suffix}`](input);
      if (!mayFail) expect(ours === undefined, name).toBe(thrown(parse) !== undefined);
      if (ours === undefined || mayFail) continue;
      const text = modules.lenient[`format${suffix}`](ours);
      expect(text.replace(/(?<=\d)\.0\b/g, ""), name).toBe(library[`serialize${suffix}`](parse()));
    }
    // RFC 9651, 4.1.5 and 4.2.9.
    expect(library.serializeItem(library.parseItem("1.0"))).toBe("1");
    expect(library.parseItem("@999999999999999")[0].getTime()).toBeNaN();
  });

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatDictionary, formatItem, FormatError } = modules.lenient;
    const text = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 4 });
    const bare = fc.oneof(
      fc.constantFrom(
        true,
        false,
        0,
        -999_999_999_999_999,
        { decimal: 1 },
        { decimal: -0.001 },
        { token: "*a:/" },
        { date: -1 },
        "?1",
        "1",
      ),
      text('a ",;\\%'),
      text('a"\\%\né😀').map((displayString) => ({ displayString })),
      fc.uint8Array({ maxLength: 4 }),
    );
    const mapOf = (value) =>
      fc
        .array(fc.tuple(fc.constantFrom("a", "*", "constructor"), value), { minLength: 1, maxLength: 2 })
        .map((entries) => new Map(entries));
    const parameters = fc.option(mapOf(bare), { nil: undefined, freq: 2 });
    const item = fc.record({ value: bare, parameters });
    const values = mapOf(fc.oneof(item, fc.record({ items: fc.array(item, { maxLength: 2 }), parameters })));
    for (const value of fc.sample(values, { seed: 1, numRuns: 300 }))
      expect(modules.strict.parseDictionary(formatDictionary(value))).toEqual(value);
    const refused = [
      1.5,
      1e15,
      "é",
      "\n",
      { token: "1" },
      { token: "a b" },
      { decimal: 1e12 },
      { displayString: "\ud800" },
      null,
    ];
    for (const value of refused) expect(() => formatItem({ value })).toThrow(FormatError);
    const decimals = [0.0015, 0.0025, -0.0025, 9.9995, 0.1 + 0.2, -0.0001];
    expect(decimals.map((decimal) => formatItem({ value: { decimal } }))).toEqual([
      "0.002",
      "0.002",
      "-0.002",
      "10.0",
      "0.3",
      "0.0",
    ]);
    expect(formatItem({ value: 1, parameters: new Map() })).toBe("1");
  });
});
