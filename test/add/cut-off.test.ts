import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { whyCutOff } from "../../generator/project/rfcs/cut-off.js";
import { corpusPath, corpusSource, hasCorpus } from "../support/corpus.js";
import { newProject, serve } from "./support.js";

const HEAD = "Request for Comments: 9000\nISSN: 2070-1721\n\nStatus of This Memo\n\n   It is made up.\n\n";
const RULES = '1.  Syntax\n\n   letter = "x" /\n            "a"\n\n';
const END = "Appendix A.  More\n\n   Words.\n\n";
const footer = (page) => `Author          Standards Track          [Page ${page}]\n\f\n`;
const CLOSING = "Author's Address\n\n   Nowhere\n\n";
const NOTICE = "Copyright (C) The Internet Society (2000).\n\n";

/** Each as the part that is kept, and the part that is cut away. */
const CUTS = {
  "a table of contents": [`${HEAD}Table of Contents\n\n   1.  Syntax\n   Appendix A.  More\n\n${RULES}${CLOSING}`, END],
  "the pages in a table of contents": [
    `${HEAD}Table of Contents\n\n   1. Syntax . . . . 1\n   A. More . . . . . 2\n\n${RULES}${CLOSING}${footer(1)}`,
    END + footer(2),
  ],
  "a page without its footer": [HEAD + CLOSING + footer(1) + RULES, footer(2)],
  "a copyright notice": [`${HEAD}Copyright Notice\n\n${NOTICE}${RULES}${CLOSING}${footer(1)}`, NOTICE + footer(2)],
  "the lack of closing sections": [HEAD + RULES, CLOSING],
};

test.each(Object.entries(CUTS))("a cut is told by %s, however the file is saved", (_, [kept, lost]) => {
  for (const saved of [(text) => text, (text) => `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`]) {
    expect(whyCutOff(9000, saved(kept + lost))).toBeUndefined();
    expect(whyCutOff(9000, saved(kept))).toBeDefined();
  }
});

const [cut, rest] = CUTS["a table of contents"];

test.each([
  ["with a length", (response, text) => response.end(text)],
  ["in chunks", (response, text) => response.write(text, () => response.end())],
  ["with neither", (response, text) => response.socket.end(`HTTP/1.0 200 OK\r\n\r\n${text}`)],
])("a reply %s is judged by its text", async (_, answer) => {
  let text = cut;
  const { from } = await serve(({ url }, response) =>
    url.endsWith("9000.txt") ? answer(response, text) : response.writeHead(404).end(),
  );
  const project = newProject();
  await expect(project.add(9000, { from })).rejects.toThrow('its table of contents lists "Appendix A.  More"');
  expect(project.snapshot()).toEqual({});
  text = cut + rest;
  expect((await project.add(9000, { from })).generated).toEqual(["letter"]);
});

test("so is a folder's file, and a copy in the project gets a warning", async () => {
  const project = newProject({ "rfc9000.txt": cut });
  await expect(project.add(9000)).rejects.toThrow("is cut off");
  project.write({ "abnf/rfc9000.txt": cut });
  expect((await project.add(9000)).diagnostics).toMatchObject([{ code: "cut-off" }]);
});

describe.skipIf(!hasCorpus)("the corpus", () => {
  test("no RFC is refused", () => {
    const numbers = readdirSync(corpusPath()).flatMap((name) => name.match(/\d+/)?.map(Number) ?? []);
    expect(numbers.length).toBeGreaterThan(700);
    expect(numbers.filter((number) => whyCutOff(number, corpusSource(number).text))).toEqual([]);
  });

  test.each([822, 2045, 3261, 4627, 8259, 9535])("RFC %i is refused wherever its body is cut", (number) => {
    const { text } = corpusSource(number);
    const ends = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => Math.floor(share * text.length));
    expect(ends.filter((end) => !whyCutOff(number, text.slice(0, end)))).toEqual([]);
  });
});
