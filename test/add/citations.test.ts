import { expect, test } from "vitest";
import { compileParser } from "../../generator/index.js";
import { load, told } from "../grammar/support.js";
import { newProject, rfc } from "./support.js";

const LENDERS = {
  ...rfc(11, 'word = 1*%x61-7A\nmark = "!" / "?"'),
  ...rfc(12, "word = 1*DIGIT\nsign = %x2B / %x2D"),
};
const BOTH = { normative: [11, 12] };
const RULE = 'line = word *( "," word )';

const lenders = ({ imports }) =>
  Object.fromEntries(imports.flatMap(({ rfc, names }) => names.map((name) => [name, rfc])));
const doubts = ({ diagnostics }) =>
  diagnostics.filter(({ code }) => code === "weak-import").map(({ message }) => message);

test.each([
  ["prose", `${RULE}\nword = <word, see [RFC12]>`],
  ["a comment", `${RULE}\n    ; mark is from [RFC11], word from RFC 12`],
  ["a comment after the name", 'line = "<" word ; as defined in [RFC12]'],
  ["a sentence", `The rule word is defined in [RFC12], and mark in [RFC11].\n\n${RULE}`],
  ["a list", `These rules are from [RFC12] (word, sign) and [RFC11] (mark).\n\n${RULE}`],
  ["a list after a colon", `The following rules are imported from [RFC12]:\n\nsign, word\n\n${RULE}`],
  ["a look back", `Signs are as in [RFC12].  It adopts "word" from that document.\n\n${RULE}`],
  ["a word on the rest", `Terms not defined here are taken from [RFC12].\n\n${RULE}`],
  ["the section", `The grammar extends [RFC11].\n\n2.  Lines\n\nIn the ABNF of [RFC12], the syntax is:\n\n${RULE}`],
])("%s tells which of two is meant, and generate agrees", async (_, body) => {
  const project = newProject({ ...LENDERS, ...rfc(10, body, BOTH) });
  const report = await project.add(10, { rules: ["line"] });
  expect([lenders(report), doubts(report)]).toEqual([{ word: "RFC12" }, []]);
  expect(report.module.imports).toEqual(["abnf/rfc12.txt"]);

  const imports = { "rfc11.txt": LENDERS["rfc11.txt"], "rfc12.txt": LENDERS["rfc12.txt"] };
  const grammar = await load(project.read("abnf/rfc10.txt"), { name: "rfc10.txt", imports });
  expect(told(grammar, "line")).toMatchObject([{ message: "the import rfc11.txt supplies no rule" }]);
});

test.each([
  ["a normative reference beats another", LENDERS, RULE, { normative: [12], informative: [11] }],
  ["a successor wins", { ...LENDERS, ...rfc(12, "word = 1*DIGIT\nx = 2word", { head: "Obsoletes: 11" }) }, RULE, BOTH],
  ["one that supplies other names wins", LENDERS, `${RULE} [ sign ]`, BOTH],
])("%s, and that is said aloud", async (_, published, body, references) => {
  const report = await newProject({ ...published, ...rfc(10, body, references) }).add(10);
  expect(lenders(report).word).toBe("RFC12");
  expect(doubts(report)).toContainEqual(expect.stringContaining('"word" is taken from RFC 12'));
});

test("a rule that holds its own name in another case takes that one from elsewhere", async () => {
  const project = newProject({ ...LENDERS, ...rfc(10, 'Word = "Word" ":" word', { normative: [12] }) });
  expect(lenders(await project.add(10, { rules: ["Word"] }))).toEqual({ word: "RFC12" });
  const imports = { "rfc12.txt": LENDERS["rfc12.txt"] };
  const grammar = await load(project.read("abnf/rfc10.txt"), { name: "rfc10.txt", imports });
  expect(["Word:12", "Word:Word:1"].map(compileParser(grammar, "Word").is)).toEqual([true, false]);
});

test("a character's name is not taken from a rule that spells it in another case", async () => {
  const project = newProject({
    ...rfc(10, "The syntax follows [RFC11].\n\nline = 1*DIGIT SPACE", { normative: [11, 12] }),
    ...rfc(11, "space = 1*WSP"),
    ...rfc(12, "SPACE is from [RFC13].\n\npair = 1*DIGIT SPACE", { normative: [13] }),
    ...rfc(13, "SPACE = 1*WSP"),
  });
  expect((await project.add(10)).imports).toEqual([]);
  expect(["1 ", "1\t"].map(project.module(10).isLine)).toEqual([true, false]);
});

test("a word in a misprinted rule is not imported because a sentence has it too", async () => {
  const body = 'Each word [RFC11] counts.\n\n2.  Lines\n\nline = 1*DIGIT 1*(word#) "."';
  const project = newProject({ ...LENDERS, ...rfc(10, body, { normative: [11] }) });
  expect((await project.add(10)).imports).toEqual([]);
});

test("where nothing decides, the gaps file asks", async () => {
  const project = newProject({ ...LENDERS, ...rfc(10, RULE, BOTH) });
  expect(await project.add(10)).toMatchObject({ pending: ["line"], gaps: [{ name: "word" }] });
  const gaps = project.read("abnf/rfc10-gaps.abnf");
  expect(gaps).toContain("; word = <word, see [RFC11]>\n; word = <word, see [RFC12]>\n");
  project.write({ "abnf/rfc10-gaps.abnf": gaps.replace("; word = <word, see [RFC12]>", (line) => line.slice(2)) });
  await project.generate();
  expect(["1,2", "a,b"].map((input) => project.module(10).isLine(input))).toEqual([true, false]);
});

test("each document gets its own meaning of a name, and a name is followed through those that pass it on", async () => {
  const project = newProject({
    ...LENDERS,
    ...rfc(10, 'line = word "=" pair mark\n    ; word is from [RFC12], pair and mark from [RFC13]', {
      normative: [12, 13],
    }),
    ...rfc(13, 'The rules word and mark are from [RFC11].\n\npair = word ":" word\nother = 2mark', { normative: [11] }),
  });
  expect((await project.add(10)).pending).toEqual([]);
  expect(["1=a:b!", "a=a:b!", "1=1:2!"].map((input) => project.module(10).isLine(input))).toEqual([true, false, false]);
});

test("a name from a document that cannot be read is a gap, whoever else has it", async () => {
  const project = newProject({
    ...LENDERS,
    ...rfc(10, 'line = pair "." sign ; pair is from [RFC13], sign from [RFC12]', { normative: [12, 13] }),
    ...rfc(13, 'pair = "<" word ; word is defined in [RFC14]', { normative: [11, 14] }),
  });
  expect((await project.add(10)).gaps).toMatchObject([{ problem: { message: 'rule "word" is not defined' } }]);
});

test("filling a gap leaves a namesake in another document alone", async () => {
  const project = newProject({
    ...rfc(10, 'line = pair "." word ; pair is from [RFC13]\nword = 1*ALPHA', { normative: [13] }),
    ...rfc(13, 'pair = "<" word ; word is defined in [RFC14]', { normative: [14] }),
  });
  expect((await project.add(10)).gaps).toMatchObject([{ name: "pair" }]);
});

test("an RFC that only extends others gives the rules that it extends, and an obsolete import is mentioned", async () => {
  const project = newProject({
    ...LENDERS,
    ...rfc(15, "other = 2DIGIT\nmore = 2other", { head: "Obsoletes: 11" }),
    ...rfc(10, 'mark =/ dots\ndots = 3"."', { normative: [11, 15] }),
  });
  const { generated, diagnostics } = await project.add(10);
  expect(generated).toEqual(["mark"]);
  expect(diagnostics.map(({ message }) => message)).toContain("RFC 11 is obsoleted by RFC 15");
  expect(["!", "...", "."].map((input) => project.module(10).isMark(input))).toEqual([true, true, false]);
});

test("without add, the hint names the likely RFC", async () => {
  const text = rfc(10, `Non-terminals that are not defined here are from [RFC12].\n\n${RULE}`, BOTH)["rfc10.txt"];
  expect(told(await load(text, { name: "rfc10.txt" }), "line")[0].hint).toContain(
    "supply RFC 12 with --import rfc12.txt",
  );
});

test("an extension of a rule in a document without ABNF takes no namesake", async () => {
  const text =
    'The format [RFC12] has a mode.  Its syntax [RFC12] gains a value:\n\nmode =/ "midi"\n\n2.  Streams\n\nStreams use the mode of [RFC11].';
  const project = newProject({
    ...rfc(10, text, { normative: [11, 12] }),
    ...rfc(11, 'mode = "play"'),
    ...rfc(12, "Words."),
  });
  expect(await project.add(10)).toMatchObject({ imports: [], gaps: [{ name: "mode" }] });
});
