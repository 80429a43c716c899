import fc from "fast-check";
import rangeParser from "range-parser";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const SIZE = 1000;

/** The octets that a range selects, as range-parser gives them. */
const resolved = ({ first, last = SIZE, suffix }) =>
  suffix === undefined ? { start: first, end: Math.min(last, SIZE - 1) } : { start: SIZE - suffix, end: SIZE - 1 };

describe.skipIf(!hasCorpus)("range", () => {
  const modules = testFormat("range");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatRange, FormatError } = modules.lenient;
    const position = fc.constantFrom(0, 1, 7, 7, 500, 500, 2 ** 53 - 1, 1e30, -1, 0.5, Number.NaN);
    const part = fc.oneof(
      fc.record({ first: position, last: fc.option(position, { nil: undefined }) }),
      fc.record({ suffix: position }),
      fc.record({ other: fc.constantFrom("a", "a,b", "1-2", "\r\n") }),
    );
    const values = fc.record({ unit: fc.constantFrom("bytes", "items"), ranges: fc.array(part, { maxLength: 2 }) });
    for (const value of fc.sample(values, { seed: 1, numRuns: 400 })) {
      const isValid = ({ other, suffix, first = suffix, last = first }) =>
        other
          ? other === "a" && value.unit === "items"
          : [first, last].every(Number.isSafeInteger) && 0 <= first && first <= last;
      if (value.ranges.length > 0 && value.ranges.every(isValid))
        expect(modules.strict.parseRange(formatRange(value))).toEqual(value);
      else expect(() => formatRange(value)).toThrow(FormatError);
    }
  });

  test("it agrees with range-parser, but for empty elements, blanks within a range and ranges that run backwards", () => {
    const part = fc.constantFrom(
      "0-499",
      "5-",
      "-20",
      "-0",
      "007-9",
      "900-2000",
      "2000-",
      "9-3",
      "1 - 2",
      "",
      "-",
      "a",
    );
    const inputs = fc.tuple(fc.array(part, { minLength: 1, maxLength: 4 }), fc.constantFrom(",", ", ", "\t,"));
    const counts = { same: 0, refused: 0, empty: 0, invalid: 0 };
    for (const [parts, comma] of fc.sample(inputs, { seed: 1, numRuns: 1500 })) {
      const input = `bytes=${parts.join(comma)}`;
      const [ours, theirs] = [modules.lenient.tryParseRange(input), rangeParser(SIZE, input)];
      const kind = theirs === -2 ? (ours ? "empty" : "refused") : ours ? "same" : "invalid";
      // RFC 9110, 5.6.1.2 and 14.1.1.
      if (kind === "empty") expect(parts).toContain("");
      if (kind === "invalid") expect(input).toMatch(/9-3|1 - 2/);
      if (kind === "same")
        expect(
          ours.ranges.map(resolved).filter(({ start, end }) => start <= end),
          input,
        ).toEqual(theirs === -1 ? [] : [...theirs]);
      counts[kind]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  });
});
