// Values within results: maps, converters both ways, other settings, and types.

import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { installCli } from "../support/cli.js";
import { ENGINES, parsersOn } from "../support/engines.js";
import { generateSource, grammarOf, thrown } from "../support/generated.js";
import { COMPILERS, typeErrors } from "../support/typecheck.js";
import { HTTP, MAIL, PERCENT, STRUCTURED } from "./rules.js";
import { bytes, parserOf } from "./support.js";

const ZOD = resolve("node_modules/zod/index.js");

const mediaType = (repeats?: string) => ({
  type: "lowercase",
  "parameter-name": "lowercase",
  "parameter-value": "unquoted",
  parameters: { map: { key: "parameter-name", value: "parameter-value", repeats } },
});

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText } = parsersOn(engine);

  test.each([
    [undefined, { b: "1", a: "x y" }],
    ["last", { b: "3", a: "x y" }],
    ["all", { b: ["1", "3"], a: ["x y"] }],
  ])("a map with repeats: %s", async (repeats, entries) => {
    const { parse } = await fromText(HTTP, { values: mediaType(repeats) });
    expect([...parse('A/b; b=1;; a="x y" ;B=3').parameters]).toEqual(Object.entries(entries));
    expect(parse("A/b")).toEqual({ text: "A/b", type: "a", subtype: "b", parameters: new Map() });
  });

  test("a map that refuses a repeated key, in a stream too", async () => {
    const parser = await fromText(`line = media-type LF\n${HTTP}`, {
      values: mediaType("refuse"),
      with: ["stream", "prefix"],
    });
    const reader = parser.createReader();
    reader.push("a/b;__proto__=1\na/b;x=1;X=2\n");
    expect([...reader.read().mediaType.parameters]).toEqual([["__proto__", "1"]]);
    expect(thrown(() => reader.read())).toMatchObject({
      offset: 24,
      part: "parameters",
      message: expect.stringContaining("a key that is repeated"),
    });
    expect(parser.parsePrefix("..A/b\n..", 2)).toMatchObject({ value: { mediaType: { type: "a" } }, end: 6 });
  });

  test("a component that repeats holds its first or last value, or all, or refuses a second", async () => {
    const abnf = 'row = *( a / b / c / d ) e\na = "a" DIGIT\nb = "b" DIGIT\nc = "c" DIGIT\nd = "d" DIGIT\ne = "."';
    const row = {
      a: { resultOf: "a", repeats: "first" },
      b: { resultOf: "b", repeats: "last" },
      c: { resultOf: "c", repeats: "all" },
      d: { resultOf: "d", repeats: "refuse" },
      e: { resultOf: "e", repeats: "refuse" },
    };
    const { parse, format } = await fromText(abnf, { components: { row }, with: ["format"] });
    const value = parse("b1a1c1d1a2b2c2.");
    expect(value).toEqual({ a: "a1", b: "b2", c: ["c1", "c2"], d: "d1", e: "." });
    expect(format(value)).toBe("a1b2c1c2d1.");
    expect(parse(".")).toEqual({ c: [], e: "." });
    expect(thrown(() => parse("d1a1d2."))).toMatchObject({ offset: 4, part: "row" });
  });

  test("a list is an array of its rules' results, and lists nest", async () => {
    const abnf = 'row = "(" [ cell *( "," cell ) ] ")"\ncell = number / word / row\nnumber = 1*DIGIT\nword = 1*ALPHA';
    const values = { row: { list: ["number", "word", "row"] }, number: "integer", word: "lowercase" };
    const { parse, format } = await fromText(abnf, { values, with: ["format"] });
    expect(parse("(01,A,(),(2))")).toEqual([1, "a", [], [2]]);
    expect(format([1, "A", [], [2]])).toBe("(1,A,(),(2))");
    const deep = "(".repeat(200) + ")".repeat(200);
    expect(format(parse(deep))).toBe(deep);
    expect(thrown(() => format([1, [2, "a,b"]]))).toMatchObject({ field: "[1][1]" });
    expect(thrown(() => format({ length: 0 })).message).toBe("Cannot format row: the value is not an array");
  });

  test("a list that can be empty may be left out, and one of a single item is still an array", async () => {
    const abnf = 'call = name args\nname = "@" word\nargs = *( SP word )\nword = 1*ALPHA';
    const values = { name: { list: "word" }, args: { list: "word" } };
    const { parse, format } = await fromText(abnf, { values, with: ["format"] });
    expect(parse("@a b c")).toMatchObject({ name: ["a"], args: ["b", "c"] });
    expect(format({ name: ["a"] })).toBe("@a");
    expect(thrown(() => format({ name: ["a", "b"] }))).toMatchObject({ field: "name[1]" });
  });

  test("maps nest to any depth, and a key may have no value", async () => {
    const abnf = 'tree = "(" *( key [ tree ] ) ")"\nkey = ALPHA';
    const { parse, format } = await fromText(abnf, {
      values: { tree: { map: { key: "key", value: "tree" } } },
      with: ["format"],
    });
    expect([...parse("(ab()c)")]).toEqual([
      ["a", undefined],
      ["b", new Map()],
      ["c", undefined],
    ]);
    const deep = `${"(ab".repeat(3000)}()${"c)".repeat(3000)}`;
    expect(format(parse(deep))).toBe(deep);
  });
});

test("a conversion or a converter on one alternative of a text leaves it one field", async () => {
  const convert = { quotedString: (text) => [text] };
  const plain = await parserOf(HTTP, "auth-param", { "quoted-string": "unquoted" });
  const both = await parserOf(HTTP, "auth-param", { "quoted-string": "unquoted" }, { convert });
  expect(plain.parse('a="b c"')).toEqual({ text: 'a="b c"', token: "a", value: "b c" });
  expect([both.parse('a="b"').value, both.parse("a=b").value]).toEqual([["b"], "b"]);
  expect([plain.format({ token: "a", value: "b" }), both.format({ token: "a", value: "b c" })]).toEqual([
    "a=b",
    'a="b c"',
  ]);

  const named = await parserOf(HTTP, "parameter-value", { "quoted-string": "unquoted" });
  expect([named.parse('"a b"'), named.parse("a"), named.format("a b"), named.format("a")]).toEqual([
    "a b",
    "a",
    '"a b"',
    "a",
  ]);
});

test.each(["auth-param", "parameter"])("in %s, capitals go to the alternative that keeps them", async (rule) => {
  const { parse, format } = await parserOf(HTTP, rule, { token: "lowercase", "quoted-string": "unquoted" });
  expect(['A="b"', 'A="B"', "A=B"].map((text) => format(parse(text)))).toEqual(["a=b", 'a="B"', "a=b"]);
});

test("a conversion shows through every rule that renames its own", async () => {
  const { parse } = await parserOf(HTTP, "media-type", { token: "lowercase" });
  expect(parse('A/B;C=D;E="F"')).toMatchObject({
    type: "a",
    subtype: "b",
    parameters: {
      parameter: [
        { parameterName: "c", parameterValue: "d" },
        { parameterName: "e", parameterValue: '"F"' },
      ],
    },
  });
});

test("with components, positions and octets", async () => {
  const input = 'A/b;C="é"';
  const components = { "media-type": { main: "type", sub: "subtype", rest: "parameters" } };
  const chosen = await parserOf(HTTP, "media-type", mediaType(), { components });
  expect(chosen.parse(input)).toEqual({ main: "a", sub: "b", rest: new Map([["c", "é"]]) });
  expect(chosen.format(chosen.parse(input))).toBe('a/b;c="é"');

  const placed = await parserOf(
    HTTP,
    "media-type",
    { parameters: mediaType().parameters, type: "lowercase" },
    { positions: true },
  );
  expect(placed.parse(input)).toMatchObject({
    start: 0,
    type: "a",
    parameters: new Map([["C", { text: '"é"', start: 6, end: 9 }]]),
  });
  expect(placed.format(placed.parse(input))).toBe('a/b;C="é"');

  const octets = await parserOf(HTTP, "media-type", mediaType(), { octets: true });
  expect(octets.parse(input)).toMatchObject({ type: bytes("a"), parameters: new Map([["c", bytes("é")]]) });
  expect(octets.format(octets.parse(input))).toEqual(bytes('a/b;c="é"'));
  const decoded = await parserOf(
    HTTP,
    "quoted-string",
    { "quoted-string": ["unquoted", "percent-decoded"] },
    { octets: true },
  );
  expect([decoded.parse('"é%C3%A9"'), decoded.format("é")]).toEqual(["éé", bytes('"%C3%A9"')]);
});

describe("format", () => {
  test.each([
    [{ type: 1 }, "type", "is not text"],
    [{ type: "a/b" }, "type", "cannot be written as type"],
    [{ parameters: { a: "1" } }, "parameters", "is not a Map"],
    [
      {
        parameters: new Map([
          ["a", "1"],
          ["SECRET;", "2"],
        ]),
      },
      "parameters[1].key",
      "cannot be written as parameter-name",
    ],
    [
      { parameters: new Map([["SECRET", "\r\nSECRET"]]) },
      "parameters[0].value",
      "cannot be written as parameter-value",
    ],
    [
      {
        parameters: new Map([
          ["a", undefined],
          ["b", "1"],
        ]),
      },
      "parameters[0].value",
      "is missing",
    ],
    [
      {
        parameters: new Map([
          ["a", "1"],
          ["A", "2"],
        ]),
      },
      "parameters[1]",
      "would not read back as it was given",
    ],
  ])("names the field at fault: %#", async (change, field, problem) => {
    const { format } = await parserOf(HTTP, "media-type", mediaType());
    expect(format({ type: "A", subtype: "b" })).toBe("A/b");
    expect(thrown(() => format({ type: "a", subtype: "b", ...change }))).toMatchObject({
      field,
      message: `Cannot format media-type: the field ${field} ${problem}`,
    });
  });

  test("writes a count that is a number", async () => {
    const { format } = await parserOf('s = n ":" <n times VCHAR>\nn = 1*DIGIT', "s", { n: "integer" });
    expect([format({ value: "abc" }), format({ n: 1, value: "a" })]).toEqual(["3:abc", "1:a"]);
    expect(thrown(() => format({ n: 2, value: "a" })).field).toBe("n");
  });

  const LINK =
    'link = uri *( ";" uri ) [ "#" host ]\nuri = scheme "://" host\nscheme = 1*ALPHA\nhost = 1*( ALPHA / "." )';

  test.each([[{}], [{ components: { uri: { scheme: "scheme", host: "host" } } }]])(
    "takes a string for a rule with fields, and checks it: %j",
    async (settings) => {
      const { format } = await parserOf(LINK, "link", {}, settings);
      expect([format({ uri: ["a://b", { scheme: "c", host: "d" }] }), format("a://b")]).toEqual([
        "a://b;c://d",
        "a://b",
      ]);
      for (const wrong of ["a://", "c://d;e://f", "c://d#e", ""]) {
        expect(thrown(() => format({ uri: ["a://b", wrong] }))).toMatchObject({ name: "FormatError", field: "uri[1]" });
      }
    },
  );

  test("keeps such a string to one line", async () => {
    const { format } = await parserOf('s = 1*line\nline = name ":" rest CRLF\nname = 1*ALPHA\nrest = *%x00-7F', "s");
    expect(format({ line: ["a:b\r\n"] })).toBe("a:b\r\n");
    expect(thrown(() => format({ line: ["a:b\nc:d\r\n"] })).message).toContain("could end its line");
  });

  test("undoes converters that go both ways, after which conversions apply", async () => {
    const abnf = 'value = nil / days / list\nnil = "nil"\ndays = count\ncount = 1*DIGIT\nlist = "(" *( value ";" ) ")"';
    const convert = {
      nil: { decode: () => null, encode: () => "nil" },
      count: { decode: (days) => days * 864e5, encode: (time) => time / 864e5 },
      days: { decode: (time) => new Date(time), encode: (date) => date.getTime() },
      list: { decode: ({ value }) => value, encode: (value) => ({ value }) },
      value: {
        decode: (fields) => fields[fields.kind],
        encode(value) {
          const kind = value === null ? "nil" : Array.isArray(value) ? "list" : "days";
          return { kind, [kind]: value };
        },
      },
    };
    const { parse, format } = await parserOf(abnf, "value", { count: "integer" }, { convert });
    const value = [null, [new Date("1970-01-03")], []];
    expect([format(value), parse("(nil;(2;);();)"), format(null)]).toEqual(["(nil;(2;);();)", value, "nil"]);
    expect(thrown(() => format(["SECRET"]))).toMatchObject({
      name: "FormatError",
      field: "list.value[0].days",
      cause: expect.any(TypeError),
    });
    value.push(value);
    expect(thrown(() => format(value)).message).toContain("contains itself");
  });
});

test("types follow, and a module has only the conversions that it uses", async () => {
  const source = async (abnf, settings) => generateSource(await grammarOf(abnf), { with: ["format"], ...settings });
  const media = { rules: ["media-type"], values: mediaType("all") };
  const files = {
    "media.ts": await source(HTTP, media),
    "octets.ts": await source(HTTP, { ...media, octets: true, unfold: true, with: ["format", "prefix", "stream"] }),
    "auth.ts": await source(HTTP, {
      rules: ["auth-param", "parameter-value", "qvalue"],
      values: { qvalue: "number" },
      converted: ["quoted-string"],
      twoWay: ["quoted-string"],
      unfold: true,
    }),
    "convert.ts":
      "export const quotedString = { decode: (text: string) => [text], encode: (list: string[]) => list.join() };",
    "all.ts": await source(`map = parameters sf-binary sf-displaystring word\n${STRUCTURED}${MAIL}`, {
      rules: ["map"],
      positions: true,
      values: {
        parameters: { map: { key: "key", value: "sf-integer", repeats: "refuse" } },
        "sf-integer": "integer",
        "sf-binary": "base64",
        "sf-displaystring": "percent-decoded",
        word: "unquoted",
      },
    }),
    "main.ts": `import * as all from "./all.js";
      import * as auth from "./auth.js";
      import * as media from "./media.js";
      import * as octets from "./octets.js";
      type Same<A, B> = [A, B] extends [B, A] ? true : false;
      export const checks: true[] = [
        true satisfies Same<media.MediaType, { text: string; type: string; subtype: string; parameters: Map<string, string[]> }>,
        true satisfies Same<octets.MediaType["parameters"], Map<string, Uint8Array[]>>,
        true satisfies Same<auth.AuthParam, { text: string; token: string; value: string | string[] }>,
        true satisfies Same<auth.ParameterValue | auth.Qvalue, string | string[] | number>,
        true satisfies Same<all.Map["parameters"], Map<string, number | undefined>>,
        true satisfies Same<all.Map["sfBinary"], Uint8Array>,
      ];
      media.formatMediaType(media.parseMediaType(""));
      media.formatMediaType({ type: "a", subtype: "b" });
      auth.formatAuthParam({ token: "a", value: ["b"] });
      all.formatMap(all.parseMap(""));
      // @ts-expect-error: it takes a number
      auth.formatQvalue("1");
      // @ts-expect-error: each key has a list
      media.formatMediaType({ type: "a", subtype: "b", parameters: new Map([["a", "b"]]) });
      `,
  };
  for (const compiler of Object.values(COMPILERS)) expect(typeErrors(files, {}, compiler)).toEqual([]);
  expect(files["media.ts"]).not.toMatch(/integerAt|base64|percent|unpaddedAt|unfolded/);
  expect(await source(PERCENT, { rules: ["segment"], values: { segment: "percent-decoded" }, with: [] })).not.toMatch(
    /Forms/,
  );
});

describe("in a project", () => {
  const newProject = installCli();

  test("a conversion that does not fit is an error on its line of the config", () => {
    const config = {
      modules: [{ grammar: "g.abnf", rules: ["media-type"], values: { type: "integer" }, out: "m.ts" }],
    };
    const project = newProject({ "g.abnf": HTTP, "abnf2ts.config.json": JSON.stringify(config, null, 1) });
    expect(project.sh("abnf2ts generate")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^abnf2ts.config.json:9:5: error: "integer" does not fit "type"/),
    });
  });

  test("a Zod codec is a converter both ways, in JavaScript output too", () => {
    const project = newProject({
      "g.abnf": 's = "@" seconds\nseconds = 1*DIGIT',
      "convert.mjs": `import { z } from ${JSON.stringify(ZOD)};
        export const seconds = z.codec(z.number(), z.date(), { decode: (n) => new Date(n * 1000), encode: (date) => date / 1000 });`,
      "main.mjs":
        'import { formatS, parseS } from "./m.mjs";\nconsole.log(parseS("@60").seconds, formatS({ seconds: new Date(2000) }));',
    });
    const command = `abnf2ts generate g.abnf --values '{"seconds":"integer"}' --convert convert.mjs --with format --out m.mjs && node main.mjs`;
    expect(project.sh(command).stdout).toContain("1970-01-01T00:01:00.000Z @2\n");
  });

  test("a converter whose type depends on itself still goes both ways once the module exists", () => {
    const project = newProject({
      "g.abnf": 's = "(" *s ")"',
      "convert.ts": `import type { SFields } from "./m.js";
        export const s = { decode({ s }: SFields): number { return s.length; }, encode: () => ({ s: [] }) };`,
    });
    const generate = "abnf2ts generate g.abnf --rule s --convert convert.ts --out m.ts";
    expect(project.sh(`${generate} && ${generate} && cat m.ts`).stdout).toContain("converter.decode(value)");
  });

  test("match prints values, and says why one is refused", () => {
    const project = newProject({ "g.abnf": HTTP, "in.txt": 'A/b;__proto__="x\r\n  y"' });
    const match = `abnf2ts match g.abnf --rule media-type --values '${JSON.stringify(mediaType("refuse"))}'`;
    expect(project.sh(`${match} --unfold --file in.txt`).stdout).toBe(
      '{"type":"a","subtype":"b","parameters":{"__proto__":"x y"}}\n',
    );
    expect(project.sh(`${match} --input 'a/b;c=1;c=2'`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/1:9: .*a key that is repeated/),
    });
  });
});
