import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import ICAL from "ical.js";
import { describe, expect, test } from "vitest";
import { calendar } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const units = [...'an ,;:"\\^\n\té😀', "\\n", "^n", "\nEND:VCALENDAR\n", "é".repeat(40), "\r"];
const hostile = fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });

describe.skipIf(!hasCorpus)("icalendar", () => {
  const modules = testFormat("icalendar");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatIcalendar, FormatError } = modules.lenient;
    for (const [one, other] of fc.sample(fc.tuple(hostile, hostile), { seed: 1, numRuns: 200 })) {
      const properties = [
        { name: "SUMMARY", parameters: new Map([["CN", [one, other]]]), value: one },
        { name: "CATEGORIES", parameters: new Map(), value: [other, one] },
      ];
      const value = [{ name: "VCALENDAR", properties, components: [], ignored: [] }];
      if ((one + other).includes("\r")) expect(() => formatIcalendar(value)).toThrow(FormatError);
      else expect(modules.strict.parseIcalendar(formatIcalendar(value))).toEqual(value);
    }
  });

  // The library respells times, offsets and rules, and takes VALUE out of the parameters.
  const TIMES = ["date", "date-time", "period", "utc-offset"];
  const respelled = (type, value) =>
    type === "recur"
      ? value.freq
      : TIMES.includes(type)
        ? [value]
            .flat()
            .join("/")
            .replace(/(?<!^)[-:]/g, "")
        : value;
  const theirs = ([name, properties, components]) => [
    name.toUpperCase(),
    properties.map(([key, parameters, type, ...values]) => [
      key.toUpperCase(),
      Object.values(parameters),
      values.map((value) => respelled(type, value)),
    ]),
    components.map(theirs),
  ];
  const ours = ({ name, properties, components }) => [
    name,
    properties.map(({ name: key, parameters, value }) => [
      key,
      [...parameters].filter(([parameter]) => parameter !== "VALUE").map(([, values]) => values.join()),
      key === "RRULE" ? value.match(/(?<=FREQ=)\w+/).slice() : [value].flat(),
    ]),
    components.map(ours),
  ];
  const expectAgreement = (input: string, text = input) =>
    expect(modules.lenient.parseIcalendar(input).map(ours), input).toEqual([theirs(ICAL.parse(text))]);

  test("it agrees with ical.js", () => {
    reseed();
    for (const input of times(1000, () => calendar(1))) expectAgreement(input);
  });

  test("it reads ical.js's files, but ignores a date with a Z (RFC 5545, 3.3.4)", () => {
    const folder = join(process.env.ABNF2TS_DATA, "formats/icalendar");
    for (const name of readdirSync(folder)) {
      const input = readFileSync(join(folder, name), "utf8");
      expectAgreement(input, input.replace(/^RDATE:\d{8}Z\r?\n/gm, ""));
    }
  });
});
