import { readdirSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { dataPath, dataSource } from "../support/data.js";
import { testFormat } from "./support.js";

/** Papa Parse has a row after the last line end, which RFC 4180, 2 has not. */
function byPapa(text: string, newline?: string) {
  const { data, errors } = Papa.parse(text, { delimiter: ",", newline });
  return errors.length > 0 ? undefined : text.endsWith("\n") ? data.slice(0, -1) : data;
}

describe.skipIf(!hasCorpus)("csv", () => {
  const modules = testFormat("csv");

  /** The rows from chunks of one byte, or undefined after an error. */
  function streamed({ createCsvRowReader, ParseError }, text: string) {
    const reader = createCsvRowReader();
    const rows = [];
    try {
      for (const byte of [...Buffer.from(text), undefined]) {
        if (byte === undefined) reader.end();
        else reader.push(Uint8Array.of(byte));
        for (let row = reader.read(); row; row = reader.read()) rows.push(row);
      }
      return rows;
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
    }
  }

  test("a hostile value comes back as it was", () => {
    const field = fc.string({ unit: fc.constantFrom(...'a ",\r\n\0\uFEFFé😀'), maxLength: 4 });
    const values = fc.array(fc.array(field, { minLength: 1, maxLength: 3 }), { maxLength: 3 });
    for (const rows of fc.sample(values, { seed: 1, numRuns: 300 })) {
      expect(modules.strict.parseCsv(modules.lenient.formatCsv(rows))).toEqual(rows);
      expect(streamed(modules.strict, rows.map((row) => modules.lenient.formatCsvRow(row)).join(""))).toEqual(rows);
    }
    expect(() => modules.lenient.formatCsv([[]])).toThrow(modules.lenient.FormatError);
  });

  test("a stream gives the rows of the whole text, and refuses what that does", () => {
    const texts = fc.string({ unit: fc.constantFrom(...'aé"",\r\n', "\r\n"), maxLength: 7 });
    const plain = fc.sample(texts, { seed: 1, numRuns: 600 });
    for (const text of [...plain, ...["", "\uFEFF", ...plain.slice(0, 100)].map((one) => `\uFEFF${one}`)]) {
      for (const module of Object.values(modules))
        expect(streamed(module, text), JSON.stringify(text)).toEqual(module.tryParseCsv(text));
    }
  });

  test("it agrees with Papa Parse, but refuses blanks after a closing quote", () => {
    const field = fc.constantFrom("", "a", " é ", '5"', '""', '"a,b"', '"""x"""', '"1\r\n2"', '"a" ', '"a"b');
    const rows = fc.array(fc.array(field, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
    const counts = { same: 0, refused: 0, blank: 0 };
    for (const [lines, newline] of fc.sample(fc.tuple(rows, fc.constantFrom("\r\n", "\n")), {
      seed: 1,
      numRuns: 1500,
    })) {
      const input = lines.join(newline);
      const [ours, theirs] = [modules.lenient.tryParseCsv(input), byPapa(input, newline)];
      if (ours) expect(ours, input).toEqual(theirs);
      else if (theirs) expect(input).toContain('"a" ');
      counts[ours ? "same" : theirs ? "blank" : "refused"]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  });

  test("saved files have the rows that Papa Parse finds", () => {
    const names = readdirSync(dataPath("formats/csv")).filter((name) => name.endsWith(".csv"));
    for (const name of names) {
      const { text } = dataSource(`formats/csv/${name}`);
      expect(modules.lenient.parseCsv(text), name).toEqual(byPapa(text));
    }
    expect(names.length).toBeGreaterThan(10);
  });
});
