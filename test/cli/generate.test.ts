import { existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../generator/cli/generate.js";
import { installCli } from "../support/cli.js";
import { newWorkspace } from "../support/workspace.js";

const newProject = installCli();
const GRAMMAR = '; A pair.\npair = key "=" key ; both alike\nkey  = 1*ALPHA\n';
const config = (...modules) => JSON.stringify({ modules }, undefined, 2);

test("--check fails on stale output and writes nothing; unchanged output is not rewritten", () => {
  const { sh, write, read, cwd } = newProject({
    "g.abnf": GRAMMAR,
    "abnf2ts.config.json": config({ grammar: "g.abnf", out: "src/g.ts" }),
  });
  expect(sh("abnf2ts generate --check")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("stale: src/g.ts"),
  });
  expect(existsSync(join(cwd, "src"))).toBe(false);
  expect(sh("abnf2ts generate")).toMatchObject({ status: 0, stdout: "wrote src/g.ts\n" });
  write("src/g.ts", read("src/g.ts").replaceAll("\n", "\r\n"));
  const { mtimeMs } = statSync(join(cwd, "src/g.ts"));
  expect(sh("abnf2ts generate --check && cd src && abnf2ts generate --config ../abnf2ts.config.json").status).toBe(0);
  expect(statSync(join(cwd, "src/g.ts")).mtimeMs).toBe(mtimeMs);
});

test.each(["my grammar's.abnf", "-g.abnf"])("the command in a header generates the same file from %s", (name) => {
  const { sh, read } = newProject({ [name]: GRAMMAR });
  sh(`abnf2ts generate "./${name}" --out g.ts`);
  const [, command] = /Regenerate: (.*)/.exec(read("g.ts"));
  expect(sh(command)).toMatchObject({ status: 0, stdout: "1 file up to date\n" });
});

test.each([{ words: false }, { pureConverters: true }, { names: { pair: "Entry" } }])(
  "a header names no command if none can give %j",
  async (setting) => {
    const { path, read } = newWorkspace();
    await generate({ module: { grammar: path("g.abnf"), out: path("g.ts"), ...setting } });
    expect(read("g.ts")).toContain("Regenerate: the script that calls");
  },
);

test("files saved as on Windows give the same bytes", () => {
  const files = {
    "my grammar.abnf": GRAMMAR,
    "p.abnf": "key =/ DIGIT\n",
    "abnf2ts.config.json": config({ grammar: "my grammar.abnf", patches: ["p.abnf"], out: "out/g.ts" }),
  };
  const onWindows = Object.entries(files).map(([name, text]) => [
    name,
    `\uFEFF${text.trimEnd().replaceAll("\n", "\r\n").replace("out/", "out\\\\")}`,
  ]);
  const [plain, windows] = [newProject(files), newProject(Object.fromEntries(onWindows))];
  expect([plain, windows].map(({ sh }) => sh("abnf2ts generate").status)).toEqual([0, 0]);
  expect(windows.read("out/g.ts")).toBe(plain.read("out/g.ts"));
});

test("a failed run changes nothing, and a file that it did not write is never replaced", () => {
  const modules = [
    { grammar: "g.abnf", out: "a.ts" },
    { grammar: "h.abnf", out: "b.js" },
  ];
  const { sh, write, read, cwd } = newProject({
    "g.abnf": GRAMMAR,
    "h.abnf": GRAMMAR,
    "abnf2ts.config.json": config(...modules),
  });
  sh("abnf2ts generate");
  const before = read("a.ts");
  write("g.abnf", `${GRAMMAR}key =/ DIGIT`);
  write("h.abnf", "pair = kye\nkey = ALPHA");
  expect(sh("abnf2ts generate --rule x").stderr).toContain("--rule needs a grammar");
  expect(sh("abnf2ts generate h.abnf --rule pair --out a.ts")).toMatchObject({
    status: 2,
    stderr:
      'h.abnf:1:8: error: rule "kye" is not defined\n  1 | pair = kye\n    |        ^^^\n  hint: did you mean "key"?\n',
  });
  write("h.abnf", GRAMMAR);
  write("b.d.ts", "export {}; // mine");
  expect(sh("abnf2ts generate")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("b.d.ts was not written by abnf2ts"),
  });
  mkdirSync(join(cwd, "folder.ts"));
  for (const out of ["folder.ts", "g.abnf/x.ts", "x.txt"]) {
    expect(sh(`abnf2ts generate g.abnf --out ${out}`)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error: /),
    });
  }
  expect([read("a.ts"), read("b.d.ts")]).toEqual([before, "export {}; // mine"]);
  expect(readdirSync(cwd).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("text from a grammar, a file name or the config stays text in the output", () => {
  const attack = `*/ throw 1; /* \` \${x} {{y}} \u2028throw 2;\u2029 </script> \x1b[2J`;
  const name = "a*\nthrow 3;`{{x}}.abnf";
  const key = `"}; throw 4; ${attack}`;
  const { sh, read } = newProject({
    [name]: `s = ( "*/" / "\`\${" / t ) *"/" ; ${attack}\nt = "{{" DIGIT\n`,
    "abnf2ts.config.json": config({
      grammar: name,
      out: "g.js",
      typical: ["*/"],
      components: { s: { [key]: { kindOf: "s" }, [`${key}2`]: { rules: "t", fields: { d: "DIGIT" } } } },
    }),
  });
  expect(sh("abnf2ts generate").status).toBe(0);
  expect(JSON.parse(sh(`node -p 'JSON.stringify(require("./g.js").parseS("*/"))'`).stdout)).toEqual({ [key]: "*/" });
  expect(read("g.js") + read("g.d.ts")).not.toMatch(/[^\n -~]/);
});

test.each([
  [
    '{ "modules": [{ "grammar": "g.abnf", "out": "g.ts", "rule": [] }] }',
    "1:53: error: modules[0].rule: there is no such setting",
  ],
  ['{ "modules": [{ "grammar": "g.abnf" }] }', "modules[0].out: expected string"],
  [
    '{ "modules": [{ "grammar": "g.abnf", "out": "g.ts", "components": { "pair": { "k": 1 } } }] }',
    "components.pair.k: expected a rule",
  ],
  ['{ "modules": [], "modules": [] }', 'the key "modules" stands twice'],
  ['{\n  "modules": [{ grammar }] }', "2:17: error: the config is not valid JSON"],
  ['{ "modules": [{ "names": { "__proto__": "x" } }] }', '"__proto__" cannot be used'],
  ["[".repeat(100_000), "nests more than"],
  [config({ grammar: "none.abnf", out: "g.ts" }), "cannot read none.abnf: no such file"],
  [config({ grammar: "g\0.abnf", out: "g.ts" }), "modules[0].grammar: "],
  [config({ grammar: "g.abnf", out: "g.ts" }, { grammar: "g.abnf", out: "./g.ts" }), "two outputs are both g.ts"],
])("a bad config gets a clear error (%#)", (text, message) => {
  const { status, stderr } = newProject({ "g.abnf": GRAMMAR, "abnf2ts.config.json": text }).sh("abnf2ts generate");
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
