import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, pick } from "./header-fields.js";
import { testFormat } from "./support.js";

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const padded = (value: number, width = 2) => String(value).padStart(width, "0");

const fields = {
  year: fc.oneof(between(0, 9999), fc.constantFrom(0, 4, 99, 100, 400, 1900, 2000)),
  month: fc.oneof(between(1, 12), fc.constant(2)),
  day: fc.oneof(between(1, 31), between(28, 31)),
  hour: between(0, 23),
  minute: between(0, 59),
  second: between(0, 59),
  fraction: fc.constantFrom(undefined, "0", "50", "123", "000000001", "999999999999999999999"),
  offset: fc.option(between(-1439, 1439), { nil: undefined }),
};

describe.skipIf(!hasCorpus)("timestamp", () => {
  const modules = testFormat("timestamp");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatTimestamp, FormatError } = modules.lenient;
    for (const value of fc.sample(fc.record({ ...fields, day: between(1, 28) }), { seed: 1, numRuns: 300 })) {
      expect(modules.strict.parseTimestamp(formatTimestamp(value))).toMatchObject(value);
    }
    const valid = { year: 2023, month: 2, day: 28, hour: 0, minute: 0, second: 0 };
    const changes = [
      { day: 29 },
      { second: 60 },
      { second: 0.5 },
      { year: 10_000 },
      { year: -1 },
      { offset: 1440 },
      { offset: 0.5 },
      { fraction: "" },
      { fraction: "1Z" },
    ];
    for (const change of changes) expect(() => formatTimestamp({ ...valid, ...change })).toThrow(FormatError);
  });

  test("it agrees with Date.parse, but where RFC 3339 says otherwise", () => {
    const values = fc.record({ ...fields, offset: pick("Z", "z", "+00:00", "-00:00", "+05:45", "-23:59") });
    const texts = values.map(({ year, month, day, hour, minute, second, fraction, offset }) => {
      const date = `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
      return `${date}T${padded(hour)}:${padded(minute)}:${padded(second)}${fraction ? `.${fraction}` : ""}${offset}`;
    });
    const form = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/i;
    expectAgreement(
      damaged(texts),
      (input) => modules.lenient.parseTimestamp(input).epochMilliseconds,
      (input) => (Number.isNaN(Date.parse(input)) ? undefined : Date.parse(input)),
      {
        "5.6: Date guesses at other forms": (input, ours) => ours === undefined && !form.test(input),
        "5.7: Date goes on into the next month": (input, ours) =>
          ours === undefined && new Date(input.slice(0, 10)).getUTCDate() !== Number(input.slice(8, 10)),
      },
    );
  });
});
