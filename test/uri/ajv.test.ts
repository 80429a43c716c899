import { readdirSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { uriResolver } from "../../generated/lib/ajv/index.js";
import { dataPath, dataSource, hasData } from "../support/data.js";

const OPTIONS = { strict: false, validateSchema: false, logger: false, code: { optimize: false } };

const read = (path: string) => JSON.parse(dataSource(`json-schema/${path}`).text);

function passedCases(file: string, options: object) {
  const remotes = readdirSync(dataPath("json-schema/remotes"), { recursive: true })
    .filter((path) => path.endsWith(".json"))
    .map((path) => [read(`remotes/${path}`), `http://localhost:1234/${path.replaceAll("\\", "/")}`]);
  return read(`tests/draft2020-12/${file}.json`).flatMap(({ description, schema, tests }) => {
    const ajv = new Ajv({ ...OPTIONS, ...options });
    for (const [remote, id] of remotes) ajv.addSchema(remote, id);
    const passes = ({ data, valid }) => {
      try {
        return ajv.validate(schema, data) === valid;
      } catch {
        return false;
      }
    };
    return tests.filter(passes).map((passed) => `${description}: ${passed.description}`);
  });
}

describe.skipIf(!hasData)("the JSON Schema Test Suite", () => {
  test.each(["ref", "refRemote", "anchor", "dynamicRef"])("%s passes wherever Ajv's own resolver does", (file) => {
    const byDefault = passedCases(file, {});
    expect(byDefault.length).toBeGreaterThan(5);
    expect(passedCases(file, { uriResolver })).toEqual(expect.arrayContaining(byDefault));
  });
});

test.each([
  ["", "#/a", "#/a"],
  ["", "a.json", "a.json"],
  ["dir/a.json", "b.json#c", "dir/b.json#c"],
  ["dir/a.json", "../../b.json", "../b.json"],
  ["dir/a.json", "/b.json", "/b.json"],
  ["dir/a.json#x", "", "dir/a.json"],
  ["dir/a.json", "../b:c", "./b:c"],
  ["a", "#/b%25c%2Fd", "a#/b%25c%2Fd"],
  ["HTTP://H/a", "é", "http://h/%C3%A9"],
])("resolve(%j, %j), unbound, is %j", (base, reference, target) => {
  const { resolve } = uriResolver;
  expect(resolve(base, reference)).toBe(target);
});

test("serialize gives one key for equivalent references", () => {
  expect(uriResolver.serialize(uriResolver.parse("HTTP://H:80/./%7e a"))).toBe("http://h/~%20a");
});

test.each(["Record<string,Person>", "a[]", "é", " a ", "100%", "a#b", '"a"'])("a pointer finds %j", (name) => {
  const schema = { $id: "dir/a.json", $defs: { [name]: { type: "integer" } }, $ref: `#/$defs/${name}` };
  const validate = new Ajv({ ...OPTIONS, uriResolver }).compile(schema);
  expect([validate(1), validate("1")]).toEqual([true, false]);
});
