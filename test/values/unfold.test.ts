import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataPath, hasData } from "../support/data.js";
import { runs, SEED } from "../support/engines.js";
import { moduleOf, thrown } from "../support/generated.js";
import { bytes } from "./support.js";

/** RFC 5545, 3.1, with the LF and the empty lines that real files have. */
const LINES = `lines = 1*line
line = [ name *( ";" param ) ":" [ value ] ] [ CR ] LF
name = 1*( ALPHA / DIGIT / "-" )
param = name "=" param-value *( "," param-value )
param-value = *( WSP / %x21 / %x23-2B / %x2D-39 / %x3C-7E / %x80-10FFFF ) / DQUOTE *( WSP / %x21 / %x23-7E / %x80-10FFFF ) DQUOTE
value = 1*( WSP / %x21-7E / %x80-10FFFF )
calendar = 1*line "."
counted = name ":" number CRLF
number = 1*DIGIT
`;

const SETTINGS = {
  rules: ["lines", "calendar", "line", "counted", "value"],
  values: { number: "integer" },
  unfold: true,
  with: ["format", "prefix", "stream"],
};

function readAll(reader, chunks) {
  const values = [];
  const drain = () => {
    for (let value = reader.read(); value; value = reader.read()) values.push(value);
  };
  for (const chunk of chunks) {
    reader.push(chunk);
    drain();
  }
  reader.end();
  drain();
  return values;
}

const eachByte = (all: Uint8Array) => Array.from(all, (byte) => Uint8Array.of(byte));

describe.each([
  ["tables", {}],
  ["the general engine", { engine: "general" }],
  ["octets", { octets: true }],
])("on %s", async (_, settings) => {
  const module = await moduleOf(LINES, { ...SETTINGS, ...settings });
  const text = (value: string) => (settings.octets ? bytes(value) : value);

  test("folds anywhere change no value, however the bytes come in chunks", () => {
    const plain = `A;B="c d":é€😀 x\r\nE:${"f".repeat(300)}😀\n`;
    const folds = fc.array(fc.tuple(fc.nat(30), fc.constantFrom("\r\n ", "\r\n\t", "\n ")));
    const property = fc.property(folds, fc.array(fc.integer({ min: 1, max: 5 })), (places, sizes) => {
      const all = [...bytes(plain)];
      // A bare LF after a CR would make that part of the fold.
      for (const [at, fold] of places.sort(([a], [b]) => b - a))
        if (all[at - 1] !== 0x0d) all.splice(at, 0, ...bytes(fold));
      const chunks = [...sizes, Infinity].map((size) => Uint8Array.from(all.splice(0, size)));
      expect(readAll(module.createLineReader(), chunks)).toEqual(module.parseLines(plain).line);
    });
    fc.assert(property, { seed: SEED, numRuns: runs(100) });
  });

  test("in is, parse and prefixes", () => {
    const input = "A\r\n B:c\n\t d\r\n";
    expect([module.isLine(input), module.parseLine(input).value, module.tryParseLine(input).name]).toEqual([
      true,
      text("c d"),
      text("AB"),
    ]);
    expect([module.parseValue("a\r\n b"), module.tryParseValue("a\r\n b")]).toEqual([text("ab"), text("ab")]);
    expect(module.parseLinePrefix(`..${input}E:f`, 2)).toMatchObject({
      value: { value: text("c d") },
      end: 2 + input.length,
    });
    // Only one blank goes with a line end.
    expect(module.tryParseValue("a\r\n\r\n  b")).toBeUndefined();
  });

  test.each([
    ["a mismatch", "A\r\n B\r\n C?", { offset: 9, line: 3, column: 3 }],
    ["a mismatch right after a fold", "A\r\n ?", { offset: 4, line: 2, column: 2 }],
    ["a line end that is no fold", "A\r\n B\r\nC", { offset: 5, line: 2, column: 3 }],
    ["a refused value", "A\r\n :\r\n 99999999999999999\r\n", { offset: 8, line: 3, column: 2, part: "number" }],
  ])("%s has its place in the input as given", (_, input, place) => {
    expect(thrown(() => module.parseCounted(input))).toMatchObject(place);
    const first = "A:\r\n 1\r\n";
    for (const chunks of [[first + input], eachByte(bytes(first + input))]) {
      expect(thrown(() => readAll(module.createCountedReader(), chunks))).toMatchObject({
        ...place,
        offset: first.length + place.offset,
      });
    }
  });

  test("a reader hands over the rest with its folds", () => {
    const reader = module.createLineReader();
    reader.push("A:\r\n b\r\nC:\r\n d");
    expect([reader.read().value, reader.rest()]).toEqual([text("b"), text("C:\r\n d")]);
  });

  test("format folds at 75 octets, between characters", () => {
    const property = fc.property(
      fc.string({ unit: fc.constantFrom(..."a é€😀"), maxLength: 120, size: "max" }),
      (value) => {
        const written = module.formatLines({ line: ["B:\r\n", `A:${value}\r\n`] });
        const lines = Buffer.from(written).toString().split("\r\n").slice(1, -1);
        const sizes = lines.map((line) => bytes(line).length);
        expect(sizes.every((size, index) => size <= 75 && (size > 71 || index === sizes.length - 1))).toBe(true);
        expect(lines.map((line, index) => line.slice(index ? 1 : 0)).join("")).toBe(`A:${value}`);
      },
    );
    fc.assert(property, { seed: SEED, numRuns: runs(100) });
    expect(thrown(() => module.formatLine("A:b\r\n c\r\n")).name).toBe("FormatError");
  });
});

test.skipIf(!hasData)(
  "real calendars give the same lines whole and a byte at a time, and errors in their own lines",
  async () => {
    const module = await moduleOf(LINES, SETTINGS);
    const plain = await moduleOf(LINES, { rules: ["lines"] });
    const folder = dataPath("formats/icalendar");
    let foldsSeen = 0;
    for (const name of readdirSync(folder)) {
      const text = readFileSync(`${folder}/${name}`, "utf8").replace(/\n?$/, "\n");
      const given = text.split("\n");
      const joined = [];
      for (const line of given)
        joined.push(/^[ \t]/.test(line) ? joined.pop().replace(/\r$/, "") + line.slice(1) : line);
      const { line: lines } = plain.parseLines(joined.join("\n"));
      expect(module.parseLines(text).line, name).toEqual(lines);
      expect(readAll(module.createLineReader(), eachByte(bytes(text))), name).toEqual(lines);

      for (const [index, line] of [...given.entries()].filter(([, line]) => /^[ \t]/.test(line))) {
        const broken = given.with(index, ` \0${line.slice(1)}`).join("\n");
        const place = { offset: broken.indexOf("\0"), line: index + 1, column: 2 };
        expect(
          thrown(() => module.parseLines(broken)),
          name,
        ).toMatchObject(place);
        expect(
          thrown(() => readAll(module.createCalendarReader(), eachByte(bytes(broken)))),
          name,
        ).toMatchObject(place);
        foldsSeen++;
      }
    }
    expect(foldsSeen).toBeGreaterThan(0);
  },
);
