import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { installCli } from "../support/cli.js";

const newProject = installCli();

const FILES = {
  "g.abnf": 'line = word *( " " word ) [ CRLF ]\nword = 1*ALPHA / 1*DIGIT\n',
  "c.jsonl": '{"input":"a b"}\n',
  "abnf2ts.config.json": JSON.stringify({ modules: [{ grammar: "g.abnf", out: "g.ts", cases: ["c.jsonl"] }] }),
};

test("what sample prints, test and match read", () => {
  const { sh } = newProject(FILES);
  sh("(abnf2ts sample g.abnf --cases; abnf2ts sample g.abnf --rule word --invalid --cases) > c.jsonl");
  const { status, stdout } = sh("abnf2ts test --coverage=100 --json");
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { failures: [], coverage: [{ reached: 4, percent: 100 }] }]);
  const lines = '"a\\r\\n"\n\n{"rule":"word","input":"7"}\n{"input":"a!"}\n';
  expect(sh("abnf2ts match g.abnf --cases", lines)).toMatchObject({
    status: 1,
    stdout: '{"word":["a"]}\n"7"\n',
    stderr: expect.stringContaining("<stdin>:4: input:1:2: error: does not match line"),
  });
});

test.each([
  ["test --coverage=51", 1],
  ["test g.abnf --cases c.jsonl --rule word", 1],
  ["test g.abnf --cases g.abnf", 2],
  ["test --cases c.jsonl", 2],
])("abnf2ts %s exits with %i", (command, status) => {
  expect(newProject(FILES).sh(`abnf2ts ${command}`).status).toBe(status);
});

test("--watch runs again when the cases change", async () => {
  const { cwd, write } = newProject(FILES);
  const child = spawn(join(inject("installation"), "bin/abnf2ts"), ["test", "--watch"], { cwd });
  onTestFinished(() => void child.kill());
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await vi.waitFor(() => expect(printed).toBe("1 of 1 case holds\n"), 30_000);
  write("c.jsonl", '{"input":"a"}\n{"input":"!"}\n');
  await vi.waitFor(() => expect(printed).toContain("1 of 2 cases hold\n"), 30_000);
});

test("diff shows a changed parse and changed cases, of revisions that share a gap", () => {
  const rest = "id = 1*( ALPHA / DIGIT )\nnum = 1*digits\n";
  const { sh } = newProject({
    "old.abnf": `list = v *( "," v )\nv = id / num\n${rest}`,
    "new.abnf": `list = v *( "," v )\nv = num / id\n${rest}`,
    "gap.abnf": "digits = %x30-31\n",
    "c.jsonl": '{"input":"a"}\n{"input":"a,0"}\n',
  });
  const { status, stdout } = sh("abnf2ts diff old.abnf new.abnf --patch gap.abnf --cases c.jsonl");
  expect(status).toBe(1);
  expect(stdout).toMatch(/^v: same strings \(proven\); the parse of ("[01]") has num \1 in place of id \1$/m);
  expect(stdout).not.toContain("list:");
  expect(stdout).toContain('c.jsonl:2: "a,0" gives another result\n  v[1].kind: was "id", is now "num"\n');
  expect(stdout).not.toContain("c.jsonl:1");
});

test("check --strict fails on a warning that the config does not accept", () => {
  const config = (accept) => JSON.stringify({ modules: [{ grammar: "g.abnf", out: "g.ts", accept }] });
  const { sh, write } = newProject({ "g.abnf": 's = a b\na = "x" / "x"\nb = "y"\nb =/ "y"\n' });
  const check = (accept) => {
    write("abnf2ts.config.json", config(accept));
    const { status, stdout } = sh("abnf2ts check --strict --json");
    return [status, ...JSON.parse(stdout).map(({ code, line }) => `${code} ${line}`)];
  };
  expect(check({ "dead-alternative": ["a", "s"] })).toEqual([1, "dead-alternative 4", "idle-accept undefined"]);
  expect(check({ "dead-alternative": ["a", "B"] })).toEqual([0]);
});
