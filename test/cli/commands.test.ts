import { expect, test } from "vitest";
import { installCli } from "../support/cli.js";

/** More rules that match as themselves than a parser can have. */
const CYCLIC = Array.from({ length: 32 }, (_, index) => `r${index}`);

const { sh } = installCli()({
  "cyclic.abnf": `s = ${CYCLIC.join(" ")}\n${CYCLIC.map((name) => `${name} = ${name} / "x"\n`).join("")}`,
  "list.abnf": 'list = "(" *( word / name / list ) ")"\nword = 1*ALPHA\nname = 1*( ALPHA / DIGIT )',
  "two.abnf": 'a = "a"\nb = 1*%x00-FF',
  "bad.abnf": "a = missing",
  "number.abnf": 'number = lead *DIGIT [ "." part ]\nlead = %x31-39\npart = lead "e" lead',
  "wide.abnf": "wide = *%x100-FFFF",
  "typo.abnf": "wrod = DIGIT",
  "nothing.abnf": "; No erratum is verified.\n",
  "spaced.abnf": 'list = "(" *( word SP / list ) ")"',
  "two-modules.json": JSON.stringify({
    modules: [
      { grammar: "list.abnf", patches: ["spaced.abnf"], out: "spaced.ts" },
      { grammar: "list.abnf", out: "list.ts" },
      { grammar: "two.abnf", rules: ["a"], out: "a.ts" },
    ],
  }),
  "bytes.bin": Uint8Array.of(0xff, 0x0a),
});

test.each([
  ["match list.abnf --input '(a)'", 0],
  ["match list.abnf --input '(a'", 1],
  ["match two.abnf --input a", 2],
  ["match missing.abnf --input a", 2],
  ["match two.abnf --rule b --file bytes.bin", 2],
  ["match two.abnf --rule b < bytes.bin", 2],
  ["match list.abnf --patch typo.abnf --input '()'", 0],
  ["check list.abnf", 0],
  ["check bad.abnf", 2],
  ["check", 2],
  ["check --config two-modules.json --patch typo.abnf", 2],
  ["check list.abnf --disable nonsense", 2],
  ["diff list.abnf --patch nothing.abnf", 0],
  ["diff two.abnf --rule a:b", 1],
  ["diff list.abnf", 2],
  ["sample list.abnf --count x", 2],
  ["sample cyclic.abnf --invalid", 0],
  ["nonsense", 2],
  ["--help", 0],
])("%s exits with %d and no stack trace", (command, status) => {
  expect(sh(`abnf2ts ${command}`)).toMatchObject({ status, stderr: expect.not.stringMatching(/^\s+at /m) });
});

test("check reports a limit of the compiler beside its other findings", () => {
  const { status, stdout } = sh("abnf2ts check cyclic.abnf --json");
  const codes = new Set(JSON.parse(stdout).map(({ code }) => code));
  expect([status, codes.has("limit"), codes.has("ambiguous")]).toEqual([2, true, true]);
});

test("check without a grammar reads each module with its patches and start rules", () => {
  const { status, stdout } = sh("abnf2ts check --config two-modules.json --disable slow-engine --json");
  expect([status, JSON.parse(stdout)]).toMatchObject([0, [{ code: "ambiguous", file: "list.abnf" }]]);
});

test("--disable may stand before the grammar", () => {
  const codes = (words) => JSON.parse(sh(`abnf2ts check ${words} --json`).stdout).map(({ code }) => code);
  expect(codes("list.abnf")).toContain("ambiguous");
  expect(codes("--disable slow-engine ambiguous list.abnf")).toEqual([]);
  expect(codes("--disable ambigous list.abnf")).toEqual(["usage"]);
});

test.each([
  ["generate bad.abnf --out bad.ts", { code: "undefined-rule", file: "bad.abnf", line: 1, column: 5 }],
  ["diff missing.abnf list.abnf", { code: "bad-file" }],
  ["match list.abnf --budget x", { code: "usage", message: expect.stringContaining("whole number") }],
])("%s --json tells its trouble as JSON", (command, diagnostic) => {
  const { status, stdout } = sh(`abnf2ts ${command} --json`);
  expect([status, JSON.parse(stdout)]).toMatchObject([2, { error: expect.any(String), diagnostics: [diagnostic] }]);
});

test.each(["check", "extract", "generate --out wrod.ts", "match --input 1"])(
  "%s does not call a patch rule unused if it is the start rule",
  (command) => {
    const told = (rule) => sh(`abnf2ts ${command} list.abnf --patch typo.abnf ${rule}`).stderr;
    expect(told("--rule wrod")).not.toContain("no rule uses it");
    if (command === "check") expect(told("")).toContain("no rule uses it");
  },
);

test("match reads lines however they were saved, and pairs each with a line of JSON", () => {
  const { status, stdout } = sh("abnf2ts match list.abnf --json", "\uFEFF()\r\n(\r)\n\n(a)");
  expect(status).toBe(1);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { text: "()" },
    { offset: 1, open: [[{ rule: "list", start: 0 }]] },
    { offset: 0, expected: ['"("'] },
    { items: [{ kind: "word", word: "a" }] },
  ]);
});

test("match prints a result 100,000 deep, and octets that are not text", () => {
  const { stdout } = sh("abnf2ts match list.abnf", "(".repeat(100_000) + ")".repeat(100_000));
  expect(stdout.split('"kind":"list"')).toHaveLength(100_000);
  expect(sh("abnf2ts match two.abnf --rule b --octets --file bytes.bin").stdout).toBe("[255,10]\n");
});

test("control characters in the input never reach the terminal", () => {
  const { stdout, stderr } = sh("abnf2ts match two.abnf --rule b", "\x1b[2J\x9b\n\x1b]0;\u202e\n");
  expect(stdout).toBe('"\\u001b[2J\\u009b"\n');
  expect(stderr).toMatch(/^[\n -~]+$/);
});

test("match suggests an encoding where a grammar of bytes meets a wide character", () => {
  expect(sh("abnf2ts match two.abnf --rule b --input 日").stderr).toContain("give --encoding utf-8");
  expect(sh("abnf2ts match two.abnf --rule b --input 日 --encoding utf-8").status).toBe(0);
});

test("a closed pipe ends the command quietly", () => {
  expect(sh("yes '(a)' | abnf2ts match list.abnf | head -n 1")).toMatchObject({
    stdout: expect.stringContaining('"word"'),
    stderr: "",
  });
});

test("match leaves out the text of an object that has fields", () => {
  expect(JSON.parse(sh("abnf2ts match number.abnf --input 123.4e5").stdout)).toEqual({
    digits: "123",
    part: { lead: "4", lead_2: "5" },
  });
});

test("the caret stands under its character after wide ones", () => {
  expect(sh("abnf2ts match wide.abnf --input 日本x").stderr).toContain("| 日本x\n    |     ^\n");
});
