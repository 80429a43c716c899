import { expect, test } from "vitest";
import { dataSource, hasData } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { iri, uri } from "./support.js";

function load(name: string) {
  const ours = /^(?:abnf2ts|@abnf2ts\/uri)(?:\/(\w+))?$/.exec(name);
  return import(ours ? `../../generated/lib/${ours[1] ?? "uri"}/index.js` : name);
}

/** A comment after a statement gives its value, or the start of its error. */
const asAssertions = (example: string) =>
  example
    .replace(/^import (\w+) from/gm, "import { default: $1 } from")
    .replace(/^import \* as/gm, "import")
    .replace(/^import (.*) from (.*);/gm, "const $1 = await load($2);")
    .replace(/^(.*);\n((?:\/\/ .*\n)+)/gm, (_, code, lines) => `${code}; // ${lines.replace(/\/\/|\n/g, "")}\n`)
    .replace(/^(.*); \/\/ (.*)/gm, (_, code, result) => {
      const [, name, message] = /^throws (\w+): (.*)/.exec(result) ?? [];
      if (!name) return `expect(${code}).toStrictEqual(${result});`;
      const error = `{ name: "${name}", message: expect.stringContaining(${JSON.stringify(message)}) }`;
      return `expect(() => ${code}).toThrow(expect.objectContaining(${error}));`;
    });

test.each(["docs/uri.md", "docs/uri-migration.md", "generated/README.md"])("the examples in %s", async (page) => {
  const examples = Array.from(readOwn(page).matchAll(/^```js\n(.*?)^```/gms), ([, code]) => asAssertions(code));
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    expect(example).toContain("expect(");
    await new Function("load", "expect", `return (async () => {${example}})()`)(load, expect);
  }
});

test("the reference names every export", () => {
  const names = [...Object.keys(uri), ...Object.keys(iri).filter((name) => name.startsWith("to"))];
  expect(names.filter((name) => !readOwn("docs/uri.md").includes(`\`${name}`))).toEqual([]);
});

test("the reference says what each encoder keeps", () => {
  const rows = [...readOwn("docs/uri.md").matchAll(/^\| (`encode.*) \| (?:nothing|`(.*)`) \|$/gm)];
  const kept = rows.flatMap(([, names, marks = ""]) => names.match(/encode\w+/g).map((name) => [name, marks]));
  expect(kept).toHaveLength(Object.keys(uri).filter((name) => name.startsWith("encode")).length);
  const reserved = Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).filter((c) =>
    /[^\w.~-]/.test(c),
  );
  for (const [name, marks] of kept) expect(reserved.filter((c) => uri[name](c) === c)).toEqual([...marks].sort());
});

test.skipIf(!hasData)("the guide to RFC 3986 has each section from 2 to 7, and names only what exists", () => {
  const sections = dataSource("rfc/rfc3986.txt").text.match(/^[2-7](\.\d)+(?=\. )/gm);
  const rows = [...readOwn("docs/uri-rfc3986.md").matchAll(/^\| (.*?) \| .*? \| (.*) \|$/gm)];
  const listed = rows.flatMap(([, numbers]) => numbers.split(", "));
  const isLeaf = (section: string) => !sections.some((other) => other.startsWith(`${section}.`));
  expect(sections.length).toBeGreaterThan(40);
  expect(sections.filter(isLeaf).filter((section) => !listed.includes(section))).toEqual([]);
  const names = rows.flatMap(([, , answer]) => answer.match(/(?<=`)[a-z]\w+(?=`)/g) ?? []);
  expect(names.filter((name) => !(name in uri || name in iri))).toEqual([]);
});
