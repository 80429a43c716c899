import { cpSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { generate } from "../../generator/index.js";
import { checkout, freshFolder, readOwn, writeFiles } from "../support/files.js";
import { typeErrors } from "../support/typecheck.js";

const root = freshFolder();
let sources: string[];

/** Erratum 3330 in both grammars, and a change that no encoder could have foreseen. */
const PATCHES = {
  "uri.abnf": 'fragment = *( pchar / "/" / "?" / "#" )\nunreserved = ALPHA / DIGIT / "-" / "." / "_" / "^"\n',
  "iri.abnf":
    'ifragment = *( ipchar / "/" / "?" / "#" )\niunreserved = ALPHA / DIGIT / "-" / "." / "_" / "^" / ucschar\n',
};

beforeAll(async () => {
  for (const path of ["abnf", "generator/uri-package", "LICENSE"]) {
    cpSync(join(checkout, path), join(root, path), { recursive: true });
  }
  const config = JSON.parse(readOwn("abnf2ts.config.json"));
  for (const [index, name] of Object.keys(PATCHES).entries()) {
    config.modules[index].patches = ["abnf/patches/rfc6874-zone-id.abnf", name];
  }
  writeFiles(root, { ...PATCHES, "abnf2ts.config.json": JSON.stringify(config) });
  const { outputs } = await generate({ config: join(root, "abnf2ts.config.json") });
  sources = outputs.filter((path) => /generated.src./.test(path));
});
afterAll(() => rmSync(root, { recursive: true, force: true }));

test("the library still compiles", () => {
  const files = sources.map((path) => [resolve(path).slice(1), readFileSync(path, "utf8")]);
  expect(files.length).toBeGreaterThan(10);
  expect(typeErrors(Object.fromEntries(files))).toEqual([]);
});

test.each(["uri", "iri"])("the patches reach every function of %s", async (name) => {
  const library = await import(pathToFileURL(join(root, `generated/lib/${name}/index.js`)).href);
  const zoned = "http://[fe80::1%25Eth%C3%A9]/a#b#c";
  const parsed = (library.parseUri ?? library.parseIri)(zoned);
  expect(parsed).toMatchObject({ hostKind: "IPv6addrz", fragment: "b#c" });
  expect(library.serialize(parsed)).toBe(zoned);
  expect(library.resolve(zoned, "./a#b#c")).toBe(zoned);
  expect(library.relativize(zoned, zoned)).toBe("#b#c");
  expect(library.normalize("HTTP://[FE80::1%25Eth%C3%A9]:80/a#b#c")).toBe(zoned);
  expect(library.repair(`${zoned} d`)).toBe(`${zoned}%20d`);
  expect([library.encodeFragment("#^~"), library.encodeQuery("#^~")]).toEqual(["#^%7E", "%23^%7E"]);
  expect(library.normalize("/%5e%7e")).toBe("/^%7E");
  expect(["^", "~"].filter(library.isSafeSegment)).toEqual(["^"]);
});
