import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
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

  test("it agrees with Date.parse, but refuses a day that the month lacks", () => {
    const values = fc.record({ ...fields, offset: fc.constantFrom("Z", "z", "+00:00", "-00:00", "+05:45", "-23:59") });
    let refused = 0;
    for (const { year, month, day, hour, minute, second, fraction, offset } of fc.sample(values, {
      seed: 1,
      numRuns: 2000,
    })) {
      const date = `${padded(year, 4)}-${padded(month)}-${padded(day)}`;
      const input = `${date}T${padded(hour)}:${padded(minute)}:${padded(second)}${fraction ? `.${fraction}` : ""}${offset}`;
      // RFC 3339, 5.7. `Date` goes on into the next month.
      const exists = new Date(date).getUTCDate() === day;
      expect(modules.lenient.tryParseTimestamp(input)?.epochMilliseconds, input).toBe(
        exists ? Date.parse(input) : undefined,
      );
      if (!exists) refused++;
    }
    expect(refused).toBeGreaterThan(10);
  });
});
