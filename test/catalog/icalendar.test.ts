import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import ICAL from "ical.js";
import { describe, expect, test } from "vitest";
import { calendar } from "../bench/formats.js";
import { reseed, times } from "../bench/inputs.js";
import { hasCorpus } from "../support/corpus.js";
import { damaged, expectAgreement, pick } from "./header-fields.js";
import { testFormat } from "./support.js";

const units = [...'an ,;:"\\^\n\té😀', "\\n", "^n", "\nEND:VCALENDAR\n", "é".repeat(40), "\r"];
const hostile = fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });

// RFC 5545, 3.1 and 3.3, as far as the inputs go, to tell a malformed line without asking the parser under test.
const LINES = [
  "DT(?:START|END|STAMP):\\d{8}(?:T\\d{6}Z?)?",
  "DURATION:PT\\d+H\\d+M",
  "RRULE:FREQ=WEEKLY;COUNT=\\d+;BYDAY=[A-Z,]+",
  "(?:SUMMARY|DESCRIPTION|UID|PRODID):(?:[^\\\\\\r]|\\\\.)*",
  '(?!(?:DT(?:START|END|STAMP)|DURATION|RRULE|SUMMARY|DESCRIPTION|UID|PRODID):)[\\w-]+(?:;[\\w-]+=[^";:]*)*:.*',
];
const LINE = new RegExp(`^(?:${LINES.join("|")})$`);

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

  test("it agrees with ical.js, but where RFC 5545 says otherwise", () => {
    const parse = modules.lenient.parseIcalendar;
    const ignoredIn = ({ ignored, components }) => [...ignored, ...components.flatMap(ignoredIn)];
    const linesOf = (input: string) => input.replace(/\r?\n /g, "").split(/\r?\n/);
    const boundaries = (input: string) =>
      linesOf(input)
        .filter((line) => /^(?:BEGIN|END)/.test(line))
        .join();
    reseed();
    const inputs = damaged(pick(...times(500, () => calendar(1))));
    expectAgreement(
      inputs,
      (input) => parse(input).map(ours),
      (input) => [theirs(ICAL.parse(input))],
      {
        "3.6: END names the component that BEGIN did": (input, ours) =>
          !ours &&
          (boundaries(input) !== "BEGIN:VCALENDAR,BEGIN:VEVENT,END:VEVENT,END:VCALENDAR" ||
            !input.startsWith("B") ||
            !input.endsWith("R\r\n")),
        "3.1 and 3.3: the library throws at a malformed line, or guesses": (input, ours) => {
          const ignored = ours ? parse(input).flatMap(ignoredIn) : [];
          if (ignored.length === 0 || ignored.some(({ line }) => LINE.test(line))) return false;
          const others = linesOf(input).filter((line) => ignored.every((one) => one.line !== line));
          return isDeepStrictEqual(ours, [theirs(ICAL.parse(others.join("\r\n")))]);
        },
        "3.1: no line holds a CR, which other readers take for its end": (input, ours) =>
          !ours && /\r(?!\n)/.test(input),
      },
    );
  });

  test("it reads ical.js's files, but ignores a date with a Z (RFC 5545, 3.3.4)", () => {
    const folder = join(process.env.ABNF2TS_DATA, "formats/icalendar");
    for (const name of readdirSync(folder)) {
      const input = readFileSync(join(folder, name), "utf8");
      const expected = theirs(ICAL.parse(input.replace(/^RDATE:\d{8}Z\r?\n/gm, "")));
      expect(modules.lenient.parseIcalendar(input).map(ours), name).toEqual([expected]);
    }
  });
});
