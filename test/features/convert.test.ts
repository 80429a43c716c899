import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { installCli } from "../support/cli.js";
import { ENGINES, parsersOn } from "../support/engines.js";
import { thrown } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

const TREE = 'tree = number / "(" tree *( "," tree ) ")"\nnumber = 1*DIGIT';
const DATE = 'date = year "-" month\nyear = 4DIGIT\nmonth = 2DIGIT';

const month = (text: string) => {
  if (Number(text) > 12) throw new RangeError(`no month ${text}`);
  return Number(text);
};

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText } = parsersOn(engine);

  test("converters run once, innermost first, and only for the winning parse of a match", async () => {
    const calls = [];
    const note = (name) => (value) => calls.push(`${name} ${value.text ?? value}`) && name;
    const abnf = 's = a "!" / b "?" / b "!"\na = 1*b\nb = 1*DIGIT';
    const { parse, tryParse, is } = await fromText(abnf, { convert: { s: note("s"), a: note("a"), b: note("b") } });
    expect([tryParse("12"), is("12!"), calls.length]).toEqual([undefined, true, 0]);
    expect(parse("12!")).toBe("s");
    expect(calls).toEqual(["b 12", "a 12", "s 12!"]);
  });

  test("one that throws refuses the input at its rule, and the message keeps the input to itself", async () => {
    const parser = await fromText(DATE, { convert: { month }, with: ["prefix", "stream"] });
    const error = thrown(() => parser.parse("2027-13"));
    expect(error).toMatchObject({
      name: "ParseError",
      rule: "date",
      part: "month",
      offset: 5,
      cause: expect.any(RangeError),
    });
    expect(error.message).not.toContain("13");
    expect([parser.tryParse("2027-13"), parser.parsePrefix("2027-13"), parser.is("2027-13")]).toEqual([
      undefined,
      undefined,
      true,
    ]);
    const reader = parser.createReader();
    reader.push("2027-012027-132027-02");
    expect([reader.read().month, thrown(() => reader.read()).offset, reader.read().month]).toEqual([1, 12, 2]);
  });

  test("a cause that quotes the input is not printed", async () => {
    const { parse } = await fromText("key = 1*VCHAR", { convert: { key: BigInt } });
    const error = thrown(() => parse("hunter2"));
    expect(error.cause.message).toContain("hunter2");
    expect(inspect({ error }, { showHidden: true, depth: null })).not.toContain("hunter2");
  });

  test("a converter may give a falsy value, and may call the same parser", async () => {
    const number = (text) => (text.length > 1 ? parser.parse(`(${[...text]})`) : Number(text));
    const tree = (fields) => (fields.kind === "number" ? fields.number : fields.tree);
    const parser = await fromText(TREE, { convert: { number, tree } });
    expect(parser.parse("(1,(23,4),567)")).toEqual([1, [[2, 3], 4], [5, 6, 7]]);
    expect([parser.parse("0"), parser.tryParse("0")]).toEqual([0, 0]);
  });

  test("each value of a deep input is converted once, after those inside it", async () => {
    let calls = 0;
    const tree = (fields) => {
      calls++;
      return fields.kind === "number" ? Number(fields.number) : fields.tree.reduce((sum, one) => sum + one, 0);
    };
    const { parse } = await fromText(TREE, { convert: { tree } });
    const deep = `${"(1,".repeat(20_000)}1${",1)".repeat(20_000)}`;
    expect([parse(`(${deep},${deep},7)`), calls]).toEqual([80_009, 120_004]);
  });

  test("a function that names no rule is an error with the nearest name", async () => {
    const error = await fromText(DATE, { convert: { mont: month, LIMIT: 12 } }).catch((thrown) => thrown);
    expect(error.diagnostics).toMatchObject([{ code: "unknown-converter", hint: expect.stringContaining('"month"') }]);
  });
});

describe("in a project", () => {
  const newProject = installCli();
  const CONVERTERS = `import type { TreeFields } from "./tree.js";
type Nested = number | Nested[];
export const LIMIT = 3;
export const number = Number;
export function tree(fields: TreeFields): Nested {
  return fields.kind === "number" ? fields.number : fields.tree;
}
`;

  test("types follow from the converters, through recursion, and a wrong argument does not compile", () => {
    const project = newProject({ "tree.abnf": TREE, "tree.convert.ts": CONVERTERS });
    const command =
      "abnf2ts generate tree.abnf --rule tree --convert tree.convert.ts --with prefix --with stream --out tree.ts";
    expect(project.sh(command)).toMatchObject({ status: 0, stderr: "" });
    const main = `import { createTreeReader, parseTree, parseTreePrefix } from "./tree.js";
type Nested = number | Nested[];
export const all: (Nested | undefined)[] = [parseTree("1"), parseTreePrefix("1")?.value, createTreeReader().read()];
// @ts-expect-error: it may be a list
export const one: number = parseTree("1");
`;
    const files = { "tree.ts": project.read("tree.ts"), "tree.convert.ts": CONVERTERS, "main.ts": main };
    expect(typeErrors(files)).toEqual([]);
    const wrong = CONVERTERS.replace("number = Number", "number = (digits: string[]): number => digits.length");
    expect(typeErrors({ ...files, "tree.convert.ts": wrong })).toEqual([expect.stringContaining("TS2322")]);

    expect(project.sh("abnf2ts generate tree.abnf --rule tree --convert tree.convert.ts --out t.cjs")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("t.cjs is JavaScript, so it cannot import converters from tree.convert.ts"),
    });

    project.write("tree.convert.ts", `${CONVERTERS}export const numbr = (text: string) => text;\n`);
    expect(project.sh(command)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/tree.convert.ts:8:14: .*"numbr".*"number"/s),
    });
  });

  test("a package ships its converters", () => {
    const config = {
      modules: [{ grammar: "tree.abnf", rules: ["tree"], convert: "tree.convert.ts", out: "out/src/tree.ts" }],
      include: [{ from: "tree.convert.ts", to: "out/src/tree.convert.ts" }],
      package: { directory: "out", manifest: { name: "tree", version: "1.0.0" }, exports: { ".": "out/src/tree.ts" } },
    };
    const project = newProject({
      "tree.abnf": TREE,
      "tree.convert.ts": CONVERTERS,
      "abnf2ts.config.json": JSON.stringify(config),
    });
    expect(project.sh("abnf2ts generate")).toMatchObject({ status: 0, stderr: "" });
    expect(project.sh(`node -p 'JSON.stringify(require("./out").parseTree("(1,(2))"))'`).stdout).toBe("[1,[2]]\n");
  });
});
