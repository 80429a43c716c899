import { expect, test } from "vitest";
import { newProject, rfc, serve } from "./support.js";

const said = ({ diagnostics }) => diagnostics.filter(({ code }) => code === "reading").map(({ message }) => message);
const gapsOf = ({ gaps }) => gaps.map(({ name }) => name);

const user = (rules: string) => rfc(10, `The rules word and mark are from [RFC11].\n\n${rules}`, { normative: [11] });
const OLD = rfc(11, 'word = 1*letter\nletter = <any letter of some alphabet>\nmark = "!" / "?"');
const NEW = rfc(12, 'word = 1*%x61-7A\nmark = "#" / "$"', { head: "Obsoletes: 11" });
const EDITIONS = { ...user('line = word "," mark'), ...OLD, ...NEW };

test("a rule with a gap is taken from the successor, aloud, and the other rules stay", async () => {
  const project = newProject(EDITIONS);
  expect(said(await project.add(10))).toEqual([
    '"word" is read as <word, see RFC 12>: it reaches a gap in RFC 11, which that RFC obsoletes',
  ]);
  expect(project.read("abnf/rfc10-reading-word.abnf")).toContain("\nword = <word, see RFC 12>\n");
  const before = project.snapshot();
  await project.generate();
  await project.add(10);
  expect(project.snapshot()).toEqual(before);
  expect(["ab,!", "ab,#", "1,!"].map((input) => project.module(10).isLine(input))).toEqual([true, false, false]);
});

test.each([
  ["a record", '{"obsoleted_by": ["RFC0012", "RFC12"]}', []],
  ["a web page", "<html></html>", ["letter"]],
  ["nothing", undefined, ["letter"]],
])("a server that has %s for the old RFC", async (_, record, gaps) => {
  const files = { ...EDITIONS, "rfc11.json": record };
  const { from } = await serve((request, response) => {
    const text = files[request.url.replace("/rfc/", "")];
    response.writeHead(text ? 200 : 404).end(text);
  });
  expect(gapsOf(await newProject().add(10, { from }))).toEqual(gaps);
});

test.each([
  ["has a gap too", rfc(12, "word = 1*glyph\nglyph = <any glyph at all>", { head: "Obsoletes: 11" })],
  ["has a rival", rfc(13, "word = 1*DIGIT", { head: "Obsoletes: 11" })],
  ["is not the edition that is extended", user('line = word "," mark\nmark =/ %x2E')],
])("the gap stays if the successor %s", async (_, change) => {
  const report = await newProject({ ...EDITIONS, ...change }).add(10);
  expect([gapsOf(report), said(report), report.module.imports]).toEqual([["letter"], [], ["abnf/rfc11.txt"]]);
});

test("a name that the cited RFC has dropped is taken from the one that it obsoletes", async () => {
  const project = newProject({
    ...user('line = word "," mark'),
    ...rfc(11, 'mark = "!" / "?"', { head: "Obsoletes: 9" }),
    ...rfc(9, "word = 1*DIGIT"),
  });
  expect(said(await project.add(10))).toEqual([expect.stringContaining("<word, see RFC 9>")]);
  expect(["1,!", "a,!"].map((input) => project.module(10).isLine(input))).toEqual([true, false]);
});

test.each([
  ["a character's name", "line = 1*DIGIT DOT TAB", "1.\t", "1. "],
  ["a wrong letter", 'line = "<" extention\nextension = 1*DIGIT', "<1", "<a"],
  ["a lost hyphen", 'line = "<" datetime\ndate-time = 1*DIGIT', "<1", "<a"],
  ["any character", "line = 1*safe\nsafe = <any character except DIGIT (see Section 5)>", "é\u{1F600}", "é1"],
])("%s is read, aloud", async (_, body, good, bad) => {
  const project = newProject(rfc(10, body));
  expect(said(await project.add(10))).not.toEqual([]);
  expect([good, bad].map((input) => project.module(10).isLine(input))).toEqual([true, false]);
});

test.each([
  ["ip4-address", "ip6-address = 1*DIGIT"],
  ["x-parameter", "y-parameter = 1*DIGIT"],
  ["parameters", "parameter = 1*DIGIT"],
  ["extention", "extension = 1*DIGIT\nextentian = 1*ALPHA"],
  ["extention", "extension = 1*DIGIT\n\nAn extention is something else."],
  ["DIGITS", ""],
])("%s is not guessed at", async (name, rest) => {
  const report = await newProject(rfc(10, `line = "<" 1*${name}\n${rest}`)).add(10);
  expect([gapsOf(report), said(report)]).toEqual([[name], []]);
});
