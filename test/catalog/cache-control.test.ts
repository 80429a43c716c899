import library from "cache-control-parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, fieldOf, list, listOf, pick, TOKEN, VALUE } from "./header-fields.js";
import { testFormat } from "./support.js";

const FIELD = fieldOf(list(`${TOKEN}(?:=${VALUE})?`));

describe.skipIf(!hasCorpus)("cache-control", () => {
  const modules = testFormat("cache-control");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatCacheControl, FormatError } = modules.lenient;
    const text = fc.string({ unit: fc.constantFrom(...'a ",\\=', ", public"), maxLength: 5 });
    const entry = fc.tuple(fc.constantFrom("x", "__proto__", "max-ages"), fc.oneof(text, fc.constant(true)));
    const values = fc.record(
      {
        "max-age": fc.maxSafeNat(),
        "max-stale": fc.constantFrom(true, 0, 5),
        "no-store": fc.constant(true),
        private: fc.constantFrom(true, ["a"], ["a", "no-store"]),
        extensions: fc.array(entry, { minLength: 1, maxLength: 2 }).map((entries) => new Map(entries)),
      },
      { requiredKeys: [] },
    );
    for (const value of fc.sample(values, { seed: 1, numRuns: 300 })) {
      expect(modules.strict.parseCacheControl(formatCacheControl(value))).toEqual({ ...value, ignored: [] });
    }
    const extension = (name, value) => ({ extensions: new Map([[name, value]]) });
    const refused = [
      { "max-age": -1 },
      { "max-age": 0.5 },
      { "max-age": true },
      { public: 1 },
      { maxAge: 1 },
      { private: ["a, b"] },
      { private: [] },
      extension("max-age", "1"),
      extension("x", "\r\n"),
    ];
    for (const value of refused) expect(() => formatCacheControl(value)).toThrow(FormatError);
    expect(formatCacheControl({ public: false, "max-age": 0, private: ["a"] })).toBe('max-age=0, private="a"');
  });

  test("it agrees with cache-control-parser, but for repeats, quotes and bad arguments", () => {
    const plain = [
      "max-age=60",
      "S-MaxAge=0",
      "stale-if-error=007",
      "stale-while-revalidate=1",
      "public",
      "Private",
      "no-store",
      "no-cache",
      "must-revalidate",
      "proxy-revalidate",
      "immutable",
      "no-transform",
      "x=1",
      "",
    ];
    const directive = pick(...plain, ...plain, "max-age=1", 'max-age="5"', "max-age=5s", 'private="a, public"');
    const inputs = damaged(pick(",", ", ", " ,\t").chain((comma) => listOf(directive, comma, 1)));
    const ours = (input) => {
      const { extensions: _, ignored: __, ...known } = modules.lenient.parseCacheControl(input);
      return known;
    };
    expectAgreement(inputs, ours, library.parse, {
      "the library reads on in a field that breaks the ABNF (RFC 9111, 5.2)": (input, one) =>
        !one && !FIELD.test(input),
      "a bad argument allows no more caching (4.2.1)": (input, one) =>
        one && modules.lenient.parseCacheControl(input).ignored.length > 0,
      "an argument may be in quotes (5.2)": (input, one) => one && input.includes('="'),
      "of two times the first holds (4.2.1)": (input, one) => one && /([\w-]+)=.*\1=/i.test(input),
    });
    const differences = {
      "max-age=1, max-age=2": { "max-age": 1 },
      'max-age="5"': { "max-age": 5 },
      "max-age=5s": { "max-age": 0 },
      'private="a, public, b"': { private: ["a", "public", "b"] },
      "min-fresh=1": { "min-fresh": 1 },
    };
    for (const [input, value] of Object.entries(differences)) {
      expect({ ...modules.lenient.parseCacheControl(input), ignored: undefined }).toEqual(value);
      expect(library.parse(input), input).not.toEqual(value);
    }
  });
});
