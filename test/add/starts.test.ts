import { expect, test } from "vitest";
import { newProject, rfc } from "./support.js";

const PAIR = 'The ABNF is:\n\npair = 1*ALPHA "=" 1*DIGIT';
const FILTER = 'filter = 1*ALPHA / "(" filter ")" / path\npath = 1*ALPHA "[" filter "]"';

test.each([
  ["an example's rules", `${PAIR}\n\nFor instance:\n\nfield = "a" ":" part\npart = 1*pair`, ["pair"]],
  ["two examples in a sentence", `${PAIR}\n\nFor example, the rules\n\nA = 1*"a"\n\nand\n\nB = 1*"b"`, ["pair"]],
  ["a legend", `${PAIR}\n\nT = 0 indicates a lasting ("known") pair`, ["pair"]],
  ["a placeholder", `${PAIR}\nfoo-header = "foo" ":" pair`, ["pair"]],
  ["nothing but an example", 'For example:\n\nfield = "a" ":" 1*DIGIT', ["field"]],
  ["a recursive top rule", `${FILTER}\n\n2.  Targets\n\ntarget = path [ "." 1*ALPHA ]`, ["filter", "target"]],
  ["a recursive part", `${FILTER}\ntarget = path [ "." 1*ALPHA ]`, ["target"]],
])("the default start rules, given %s", async (_, body, expected) => {
  expect((await newProject(rfc(10, body)).add(10)).generated).toEqual(expected);
});

test("a start rule that matches nothing waits as a gap, and generate refuses it", async () => {
  const project = newProject(rfc(10, `${PAIR}\nlist = "(" items ")"\nitems = 1*DIGIT "," items`));
  const report = await project.add(10);
  expect([report.generated, report.pending, report.gaps.map(({ name }) => name)]).toEqual([
    ["pair"],
    ["list"],
    ["items"],
  ]);

  const config = project.read("abnf2ts.config.json");
  project.write({ "abnf2ts.config.json": config.replace('"pending"', '"recognizers"') });
  await expect(project.generate()).rejects.toThrow('rule "items" can match nothing, and nor can the start rule "list"');

  project.write({ "abnf2ts.config.json": config, "abnf/rfc10-gaps.abnf": 'items = 1*DIGIT [ "," items ]\n' });
  await project.generate();
  expect(project.module(10).isList("(1,2)")).toBe(true);
});

test("both of two namesakes can be start rules", async () => {
  const project = newProject(rfc(10, 'Mark = "Mark" SP mark\nmark = 1*DIGIT'));
  await project.add(10, { rules: ["Mark"] });
  expect((await project.add(10, { rules: ["mark"] })).module.rules).toEqual(["Mark", "mark"]);
  const tests = Object.entries(project.module(10)).filter(([name]) => name.startsWith("is"));
  expect(tests.map(([, is]) => is("1"))).toEqual([false, true]);
});

test("an RFC that is cited for a core rule's name is imported for it", async () => {
  const project = newProject({
    ...rfc(10, "The rule SP is defined in [RFC11].\n\npair = 1*ALPHA SP 1*DIGIT", { normative: [11] }),
    ...rfc(11, 'SP = 1*%x20\nDIGIT = "0" / "1"'),
  });
  await project.add(10);
  expect(project.module(10).isPair("a  7")).toBe(true);
});
