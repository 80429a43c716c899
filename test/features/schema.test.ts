import { readFileSync } from "node:fs";
import { initTRPC } from "@trpc/server";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { z } from "zod";
import { generateSource, grammarOf, moduleOf, runSource } from "../support/generated.js";
import { typeErrors } from "../support/typecheck.js";

const VERSION = 'version = major "." minor\nmajor = 1*DIGIT\nminor = 1*DIGIT';
const source = generateSource(await grammarOf(VERSION), { with: ["schema"], values: { major: "integer" } });
const { versionSchema } = runSource(source);
const { validate, jsonSchema } = versionSchema["~standard"];

test("it has the types of the specification", () => {
  const use = `import type { StandardJSONSchemaV1, StandardSchemaV1 } from "./spec.js";
import { type Version, versionSchema } from "./version.js";
export const both: StandardSchemaV1<string, Version> & StandardJSONSchemaV1<string, Version> = versionSchema;
export const major = (value: StandardSchemaV1.InferOutput<typeof versionSchema>): number => value.major;`;
  const spec = readFileSync("node_modules/@standard-schema/spec/dist/index.d.ts", "utf8");
  expect(typeErrors({ "version.ts": source, "use.ts": use, "spec.d.ts": spec })).toEqual([]);
});

test("it gives the result, or issues that quote no input", () => {
  expect(validate("1.2")).toMatchObject({ value: { major: 1, minor: "2" } });
  expect(validate("1.§")).toEqual({ issues: [{ message: "Invalid version at offset 2; expected minor" }] });
  expect(validate(12)).toEqual({ issues: [{ message: "Expected a string" }] });
  const { issues } = validate("99999999999999999999.0");
  expect(issues[0].message).toMatch(/^Invalid version: .*at offset 0/);
  expect(issues[0].message).not.toContain("999");
});

test("its JSON Schema has the pattern where there is one", async () => {
  const schema = jsonSchema.input({ target: "draft-07" });
  expect(["1.2", "1."].map((text) => new Ajv().validate(schema, text))).toEqual([true, false]);
  expect(() => jsonSchema.input({ target: "draft-04" })).toThrow("Unknown target");
  expect(() => jsonSchema.output({ target: "draft-07" })).toThrow(TypeError);
  const { listSchema } = await moduleOf('list = "(" *list ")"', { with: ["schema"] });
  expect(listSchema["~standard"].jsonSchema.input({ target: "draft-2020-12" })).toEqual({ type: "string" });
  const { anySchema } = await moduleOf("any = 1*%x20-10FFFF", { with: ["schema"] });
  expect(anySchema["~standard"].jsonSchema.output({ target: "draft-07" })).toHaveProperty("pattern");
  expect(anySchema["~standard"].jsonSchema.input({ target: "openapi-3.0" })).toEqual({ type: "string" });
});

test("it works within a Zod schema", () => {
  const version = z.unknown().transform((input, context) => {
    const result = validate(input);
    for (const { message } of result.issues ?? []) context.addIssue(message);
    return result.value;
  });
  const release = z.object({ version });
  expect(release.parse({ version: "3.1" }).version.major).toBe(3);
  expect(release.safeParse({ version: "3" }).error.issues).toMatchObject([{ path: ["version"] }]);
  const fromPattern = z.fromJSONSchema(jsonSchema.input({ target: "draft-2020-12" }));
  expect(["3.1", "3"].map((text) => fromPattern.safeParse(text).success)).toEqual([true, false]);
});

test("tRPC takes it as it is", async () => {
  const { router, procedure } = initTRPC.create();
  const caller = router({ next: procedure.input(versionSchema).query(({ input }) => input.major + 1) }).createCaller(
    {},
  );
  expect(await caller.next("4.0")).toBe(5);
  await expect(caller.next("4")).rejects.toMatchObject({
    code: "BAD_REQUEST",
    message: expect.stringContaining("offset 1"),
  });
});
