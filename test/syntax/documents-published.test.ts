import { describe, expect, test } from "vitest";
import { describeDocument, findAbnf } from "../../generator/documents/finding/index.js";
import { readAbnf } from "../../generator/grammar/syntax/reader.js";
import { dataSource, hasData } from "../support/data.js";

const published = (name) => dataSource(`rfc/${name}`);
const definitionsOf = async (source) => (await findAbnf(source)).flatMap((excerpt) => readAbnf(excerpt).definitions);
const meanings = (definitions) =>
  definitions.map(
    ({ name, body }) => name + JSON.stringify(body, (key, value) => (key === "span" ? undefined : value)),
  );

describe.skipIf(!hasData)("published documents", () => {
  test.each([
    ["rfc3261.txt", 284],
    ["rfc3339.txt", 60],
    ["rfc3986.txt", 36],
    ["rfc3987.txt", 39],
    ["rfc5321.txt", 75],
    ["rfc5322.txt", 133],
    ["rfc5646.txt", 24],
    ["rfc6570.txt", 25],
    ["rfc7644.txt", 12],
    ["rfc8259.txt", 30],
    ["rfc8288.xml", 6],
    ["rfc9051.txt", 232],
    ["rfc9110.xml", 142],
    ["rfc9535.txt", 78],
    ["rfc9844.txt", 0],
    ["draft-ietf-jsonpath-base.md", 78],
    ["draft-ietf-httpbis-rfc6265bis.md", 35],
  ])("%s has %i rules, all sound", async (name, count) => {
    const definitions = await definitionsOf(published(name));
    expect(new Set(definitions.map((definition) => definition.name.toLowerCase())).size).toBe(count);
    expect(definitions.flatMap(({ errors }) => errors.map(({ message }) => message))).toEqual([]);
  });

  test.each(["rfc6265", "rfc9110", "rfc9651"])("%s is the same in text and XML", async (stem) => {
    // Only the XML says that RFC 9110's example-list is an example.
    const text = (await definitionsOf(published(`${stem}.txt`))).filter(({ name }) => !name.startsWith("example-"));
    const xml = await definitionsOf(published(`${stem}.xml`));
    expect(meanings(xml)).toEqual(meanings(text));
    expect(xml.map(({ section }) => section.number)).toEqual(text.map(({ section }) => section.number));
  });

  test.each(["rfc3339.txt", "rfc5321.txt", "rfc9110.txt"])(
    "%s survives a page break after every line of ABNF",
    async (name) => {
      const source = published(name);
      const excerpts = await findAbnf(source);
      const ends = new Set(
        excerpts.flatMap(({ text, offsets }) => [...text.matchAll(/\n/g)].map(({ index }) => offsets[index])),
      );
      const pageBreak = "\n\nAuthor   [Page 1]\n\f\nRFC 1   Title   May 2020\n\n";
      const text = source.text.replace(/\n/g, (end, index) => (ends.has(index) ? pageBreak : end));
      expect(meanings(await definitionsOf({ name, text }))).toEqual(meanings(await definitionsOf(source)));
    },
  );

  test.each([
    ["rfc9110.txt", "RFC9110", "URI", "RFC3986"],
    ["rfc9110.xml", "RFC9110", "CACHING", "RFC9111"],
    ["rfc9651.xml", "RFC9651", "HTTP", "RFC9110"],
    ["rfc3261.txt", "RFC3261", "5", "RFC2396"],
    ["draft-ietf-httpbis-rfc6265bis.md", "draft-ietf-httpbis-rfc6265bis", "HTTP", "RFC9110"],
  ])("%s is %s, and its [%s] is %s", async (name, id, anchor, cited) => {
    const info = await describeDocument({ name: "unnamed", text: published(name).text });
    expect([info.id, info.references.get(anchor)]).toEqual([id, cited]);
  });

  test("OData's grammar is plain ABNF", async () => {
    expect(
      await findAbnf(dataSource("grammars/oasis-tcs+odata-abnf/odata-abnf-construction-rules.txt")),
    ).toBeUndefined();
  });
});
