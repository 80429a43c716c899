// What `add` and `check` print.

import { expect, test } from "vitest";
import { installCli } from "../support/cli.js";
import { feed, newProject, rfc } from "./support.js";

const newShell = installCli();

const PUBLISHED = {
  ...feed(),
  ...rfc(
    10,
    'The rule value is from [RFC11].\n\npair = key "=" value\nkey = 1*ALPHA\n\nFor example:\n\nkey = 1*%x61-63',
    { normative: [11] },
  ),
  ...rfc(11, "value = number / word\nnumber = 1*DIGIT\nword = 1*( DIGIT / ALPHA )"),
};

test("notes take a line each, an ambiguity comes with the file to settle it in, and check repeats no note", () => {
  const { sh } = newShell(PUBLISHED);
  const { status, stderr } = sh("abnf2ts add 10 --from .");
  expect([status, ...stderr.trimEnd().split("\n")]).toEqual([
    0,
    expect.stringMatching(/^abnf\/rfc10.txt:\d+:\d+: note: rule "key" has definitions that differ/),
    expect.stringMatching(/^abnf\/rfc11.txt:\d+:\d+: warning: rule "value" is ambiguous: "0" reads as/),
    "hint: to settle which reading you get, rewrite value in abnf/rfc10-gaps.abnf",
  ]);
  expect(sh("abnf2ts add 10 --from . --verbose").stderr).toMatch(/\d+ \| +key = 1\*ALPHA/);
  expect(sh("abnf2ts check")).toMatchObject({ stderr: "", stdout: "0 errors, 0 warnings\n" });
  expect(sh("abnf2ts check --all").stderr).toContain('rule "key" has definitions that differ');
});

test("a patch in the gaps file settles an ambiguity", async () => {
  const project = newProject(PUBLISHED);
  await project.add(10);
  expect(project.read("abnf/rfc10-gaps.abnf")).toContain("; | value = number / word\n");
  project.write({ "abnf/rfc10-gaps.abnf": "value = number / name\nname = ALPHA *( DIGIT / ALPHA )\n" });
  await project.generate();
  expect(project.module(10).isPair("a=1b")).toBe(false);
  expect((await project.add(10)).ambiguities).toEqual([]);
});

test("a warning that the module accepts is not told, and makes way for the next", async () => {
  const rules = 'line = value "," other TAB\nvalue = a / b\nother = b / a\na = 1*DIGIT\nb = 1*HEXDIG';
  const told = async (accept) => {
    const modules = [{ grammar: "abnf/rfc10.txt", out: "generated/rfc10.ts", accept }];
    const project = newProject(rfc(10, `The ABNF is:\n\n${rules}`), {
      "abnf2ts.config.json": JSON.stringify({ modules }),
    });
    const { ambiguities, diagnostics, gapsFile } = await project.add(10);
    return [...ambiguities.map(({ name }) => name), ...diagnostics.map(({ code }) => code), gapsFile !== undefined];
  };
  expect(await told({})).toEqual(["value", "reading", true]);
  expect(await told({ ambiguous: ["value"] })).toEqual(["other", "reading", true]);
  expect(await told({ ambiguous: ["value", "other"], reading: ["line"] })).toEqual([false]);
});

test.each([
  ["only moves a blank", 'line = left right\nleft = 1*DIGIT ":" *SP\nright = *SP "=" 1*ALPHA'],
  ["is in a rule that is no start rule's", "line = 1*DIGIT 0value\nvalue = a / b\na = 1*DIGIT\nb = 1*HEXDIG"],
])("an ambiguity that %s is not told", async (_, rules) => {
  const report = await newProject(rfc(10, `The ABNF is:\n\n${rules}`)).add(10);
  expect([report.generated, report.ambiguities, report.gapsFile]).toEqual([["line"], [], undefined]);
});
