import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formats } from "../../generated/lib/ajv/index.js";
import { dataLines, dataPath, dataRecords, dataSource, hasData } from "../support/data.js";
import { fiveComponents } from "./prose.js";
import { FLAVOURS, uri } from "./support.js";

const CASES = "../cases/uri.jsonl";

describe.skipIf(!hasData)("published cases", () => {
  test.each(FLAVOURS)("$name: the examples of RFC 3986, section 5.4", ({ library }) => {
    const examples = [...dataSource("rfc/rfc3986.txt").text.matchAll(/^ +"(\S*)" += +"(\S*)"/gm)];
    expect(examples).toHaveLength(42);
    for (const [, reference, target] of examples) expect(library.resolve("http://a/b/c/d;p?q", reference)).toBe(target);
  });

  test.each(FLAVOURS)("$name: the W3C's tests of resolution", ({ library }) => {
    const cases = ["01", "02", "07", "08"].flatMap((number) => {
      const lastIri = (line: string) => /<([^<]*)>[ .]*$/.exec(line.trim())[1];
      const targets = dataLines(`resolution/IRI-resolution-${number}.nt`).filter((line) => line.startsWith("<"));
      let base: string;
      return dataLines(`resolution/IRI-resolution-${number}.ttl`).flatMap((line) => {
        if (line.startsWith("@base")) base = lastIri(line);
        return line.startsWith("<") ? [[base, lastIri(line), lastIri(targets.shift())]] : [];
      });
    });
    expect(cases).toHaveLength(136);
    for (const [base, reference, target] of cases) expect(library.resolve(base, reference)).toBe(target);
  });

  test.each(Object.keys(formats))("JSON Schema's format %s", (name) => {
    const cases = JSON.parse(dataSource(`json-schema/tests/draft2020-12/optional/format/${name}.json`).text)
      .flatMap(({ tests }) => tests)
      .filter(({ data }) => typeof data === "string");
    expect(cases.length).toBeGreaterThan(5);
    expect(cases.filter(({ data, valid }) => formats[name](data) !== valid)).toEqual([]);
  });

  test.each(["free-programming-books", "mdn-bcd", "universities"])("the URLs of %s", (list) => {
    const lines = dataLines(`urls/${list}.txt`);
    const valid = lines.filter(uri.isUriReference);
    expect(valid.length).toBeGreaterThan(lines.length * 0.9);
    const differs = (url: string) => {
      const parsed = uri.parseUriReference(url);
      return Object.entries(fiveComponents(url)).some(([name, value]) => parsed[name] !== value);
    };
    expect(valid.filter(differs)).toEqual([]);
    expect(lines.filter((url) => !uri.isUriReference(uri.repair(url)))).toEqual([]);
  });

  test.skipIf(!existsSync(dataPath(CASES)))("the recorded calls", () => {
    const cases = dataRecords(CASES);
    expect(cases.length).toBeGreaterThan(0);
    for (const { call, args, expected } of cases) expect(uri[call](...args), `${call}: ${args}`).toEqual(expected);
  });
});
