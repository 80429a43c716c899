import { describe, expect, test } from "vitest";
import { type TestOptions, testCases } from "../../generator/cli/cases/test.js";
import { locate } from "../../generator/grammar/syntax/report.js";
import { textAt } from "../../generator/grammar/syntax/source.js";
import { dataPath, hasData } from "../support/data.js";
import { newWorkspace } from "../support/workspace.js";

const PAIRS = `pairs = pair *( ";" pair )
pair  = key [ "=" value ]
key   = 1*ALPHA
value = number / word
number = 1*DIGIT
word  = 1*( ALPHA / DIGIT )
`;

const lines = (cases) => cases.map((one) => `${JSON.stringify(one)}\n`).join("");

function project(cases, settings = {}, files = {}) {
  const module = { grammar: "g.abnf", out: "g.ts", cases: ["c.jsonl"], ...settings };
  const workspace = newWorkspace({
    "g.abnf": PAIRS,
    "c.jsonl": Array.isArray(cases) ? lines(cases) : cases,
    "config.json": JSON.stringify({ modules: [module] }),
    ...files,
  });
  const run = (options: TestOptions = {}) => testCases({ config: workspace.path("config.json"), ...options });
  const failures = async () => (await run()).failures.map(({ line, member }) => `${line} ${member}`);
  const errors = () =>
    run().then(
      () => [],
      ({ diagnostics }) =>
        diagnostics.map(({ span, message }) => `${Object.values(locate(span)).join(":")} ${message}`),
    );
  return { ...workspace, run, failures, errors };
}

test("a case may name a rule that format cannot write", async () => {
  const cases = [
    { input: "7a", rule: "word" },
    { input: "7!", rule: "word" },
  ];
  expect(await project(cases, { with: ["format"], parseOnly: ["word"] }).failures()).toEqual(["2 matches"]);
});

test("each member of a case can hold and can fail", async () => {
  const { failures } = project([
    { input: "a=1", name: "other members are ignored" },
    { input: "a=" },
    { input: "a=", matches: false },
    { input: "a=1", matches: false },
    { input: "a=", matches: false, failsAt: 2 },
    { input: "a=", matches: false, failsAt: 1 },
    { input: "a=1;b", gives: { pair: [{ value: { kind: "number" } }, { key: "b", value: null }] } },
    { input: "a=1;b", gives: { pair: [{ key: "a" }] } },
    { input: "a=1", gives: { pair: [{ value: null }] } },
    { input: "a=1", gives: { pairs: [] } },
    { input: "7", rule: "NUMBER", gives: "7" },
    { input: "7", rule: "number", gives: 7 },
  ]);
  expect(await failures()).toEqual([
    "2 matches",
    "4 matches",
    "6 failsAt",
    "8 gives",
    "9 gives",
    "10 gives",
    "12 gives",
  ]);
});

test("a failure shows the mismatch, or the members that differ", async () => {
  const { run } = project([{ input: "a=1!\u001b" }, { input: "a=1", gives: { pair: [{ key: "b", unit: "m" }] } }]);
  const [mismatch, result] = (await run()).failures.map(({ message }) => message.replace(/^.*c\.jsonl/, ""));
  expect(mismatch).toContain(
    ':1: input:1:4: error: does not match pairs: unexpected "!" at offset 3\n  1 | a=1!\\u001B',
  );
  expect(mismatch).toContain("in: pairs > pair > value > number");
  expect(result.split("\n")).toEqual([
    ':2: error: "a=1" gives another result',
    '  pair[0].key: expected "b", got "a"',
    '  pair[0].unit: expected "m", got nothing',
  ]);
});

test("each damaged line is an error with its place", async () => {
  const text =
    '{"input":"a"}\n{"input":"a",}\n\n"a"\n{"input":1}\n{"input":"a","failsAt":0}\n{"input":"","matches":"no"}\n{}';
  expect(await project(text).errors()).toEqual([
    "2:14 this line is not valid JSON",
    '4:1 a case is an object, such as {"input": "text"}',
    '5:10 "input" must be a string',
    '6:24 "failsAt" needs "matches": false',
    '7:23 "matches" must be true or false',
    '8:1 "input" must be a string',
  ]);
  expect(await project([{ input: "a", rule: "kye" }]).errors()).toEqual([
    expect.stringMatching(/^1:21 .* no rule "kye"/),
  ]);
  expect(await project([{ input: "a" }], { rules: ["key", "word"] }).errors()).toEqual([
    "1:1 there are several start rules, and this case names none",
  ]);
  await expect(project("\n").run()).rejects.toThrow("there are no cases to run");
  await expect(project(Buffer.from('{"input":"\xe9"}', "latin1")).run()).rejects.toThrow("is not valid UTF-8");
});

test("an update sets what is missing or wrong, never a verdict, and keeps all else", async () => {
  const text = (gives, failsAt, number) =>
    `\uFEFF{ "input": "7", "rule": "value", "n": 1.50${gives} }\r\n\r\n` +
    `\t{"failsAt":${failsAt},"input":"a=","matches":false}\r\n` +
    '{"input":"a","gives":{}}\r\n{"input":"a","matches":false}\r\n' +
    `{"input":"8","rule":"number","gives":${number}}`;
  const { run, read } = project(text("", 0, '{"a":[1]}'));
  const { failures, changed } = await run({ update: true });
  expect([failures.map(({ line }) => line), changed.length]).toEqual([[5], 1]);
  expect(read("c.jsonl")).toBe(text(', "gives": {"kind":"number","number":"7"}', 2, '"8"'));
  expect((await run({ update: true })).changed).toEqual([]);
});

test("the module is tested as configured, and is not written", async () => {
  const settings = {
    patches: ["p.abnf"],
    rules: ["pairs"],
    recognizers: ["word"],
    unfold: true,
    values: { key: "lowercase", pairs: { map: { key: "key", value: "value" } } },
    convert: "convert.ts",
  };
  const files = {
    "p.abnf": 'key = 1*( ALPHA / "-" )\n',
    "limit.ts": "export const LIMIT: bigint = 99n;",
    "convert.ts": `import { isWord } from "./g.js";
      import { LIMIT } from "./limit.js";
      export function number(text: string) {
        if (!isWord(text) || BigInt(text) > LIMIT) throw new RangeError("too large");
        return { text, big: BigInt(text), day: new Date(0), all: new Set([1]) };
      }`,
  };
  const number = { text: "7", big: "7", day: "1970-01-01T00:00:00.000Z", all: [1] };
  const { run, failures, list } = project(
    [
      { input: "A-\r\n b=7;c", gives: { "a-b": { number }, c: null } },
      { input: "a", gives: { c: null } },
      { input: "a=100", matches: false, failsAt: 2 },
      { input: "a=100" },
      { input: "a!", rule: "word", matches: false, failsAt: 1 },
    ],
    settings,
    files,
  );
  expect(await failures()).toEqual(["2 gives", "4 matches"]);
  expect((await run()).failures[1].message).toContain("RangeError: too large");
  expect(list(".")).not.toContain("g.ts");
});

test("coverage follows the parse that wins, and its samples complete it", async () => {
  const grammar = `${PAIRS}value =/ "1" / "(" #key ")" / "'" <any VCHAR except "'"> "'"\nword =/ 2DIGIT\n`;
  const cases = [{ input: "a=12" }, { input: "a;b=", matches: false }];
  const { run, write } = project(cases, {}, { "g.abnf": grammar });
  const [{ reached, missed, shadowed }] = (await run({ coverage: true })).coverage;
  expect(reached).toBe(2);
  expect(missed.map(({ span }) => textAt(span))).toEqual([
    '*( ";" pair )',
    "word",
    '"1"',
    '"(" #key ")"',
    `"'" <any VCHAR except "'"> "'"`,
    "1*( ALPHA / DIGIT )",
    "ALPHA",
    "DIGIT",
  ]);
  expect(shadowed.map(({ span }) => textAt(span))).toEqual(["2DIGIT"]);

  write({ "c.jsonl": lines([...cases, ...missed.map(({ sample }) => sample)]) });
  expect(await run({ coverage: true })).toMatchObject({ failures: [], coverage: [{ reached: 10, missed: [] }] });
});

test.each([{ octets: true }, { encoding: "utf-8" }])("coverage reads bytes with %j", async (settings) => {
  const { run } = project([{ input: "é" }], settings, { "g.abnf": "s = %xC3 %xA9 / %xE9 / %x41\n" });
  const [{ reached, missed }] = (await run({ coverage: true })).coverage;
  expect([reached, missed.at(-1).sample.input]).toEqual([1, "A"]);
});

describe.skipIf(!hasData)("public data", () => {
  test("a suite runs as it is", async () => {
    const module = { grammar: dataPath("rfc/rfc8259.txt"), cases: [dataPath("suites/json.jsonl")] };
    expect(await testCases({ module })).toMatchObject({ total: 269, failures: [] });
  });
});
