import { expect, test } from "vitest";
import { generateModule, moduleOf } from "../support/generated.js";

const ABNF = `
address = [ user "@" ] host [ ":" port ] *( ";" option )
host    = number / name / "*"
number  = 1*DIGIT
name    = label *( "." label )
label   = 1*ALPHA
user    = label
port    = number
option  = label [ "=" number ]
`;

const parse = async (components, input) => (await moduleOf(ABNF, { components })).parseAddress(input);

test("picks, renames and flattens", async () => {
  expect(await parse({ address: { server: "host", labels: "label", who: "user" } }, "a.b;c")).toStrictEqual({
    server: "a.b",
    labels: ["a", "b", "c"],
    who: undefined,
  });
});

test("merges rules, and takes the outermost", async () => {
  expect(await parse({ address: { parts: ["name", "label"] } }, "u@a.b;c")).toEqual({ parts: ["u", "a.b", "c"] });
});

test("nests", async () => {
  const options = { rules: "option", fields: { key: "label", value: "number" } };
  expect(await parse({ address: { options, raw: "option" } }, "h:1;a=2;b")).toStrictEqual({
    options: [
      { key: "a", value: "2" },
      { key: "b", value: undefined },
    ],
    raw: ["a=2", "b"],
  });
});

test.each([
  ["1", "number"],
  ["a.b", "name"],
  ["*", "*"],
])("reports that %s is a %s", async (input, kind) => {
  expect(await parse({ address: { kind: { kindOf: "host" } } }, input)).toEqual({ kind });
});

test("reshapes a rule wherever it stands, or makes it text", async () => {
  expect(await parse({ host: "text", option: { key: "label" } }, "a.b;c=1")).toMatchObject({
    host: "a.b",
    option: [{ key: "c" }],
  });
  expect(await parse({ address: { to: { resultOf: "name" } } }, "a.b")).toEqual({
    to: { text: "a.b", label: ["a", "b"] },
  });
});

test("finds rules at any depth of a recursion", async () => {
  const { parseList } = await moduleOf('list = "(" *( atom / list ) ")"\natom = ALPHA', {
    components: { list: { atoms: "atom" } },
  });
  expect(parseList("(a(b(c))d)")).toEqual({ atoms: ["a", "b", "c", "d"] });
});

test.each([
  [{ address: { x: "prot" } }, 'no rule "prot"'],
  [{ host: { x: "port" } }, 'the component "x" of "host" can never match'],
  [{ address: JSON.parse('{"__proto__": "port"}') }, "a key that is taken"],
])("refuses %j", async (components, message) => {
  await expect(parse(components, "a")).rejects.toThrow(message);
});

test.each([
  ["g.abnf", 's = "<A" / "a" ; or not\n  "b"'],
  ["g.xml", '<rfc><artwork type="abnf">s = "&lt;A" / &quot;a&quot; <![CDATA[\n  "b"]]></artwork></rfc>'],
  ["rfc1.txt", 's = %s"<A" / "a"\n\nAuthor   [Page 1]\n\f\nRFC 1   Title   May 2020\n\n      "b"\n'],
])("an alternative's label has none of the comments, markup or page breaks of %s", async (name, text) => {
  const { parseS } = await generateModule({ grammar: { name, text }, components: { s: { kind: { kindOf: "s" } } } });
  expect([parseS("<A").kind, parseS("ab").kind]).toEqual(["<A", "ab"]);
});

test("a rule takes the fields of another that it can match, from its own parse", async () => {
  const abnf =
    'any = short / long\nshort = a [ b ]\nlong = a "-" b c\nlazy = a-first b\na-first = "x" / a\na = 1*"x"\nb = 1*"x" / "y"\nc = "z"';
  const components = { any: { a: "a", b: "b", c: "c" }, short: "any", lazy: "any" };
  const { parseShort, tryParseShort, parseLazy } = await moduleOf(abnf, {
    rules: ["any", "short", "lazy"],
    components,
  });
  expect([parseShort("xxy"), tryParseShort("x-yz")]).toStrictEqual([{ a: "xx", b: "y" }, undefined]);
  expect(parseLazy("xxx")).toStrictEqual({ a: undefined, b: "xx" });
});

test("a name from a setting may not take another field's", async () => {
  await expect(moduleOf(ABNF, { names: { user: "port" } })).rejects.toThrow('"user" and "port" both the field "port"');
});

test("a rule may hold its own result, whose fields stay its own", async () => {
  const abnf = 'tree = name [ "(" tree *( "," tree ) ")" ]\nname = 1*ALPHA';
  const components = { tree: { name: "name", children: { resultOf: "tree" } } };
  const { parseTree, formatTree } = await moduleOf(abnf, { rules: ["tree"], components, with: ["format"] });
  const leaf = (name: string) => ({ name, children: [] });
  const tree = { name: "a", children: [{ name: "b", children: [leaf("c")] }, leaf("d")] };
  expect([parseTree("a(b(c),d)"), formatTree(tree)]).toStrictEqual([tree, "a(b(c),d)"]);
});
