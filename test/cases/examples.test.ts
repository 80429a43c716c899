import { describe, expect, test } from "vitest";
import { locate } from "../../generator/grammar/syntax/report.js";
import { extractExamples } from "../../generator/project/rfcs/examples.js";
import { erratum, feed, newProject, rfc } from "../add/support.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";

const RULES = `   order   = "ORDER" SP drink *( SP extra ) CRLF
   Flavor  = drink *( "," [ SP ] drink )
   receipt = "RECEIPT" CRLF 1*( drink "=" 1*DIGIT CRLF ) "END" CRLF
   size    = "size=" 1*DIGIT
   link    = "tea:" 1*( ALPHA / "/" )
   note    = *( VCHAR / SP )
   cup     = ( "CUP" / 1*%x41-5B ) 2( SP DIGIT )
   Tea-Leaf = 1*ALPHA "/" DIGIT
   drink   = 1*ALPHA
   extra   = "+" 1*ALPHA / "(" 1*ALPHA ")"`;

const documentWith = (text: string) =>
  Object.values(rfc(10, `${RULES}\n\n2.  Use\n\nHere is an example:\n\n${text}`))[0];

async function examplesIn(text: string, name = "rfc10.txt") {
  return (await extractExamples({ grammar: { name, text } })).map(({ rule, input }) => `${rule} ${input}`);
}

test.each([
  ["after a field's name", "Flavor: mint, sage", ["Flavor mint, sage"]],
  ["folded", "Flavor: mint,\n   sage", ["Flavor mint, sage"]],
  ["cut short, and no further in", "Flavor: mint,\nsage", ["Flavor mint, sage"]],
  ["broken anywhere", "tea:green/\n   strong", ["link tea:green/strong"]],
  ["broken with a backslash", "tea:gre\\\nen", ["link tea:green"]],
  ["in a list, with remarks", 'tea:a   (the first)\n"tea:b"', ["link tea:a", "link tea:b"]],
  [
    "in a transcript",
    "C: ORDER mint +milk\nS: OK\nC: a1 ORDER sage",
    ["order ORDER mint +milk\r\n", "order ORDER sage\r\n"],
  ],
  ["after a label", "Example:  C: ORDER mint\n             +milk", ["order ORDER mint +milk\r\n"]],
  ["over several lines", "RECEIPT\nmint=2\nEND", ["receipt RECEIPT\r\nmint=2\r\nEND\r\n"]],
  [
    "across a page break",
    "RECEIPT\nmint=2\n\nAuthor  [Page 1]\n\f\nRFC 10  May 2020\n\nEND",
    ["receipt RECEIPT\r\nmint=2\r\nEND\r\n"],
  ],
  ["after a name with parameters", "Flavor;HOT=1:mint", ["Flavor mint"]],
  ["as the data of a record", 'example.com TEA 0 Flavor "mint"', ["Flavor mint"]],
  ["as part of a line", "Cup: large;size=12;lid", ["size size=12"]],
  ["in a list of parameters", "size=1; lid=2; size=3;\nsize=4", ["size size=1", "size size=3", "size size=4"]],
  ["in brackets that are not its own", "S: OK [CUP 2 3] done", ["cup CUP 2 3"]],
  ["in a transcript with arrows", "C> ORDER mint\nS> OK", ["order ORDER mint\r\n"]],
  ["before a comment", "C: ORDER mint (hot) // first", ["order ORDER mint (hot)\r\n"]],
  [
    "in the first column of a table",
    "+--------+-------+\n| tea:a  | tea:z |\n+--------+-------+\n| tea:b/ | long  |\n| c      |       |\n+--------+-------+\n| none   |       |\n+--------+-------+",
    ["link tea:a", "link tea:b/c"],
  ],
  [
    "in a table with no borders between its rows",
    "+-------+---+\n| Link  | N |\n+-------+---+\n| tea:a | 1 |\n| tea:b | 2 |\n+-------+---+",
    ["link tea:a", "link tea:b"],
  ],
  ["under a label", "Example(s):\n   tea:a\n   tea:b", ["link tea:a", "link tea:b"]],
  ["whole, though it does not match", "Flavor: mint, 5,\nsage", ["Flavor mint, 5, sage"]],
  ["though it does not match", "Flavor: mint; sage", ["Flavor mint; sage"]],
  ["but not prose", "Flavor: this is the name of a field that lists the drinks.\n\nSome other (1) text", []],
  ["nor an outline", "Flavor: mint, ...\n\ntea:<name>/x\n\nORDER [drink]", []],
  ["nor a command's synopsis", "Result: OK - order taken (size=1)\n   NO - size=2 /failure/", []],
  ["nor another field that begins alike", "Tea-Pot: large/2", []],
  ["nor a table of something else", "It is registered so:\n\n+-------+---+\n| tea:a | b |\n+-------+---+", []],
  ["nor a drawing", "|--- ORDER mint --->|\n| size=1 |", []],
])("an example is found %s", async (_, text, expected) => {
  expect(await examplesIn(documentWith(text))).toEqual(expected);
});

test("examples are found in fenced blocks, with their lines, however the file is saved", async () => {
  const text = `# Tea\n\n~~~ abnf\n${RULES}\n~~~\n\nFlavor: prose\n\n~~~ http\nFlavor: mint,\n  sage\n~~~`;
  for (const saved of [text, `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`]) {
    const found = await extractExamples({ grammar: { name: "tea.md", text: saved } });
    expect(found).toEqual([{ rule: "Flavor", input: "mint, sage", line: 19 }]);
  }
});

test("add saves those that match, and tells of the others with the errata about their rules", async () => {
  const project = newProject({
    "rfc10.txt": documentWith("Flavor: mint\nFlavor: no5\ntea:a"),
    ...feed(
      erratum(7, 10, "drink = 1*ALPHA", "drink = 1*( ALPHA / DIGIT )", "Reported"),
      erratum(8, 10, "size = a", "", "Rejected"),
    ),
  });
  const { examples, module } = await project.add(10);
  expect([examples.found, module.cases]).toEqual([3, ["abnf/rfc10-examples.jsonl"]]);
  expect(examples.mismatches.map(({ span, message }) => [locate(span), message])).toEqual([
    [
      { line: 22, column: 14 },
      'this example does not match Flavor: unexpected "5", expected drink; see erratum 7 of RFC 10 (Reported)',
    ],
  ]);
  expect(await project.test()).toMatchObject({ total: 2, failures: [] });

  const edited = '{"rule":"Flavor","input":"mint","gives":{}}\r\n{"rule":"Flavor","input":"no5","matches":false}';
  project.write({ "abnf/rfc10-examples.jsonl": edited });
  await project.add(10);
  expect(project.read("abnf/rfc10-examples.jsonl")).toBe(`${edited}\r\n{"rule":"link","input":"tea:a","line":23}\r\n`);

  project.publish(feed(erratum(7, 10, "drink = 1*ALPHA", "drink = 1*( ALPHA / DIGIT )")));
  expect((await project.errata()).errata).toMatchObject([{ id: 7, cases: [{ line: 2, change: "now matches" }] }]);
});

describe("of two candidate imports", () => {
  const lenders = { ...rfc(11, "stamp = 1*DIGIT"), ...rfc(12, 'stamp = "T" 1*ALPHA') };
  const user = (rules: string, examples: string) =>
    rfc(10, `${rules}\n\n2.  Examples\n\n${examples}`, {
      normative: [11, 12],
    });

  test("the examples choose", async () => {
    const project = newProject({ ...lenders, ...user('sent = "Sent=" stamp', "Sent=Tnoon") });
    expect(await project.add(10)).toMatchObject({ gaps: [], examples: { found: 1, mismatches: [] } });
    expect(["Sent=Tx", "Sent=1"].map(project.module(10).isSent)).toEqual([true, false]);
  });

  test("a mismatch tries the namesake in an RFC that lends other names", async () => {
    const rules = 'The rule stamp is from [RFC11].\n\nThe rule mark is from [RFC13].\n\nsent = "Sent=" stamp mark';
    const project = newProject({
      ...lenders,
      ...rfc(13, 'stamp = "T" 1*ALPHA\nmark = "!"'),
      ...rfc(10, `${rules}\n\n2.  Examples\n\nSent=Tnoon!`, { normative: [11, 13] }),
    });
    expect((await project.add(10)).examples).toEqual({ found: 1, mismatches: [] });
    expect(project.read("abnf/rfc10-reading-sent.abnf")).toContain('"Sent=" <stamp, see RFC 13> mark');
  });

  test("examples that both take, or neither, leave the gap", async () => {
    const project = newProject({ ...lenders, ...user('sent = "Sent=" stamp', "Sent=?") });
    expect((await project.add(10)).gaps).toMatchObject([{ name: "stamp" }]);
  });

  test.skipIf(!hasCorpus)("RFC 7293 means one in each of its rules", async () => {
    const project = newProject(
      Object.fromEntries([7293, 3339, 5322].map(corpusSource).map(({ name, text }) => [name, text])),
    );
    expect((await project.add(7293)).examples).toEqual({ found: 2, mismatches: [] });
    const { isRrvs, isRrvsParam } = project.module(7293);
    expect(isRrvsParam("RRVS=2014-04-03T23:01:00Z")).toBe(true);
    expect(isRrvs("Require-Recipient-Valid-Since: a@b; 1 Jun 2013 09:23 -0700\r\n")).toBe(true);
  });
});

test("add does for a draft what it does for an RFC", async () => {
  const draft = `# Syntax\n\nThe rule word is from {{RFC11}}.\n\n~~~ abnf\n{::include rules.abnf}\n~~~\n\n~~~\nTaste: mint.\n~~~\n`;
  const project = newProject(rfc(11, "word = 1*ALPHA"), {
    "spec/tea.md": draft,
    "spec/rules.abnf": 'Taste = word DOT\nsome = "a" lost\nmore = "b" lost lost\n',
  });
  expect(await project.addFile("spec/tea.md")).toMatchObject({
    module: { grammar: "spec/tea.md", out: "generated/tea.ts", imports: ["abnf/rfc11.txt"], rules: ["Taste"] },
    gaps: [{ name: "lost" }],
    examples: { found: 1, mismatches: [] },
  });
  expect(project.read("abnf/tea.reading-dot.abnf")).toContain("DOT = %x2E");
  const before = project.snapshot();
  await project.addFile("spec/tea.md");
  expect(project.snapshot()).toEqual(before);
  expect(await project.test()).toMatchObject({ total: 1, failures: [] });
});
