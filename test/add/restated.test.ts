import { expect, test } from "vitest";
import { newProject, rfc } from "./support.js";

test.each([
  ["written out", "line = 1*%x61-63\n\nIn short:\n\nline = 1*letter\nletter = %x61-63", ["abc"], "d"],
  ["with more alternatives", 'line = 1*DIGIT\n\nAnd so:\n\nline = 1*DIGIT / "*"', ["1", "*"], "a"],
  ["for a special case", "line = 1*DIGIT\n\nOn Sundays it is further restricted:\n\nline = 2*3DIGIT", ["1"], "a"],
  [
    "in part, after the whole grammar",
    '2.  ABNF\n\nline = 1*DIGIT / "*"\n\n3.  Meaning\n\nline = 1*DIGIT\n\nThat is a size.',
    ["1", "*"],
    "a",
  ],
  ["for senders", "line = 1*DIGIT\n\nWhen generating lines, use this:\n\nline = 2*3DIGIT", ["1"], "a"],
  ["in another form", "line = 1*DIGIT\n\nAn alternate form is:\n\nline = 1*ALPHA", ["1", "a"], "1a"],
  [
    "for each case",
    "A size comes with a line defined as:\n\nline = 1*DIGIT\n\nA name:\n\nline = 1*ALPHA",
    ["1", "a"],
    "1a",
  ],
])("a rule that is printed again %s", async (_, body, good, bad) => {
  const project = newProject(rfc(10, body));
  const { diagnostics } = await project.add(10, { rules: ["line"] });
  expect(diagnostics.map(({ code }) => code)).toContain("chosen-definition");
  expect([...good, bad].filter((input) => project.module(10).isLine(input))).toEqual(good);
});

test("two forms of a rule that another uses are still a gap", async () => {
  const body = 'list = 1*( line "," )\nline = 1*DIGIT\n\nAn alternate form is:\n\nline = 1*ALPHA';
  expect((await newProject(rfc(10, body)).add(10)).gaps).toMatchObject([{ name: "line" }]);
});

test.each([
  ["values in words", "line = 1*safe\nsafe = <any octet with decimal value of 48 through 50 inclusive, and 52>", "024"],
  ["the end of a quoted grammar", 'abnf "\n   line = 1*%x30-32 2*3ALPHA\n     ;; The end\n     ";\n};', "0ab"],
  ["the end of a quotation", 'line = 1*%x30-32 2*3ALPHA"', "0ab"],
])("%s", async (_, body, good) => {
  const project = newProject(rfc(10, body));
  await project.add(10);
  expect([good, "3ab", "3"].filter((input) => project.module(10).isLine(input))).toEqual([good]);
});
