import { createRequire } from "node:module";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import AjvCore from "ajv/dist/core.js";
import standaloneCode from "ajv/dist/standalone/index.js";
import formatVocabulary from "ajv/dist/vocabularies/format/index.js";
import addOtherFormats from "ajv-formats";
import Fastify from "fastify";
import { describe, expect, test } from "vitest";
import { addFormats } from "../../generated/lib/ajv/abnf2ts.js";
import { addFormats as addFromOwnPackage } from "../../generated/lib/ajv/index.js";

/** Inside the checkout, `abnf2ts/ajv` is found by the package's own name. */
const require = createRequire(import.meta.url);

function standalone(ajv, schema: object, load = require) {
  const module = { exports: undefined };
  new Function("module", "require", standaloneCode(ajv, ajv.compile(schema)))(module, load);
  return module.exports;
}

const ORDERS = {
  alone: [addFormats],
  "after ajv-formats": [addOtherFormats, addFormats],
  "before ajv-formats": [addFormats, addOtherFormats],
  "twice, around fast ajv-formats": [addFormats, (ajv) => addOtherFormats(ajv, { mode: "fast" }), addFormats],
};

/** ajv-formats passes the first two that are invalid. */
const OURS = {
  uri: ["http://a:1/", "http://a:b/"],
  "uri-reference": ["//a@b/", "//a@b@c/"],
  iri: ["a:é", "é"],
  "iri-reference": ["é", "é é"],
  ipv4: ["1.2.3.4", "1.2.3.04"],
  ipv6: ["::1", "::1::"],
};

describe.each(Object.entries(ORDERS))("%s", (_, plugins) => {
  const cases = Object.entries({ ...OURS, ...(plugins.length > 1 && { date: ["2020-01-31", "2020-1"] }) });

  test.each([
    ["in process", (ajv, schema) => ajv.compile(schema)],
    ["in standalone code", standalone],
  ])("the formats hold %s", (_, compile) => {
    for (const Class of [Ajv, Ajv2020]) {
      const ajv = new Class({
        $data: true,
        meta: false,
        validateSchema: false,
        strictTypes: false,
        code: { source: true },
      });
      for (const plugin of plugins) plugin(ajv);
      const byData = compile(ajv, { properties: { text: { type: "string", format: { $data: "1/format" } } } });
      for (const [format, texts] of cases) {
        const byName = compile(ajv, { type: "string", format });
        expect(
          texts.map((text) => byName(text)),
          format,
        ).toEqual([true, false]);
        expect(
          texts.map((text) => byData({ format, text })),
          format,
        ).toEqual([true, false]);
      }
    }
  });
});

test.each([
  ["abnf2ts/ajv", addFormats, undefined],
  ["@abnf2ts/uri/ajv", addFromOwnPackage, undefined],
  ["my-uri/ajv", addFromOwnPackage, { from: "my-uri/ajv" }],
])("standalone code requires %s", (name, add, options) => {
  const required = [];
  const load = (module: string) => required.push(module) && require("abnf2ts/ajv");
  standalone(add(new Ajv({ code: { source: true } }), options), { type: "string", format: "uri" }, load);
  expect(required).toEqual([name]);
});

test("only the formats that are listed are added", () => {
  const ajv = addFormats(new Ajv(), { formats: ["uri"] }).addFormat("ipv4", /^mine$/);
  expect(Object.keys(ajv.formats)).toEqual(["uri", "ipv4"]);
  expect(ajv.validate({ type: "string", format: "ipv4" }, "mine")).toBe(true);
  expect(() => addFormats(ajv, { formats: ["url"] })).toThrow("The formats are uri, ");
});

test.each([{ plugins: [addFormats] }, { onCreate: addFormats }])("Fastify uses them, given %o", async (ajv) => {
  const app = Fastify({ ajv });
  const properties = { link: { type: "string", format: "uri" }, day: { type: "string", format: "date" } };
  app.post("/", { schema: { body: { type: "object", properties } } }, async () => "ok");
  const status = async (body: object) => (await app.inject({ method: "POST", url: "/", body })).statusCode;
  expect(await status({ link: "http://a@b/", day: "2020-01-31" })).toBe(200);
  expect(await status({ link: "http://a@b@c/" })).toBe(400);
  expect(await status({ day: "2020-13-31" })).toBe(400);
  await app.close();
});

test("an Ajv that is put together from ajv/dist/core takes the formats too", () => {
  const ajv = addFormats(new AjvCore({ meta: false, strict: false, code: { source: true } }));
  ajv.addVocabulary(formatVocabulary);
  for (const validate of [ajv.compile({ format: "uri" }), standalone(ajv, { format: "uri" })]) {
    expect(OURS.uri.map((text) => validate(text))).toEqual([true, false]);
  }
});
