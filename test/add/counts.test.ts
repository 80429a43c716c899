import { expect, test } from "vitest";
import { erratum, feed, newProject, rfc } from "./support.js";

const told = ({ diagnostics }) => diagnostics.filter(({ code }) => code === "reading").map(({ message }) => message);
const gapsOf = ({ gaps }) => gaps.map(({ name }) => name);

const framed = (rules: string) => rfc(10, `The ABNF is:\n\nframes = 1*frame\n${rules}`);

test.each([
  ["a comment", 'frame = n ":" *OCTET ; n is the number of octets\nn = 1*DIGIT'],
  ["a comment on the run's rule", 'frame = n ":" data\ndata = *OCTET ; exactly n octets\nn = 1*DIGIT'],
  ["a comment on the number", 'frame = n ":" *%x00-FF\nn = 1*DIGIT ; length of the rest in bytes'],
  ["a comment on a run of text", 'frame = n ":" *VCHAR ; n is the number of characters\nn = 1*DIGIT'],
  ["a name", 'frame = length ":" *OCTET\nlength = 1*DIGIT'],
  ["two names", 'frame = note-size ":" [ note ]\nnote = 1*OCTET\nnote-size = 1*HEXDIG'],
  ["the name of what has parts", 'frame = note-len ":" note\nnote = ALPHA *OCTET\nnote-len = 1*DIGIT'],
  ["a repeat by name", 'frame = n ":" data\ndata = n(OCTET)\nn = 1*DIGIT'],
])("%s makes a count of a size and a run", async (_, rules) => {
  const project = newProject(framed(rules));
  const report = await project.add(10);
  expect([told(report).length, report.generated]).toEqual([1, ["frames"]]);
  const { parseFrames, isFrames } = project.module(10);
  expect(parseFrames("3:a1:2:bc").frame.map(({ text }) => text)).toEqual(["3:a1:", "2:bc"]);
  expect(isFrames("9:ab")).toBe(false);

  const before = project.snapshot();
  await project.add(10);
  expect(project.snapshot()).toEqual(before);
});

test("an RFC saved with CRLF and a byte-order mark gets the same reading", async () => {
  const clean = framed('frame = n ":" *OCTET\n\t; n is the number\n\t; of octets\nn = 1*DIGIT')["rfc10.txt"];
  const readings = [];
  for (const text of [clean, `\uFEFF${clean.replaceAll("\n", "\r\n")}`]) {
    const project = newProject({ "rfc10.txt": text });
    await project.add(10);
    readings.push(project.read("abnf/rfc10-reading-frame.abnf"));
  }
  expect(readings).toEqual([expect.stringContaining('frame = n ":" <n times OCTET>\n'), readings[0]]);
});

test("a run that is never empty has no size of zero", async () => {
  const project = newProject(framed('frame = size ":" 1*OCTET\nsize = 1*DIGIT'));
  await project.add(10);
  expect(["01:a", "0:", "00:"].map((input) => project.module(10).isFrames(input))).toEqual([true, false, false]);
});

test.each([
  ["a bare number", 'frame = number ":" *OCTET\nnumber = 1*DIGIT'],
  ["a size of something else", 'frame = window-size ":" *OCTET\nwindow-size = 1*DIGIT'],
  ["a size within a header", 'frame = head *OCTET\nhead = "H" size ":"\nsize = 1*DIGIT'],
  ["a size in binary", "frame = length *OCTET\nlength = 2OCTET"],
  ["a run with bounds", 'frame = size ":" 1*255OCTET\nsize = 1*DIGIT'],
])("%s is a gap, which a patch fills", async (_, rules) => {
  const project = newProject(framed(rules));
  const report = await project.add(10);
  expect([gapsOf(report), told(report), report.pending]).toEqual([["frame"], [], ["frames"]]);
  project.write({ "abnf/rfc10-gaps.abnf": 'frame = digits ":" <digits times OCTET>\ndigits = 1*DIGIT\n' });
  await project.generate();
  expect(["1:a", "2:a"].map((input) => project.module(10).isFrames(input))).toEqual([true, false]);
});

test.each([
  ["a number with another job", "frame = code SP *OCTET\ncode = 3DIGIT"],
  ["a limit", "frame = code SP *OCTET ; the maximum number of octets is 80\ncode = 3DIGIT"],
  ["a size that may be missing", 'frame = head *OCTET\nhead = [ size ] ":"\nsize = 1*DIGIT'],
  ["a run in quotes", "frame = num %d34 *OCTET %d34\nnum = 1*DIGIT"],
  ["a run of text", "frame = size SP *VCHAR\nsize = 1*DIGIT"],
])("%s is left as printed", async (_, rules) => {
  const report = await newProject(framed(rules)).add(10);
  expect([gapsOf(report), told(report)]).toEqual([[], []]);
});

test("an import's run is counted, as its erratum leaves it", async () => {
  const printed = 'text = "{" size "}" *OCTET';
  const project = newProject({
    ...rfc(10, 'The rule text is from [RFC11].\n\nline = 1*text ";"', { normative: [11] }),
    ...rfc(11, `${printed}\nsize = 1*DIGIT`),
    ...feed(erratum(1, 11, printed, 'text = "{" size ["+"] "}" *OCTET')),
  });
  const { module } = await project.add(10);
  expect(module.patches).toEqual(["abnf/rfc11-erratum-1.abnf", "abnf/rfc11-reading-text.abnf"]);
  expect(["{1+}a;", "{2}a;"].map((input) => project.module(10).isLine(input))).toEqual([true, false]);
});

test("a rule that the user has patched is left alone", async () => {
  const project = newProject(framed('frame = size ":" *OCTET\nsize = 1*DIGIT'), {
    "abnf/rfc10-gaps.abnf": 'frame = size "=" *OCTET\n',
  });
  expect((await project.add(10)).module.patches).toEqual(["abnf/rfc10-gaps.abnf"]);
});
