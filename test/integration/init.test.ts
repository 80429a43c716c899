import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { afterEach, beforeEach, expect, test } from "vitest";
import { generate } from "../../generator/cli/generate.js";
import { init } from "../../generator/cli/init.js";
import { checkout, freshFolder, writeFiles } from "../support/files.js";
import { jsonSchema } from "./schema.js";

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), "utf8"));
const written = () => readJson("abnf2ts.config.json");
const published = readJson(checkout, "config.schema.json");
const isValid = new Ajv({ strict: false }).compile(published);

let folder: string;
beforeEach(() => {
  folder = freshFolder();
  process.chdir(folder);
});
afterEach(() => {
  process.chdir(checkout);
  rmSync(folder, { recursive: true });
});

test("config.schema.json is current: if not, run `npm run schema`", () => {
  expect(published).toEqual(jsonSchema);
});

test("the schema takes this project's config, and refuses mistakes", () => {
  expect(isValid(readJson(checkout, "abnf2ts.config.json"))).toBe(true);
  for (const mistake of [{ rule: "a" }, { out: undefined }, { components: { a: { b: { kindOf: 1 } } } }]) {
    expect(isValid({ modules: [{ grammar: "a.abnf", out: "a.ts", ...mistake }] })).toBe(false);
  }
});

test("with no grammar, writes an example that generates", async () => {
  writeFiles(".", { "node_modules/other/a.abnf": 'a = "a"' });
  expect(await init()).toEqual(["version.abnf", "abnf2ts.config.json"]);
  expect(isValid(written())).toBe(true);
  expect((await generate()).changed).toEqual([join("generated", "version.ts")]);
});

test("finds the one grammar that is no import, and the rule that it is about", async () => {
  writeFiles(".", { "src/abnf/my list.abnf": 'spare = "s"\nlist = item *( "," item )', "items.abnf": "item = DIGIT" });
  await init({ imports: ["./items.abnf"] });
  expect(written().modules).toEqual([
    { grammar: "src/abnf/my list.abnf", out: "src/generated/my list.ts", rules: ["list"], imports: ["items.abnf"] },
  ]);
});

test("takes the grammar, rule and output that it is given, and finds the schema of a workspace", async () => {
  writeFiles(".", { "app/a.txt": 'a = b\nb = "b"', "node_modules/abnf2ts/config.schema.json": "{}" });
  process.chdir("app");
  await init({ grammar: join(folder, "app/a.txt"), rules: ["b"], out: "b.mts" });
  expect(written()).toEqual({
    $schema: "../node_modules/abnf2ts/config.schema.json",
    modules: [{ grammar: "a.txt", out: "b.mts", rules: ["b"] }],
  });
});

test.each([
  ["already there", { "abnf2ts.config.json": "mine" }, {}],
  ["several grammars here: a.abnf, b.abnf", { "a.abnf": 'a = "a"', "b.abnf": 'b = "b"' }, {}],
  ['"b" is not defined', { "a.abnf": "a = b" }, {}],
  ['no rule "c"', { "a.abnf": 'a = "a"' }, { rules: ["c"] }],
  ["cannot tell what to write", { "a.abnf": 'a = "a"' }, { out: "a.py" }],
  ["cannot read", {}, { grammar: "a.abnf" }],
  ["no .abnf file", {}, { rules: ["a"] }],
])("writes nothing and says why: %s", async (message, files, options) => {
  writeFiles(".", files);
  await expect(init(options)).rejects.toThrow(message);
  expect(Object.fromEntries(readdirSync(".").map((name) => [name, readFileSync(name, "utf8")]))).toEqual(files);
});
