import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs, SEED } from "../support/engines.js";
import { moduleOf, thrown } from "../support/generated.js";
import { CSV, HTTP, MAIL, OTHERS, PERCENT, STRUCTURED } from "./rules.js";
import { bytes, parserOf } from "./support.js";

const GRAMMARS = { HTTP, MAIL, CSV, PERCENT, STRUCTURED, OTHERS };

const parserFor = (grammar, rule, conversion, settings = {}) =>
  parserOf(GRAMMARS[grammar], rule, { [rule]: conversion }, settings);

test.each([
  // The text, its value, and how that is written if it is another text.
  ["HTTP", "token", "lowercase", "Text-HTML", "text-html", "text-html"],
  ["HTTP", "quoted-string", "lowercase", '"ÀB"', '"Àb"', '"Àb"'],
  ["HTTP", "parameter-value", "unquoted", '"a\\"\\b\\\\"', 'a"b\\', '"a\\"b\\\\"'],
  ["HTTP", "parameter-value", "unquoted", '"plain"', "plain", "plain"],
  ["HTTP", "parameter-value", "unquoted", '""', ""],
  ["HTTP", "parameter-value", ["unquoted", "integer"], '"5"', 5, "5"],
  ["HTTP", "parameter-value", ["unquoted", "percent-decoded", "lowercase"], '"A%C3%89 b"', "aÉ b", '"a%C3%89 b"'],
  ["HTTP", "parameter-value", ["unquoted", "base64"], '"YQ=="', bytes("a")],
  ["HTTP", "status-code", "integer", "007", 7],
  ["HTTP", "chunk-size", "integer", "1f", 31, "1F"],
  ["HTTP", "Content-Length", "clamped", "007", 7, "7"],
  ["HTTP", "Content-Length", "clamped", "9".repeat(400), 2 ** 53 - 1, "9007199254740991"],
  ["HTTP", "parameter-value", ["unquoted", "clamped"], "-9007199254740992", 1 - 2 ** 53, "-9007199254740991"],
  ["HTTP", "qvalue", "number", "0.50", 0.5, "0.5"],
  ["HTTP", "qvalue", "number", "1.", 1, "1"],
  ["MAIL", "quoted-string", "unquoted", ' (a "b\\) (c)) "d\r\n e\\"" (f")', 'd e"', '"d e\\""'],
  ["MAIL", "word", "unquoted", " (a) b (c)", "b", "b"],
  ["MAIL", "zone", "integer", "+0100", 100],
  ["CSV", "field", "unquoted", '"a""\r\n\\"', 'a"\r\n\\'],
  ["PERCENT", "value-chars", "percent-decoded", "%e2%82%ac%20+", "€ +", "%E2%82%AC%20+"],
  ["STRUCTURED", "sf-displaystring", "percent-decoded", '%"f%c3%bc %22%25\\"', 'fü "%\\'],
  ["STRUCTURED", "sf-binary", "base64", ":aGk:", bytes("hi"), ":aGk=:"],
  ["STRUCTURED", "sf-integer", "integer", "-0", 0, "0"],
  ["STRUCTURED", "sf-decimal", "number", "-2.0", -2],
  ["STRUCTURED", "sf-date", "integer", "@-12", -12],
  ["OTHERS", "sd-value", "unquoted", '"a\\n\\]"', "a\\n]", '"a\\\\n\\]"'],
  ["OTHERS", "either-quote", "unquoted", `'a"b'`, 'a"b'],
  ["OTHERS", "time-secfrac", "number", ".25", 0.25],
  ["OTHERS", "code-challenge", "base64", "-_8", new Uint8Array([0xfb, 0xff])],
])("%s %s as %s: %j", async (grammar, rule, conversion, text, value, written = text) => {
  const { parse, format } = await parserFor(grammar, rule, conversion);
  expect(parse(text)).toStrictEqual(value);
  expect(format(value)).toBe(written);
});

describe("parse(format(value)) is the value", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."\"\\,;= \t%()<>:@'/+aZ0\r\n\0é€😀", "\r\n", "\r\n ", "%41", "\ud800"),
    fc.string({ minLength: 1, maxLength: 1 }),
  );
  const text = fc.string({ unit, maxLength: 8 });
  const words = fc.stringMatching(/^[a-z][a-z0-9.+-]{0,8}$/);
  const integer = fc.oneof(fc.integer({ min: -200, max: 1200 }), fc.maxSafeInteger());
  const thousandths = integer.map((value) => value / 1000);
  const matches = (pattern) => (value) => pattern.test(value);
  const isWhole = (value) => !/\p{Cs}/u.test(value);
  const always = () => true;

  test.each([
    // The last says which values the rule can hold. Any other must be refused.
    ["HTTP", "quoted-string", "unquoted", text, matches(/^[\t -~\x80-\xff]*$/)],
    ["HTTP", "parameter-value", "unquoted", text, matches(/^[\t -~\x80-\xff]*$/)],
    ["MAIL", "quoted-string", "unquoted", text, matches(/^[\t -~]*$/)],
    ["MAIL", "word", "unquoted", text, matches(/^[\t -~]*$/)],
    ["CSV", "field", "unquoted", text, matches(/^[\r\n -~]*$/)],
    ["STRUCTURED", "sf-string", "unquoted", text, matches(/^[ -~]*$/)],
    ["PERCENT", "value-chars", "percent-decoded", text, isWhole],
    ["PERCENT", "segment", "percent-decoded", text, isWhole],
    ["STRUCTURED", "sf-displaystring", "percent-decoded", text, isWhole],
    ["HTTP", "parameter-value", ["unquoted", "percent-decoded"], text, isWhole],
    ["STRUCTURED", "sf-binary", "base64", fc.uint8Array(), always],
    ["HTTP", "token68", "base64", fc.uint8Array(), (value) => value.length > 0],
    ["OTHERS", "code-challenge", "base64", fc.uint8Array(), always],
    ["HTTP", "Content-Length", "integer", integer, (value) => value >= 0],
    ["HTTP", "chunk-size", "integer", integer, (value) => value >= 0],
    ["OTHERS", "date-month", "integer", integer, (value) => value >= 0 && value < 100],
    ["STRUCTURED", "sf-integer", "integer", integer, (value) => Math.abs(value) < 1e15],
    ["HTTP", "qvalue", "number", thousandths, (value) => value >= 0 && value <= 1],
    ["STRUCTURED", "sf-decimal", "number", thousandths, (value) => Math.abs(value) < 1e12],
    ["OTHERS", "number", "number", fc.oneof(fc.double(), thousandths), Number.isFinite],
    ["HTTP", "token", "lowercase", words, always],
    ["PERCENT", "scheme", "lowercase", words, always],
    ["MAIL", "atom", "lowercase", words, (value) => !value.includes(".")],
  ])("%s %s as %s", async (grammar, rule, conversion, values, canHold) => {
    const module = await moduleOf(GRAMMARS[grammar], {
      rules: [rule],
      names: { [rule]: "It" },
      values: { [rule]: conversion },
      with: ["format"],
    });
    const property = fc.property(values, (value) => {
      if (canHold(value)) expect(module.parseIt(module.formatIt(value))).toStrictEqual(value);
      else expect(thrown(() => module.formatIt(value))).toBeInstanceOf(module.FormatError);
    });
    fc.assert(property, { seed: SEED, numRuns: runs(200) });
  });

  const parameters = {
    "parameter-value": "unquoted",
    parameters: { map: { key: "parameter-name", value: "parameter-value" } },
  };
  const printable = fc.string({ unit: fc.constantFrom(...'"\\,;= a') });
  const keys = fc.oneof(words, fc.constant("__proto__"));
  const mapsOf = (key, value) => fc.array(fc.tuple(key, value)).map((entries) => new Map(entries));

  test.each([
    ["HTTP", "parameters", parameters, mapsOf(keys, printable)],
    [
      "HTTP",
      "auth-param",
      { "auth-param": { map: { key: "token", value: ["token", "quoted-string"] } }, "quoted-string": "unquoted" },
      fc.tuple(keys, printable).map((entry) => new Map([entry])),
    ],
    [
      "STRUCTURED",
      "parameters",
      { "sf-integer": "integer", parameters: { map: { key: "key", value: "sf-integer", repeats: "all" } } },
      mapsOf(fc.constantFrom("a", "b", "c"), fc.array(fc.option(fc.integer(), { nil: undefined }), { minLength: 1 })),
    ],
  ])("%s %s as a map", async (grammar, rule, values, maps) => {
    const { parse, format } = await parserOf(GRAMMARS[grammar], rule, values);
    fc.assert(
      fc.property(maps, (map) => void expect([...parse(format(map))]).toEqual([...map])),
      { seed: SEED, numRuns: runs(100) },
    );
  });

  test("among fields that could run together", async () => {
    const csv = await parserOf(CSV, "file", { field: "unquoted" });
    const phrase = await parserOf(MAIL, "phrase", { word: "unquoted" });
    const property = fc.property(fc.array(fc.array(printable, { minLength: 1 }), { minLength: 1 }), (rows) => {
      const record = rows.map((field) => ({ field }));
      expect(csv.parse(csv.format({ record })).record).toMatchObject(record);
      expect(phrase.parse(phrase.format({ word: rows[0] })).word).toEqual(rows[0]);
    });
    fc.assert(property, { seed: SEED, numRuns: runs(50) });

    const query = await parserOf(`pair = key "=" segment\nkey = segment\n${PERCENT}`, "pair", {
      segment: "percent-decoded",
    });
    expect(query.parse(query.format({ key: "a=b", segment: "c=d" }))).toMatchObject({ key: "a=b", segment: "c=d" });
  });
});

test("a number is read as Number reads it", async () => {
  const { parse } = await parserFor("OTHERS", "number", "number");
  const texts = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,17})?(e-?\d)?$/);
  fc.assert(
    fc.property(texts, (text) => Object.is(parse(text), Number(text))),
    { seed: SEED, numRuns: runs(2000) },
  );
});

test.each([
  ["HTTP", "Content-Length", "integer", "9007199254740992", "not a safe integer"],
  ["HTTP", "chunk-size", "integer", "20000000000000", "not a safe integer"],
  ["HTTP", "parameter-value", ["unquoted", "integer"], '""', "not a safe integer"],
  ["HTTP", "parameter-value", ["unquoted", "clamped"], "1e999", "not an integer"],
  ["HTTP", "parameter-value", ["unquoted", "number"], "0x10", "not a finite number"],
  ["OTHERS", "number", "number", "1e999", "not a finite number"],
  ["PERCENT", "segment", "percent-decoded", "%C3%28", "not percent-encoded UTF-8"],
  ["STRUCTURED", "sf-binary", "base64", ":aGVsb:", "not base64"],
  ["STRUCTURED", "sf-binary", "base64", ":aGk==:", "not base64"],
  ["HTTP", "token68", "base64", "a.b~", "not base64"],
])("%s %s as %s refuses %s", async (grammar, rule, conversion, text, problem) => {
  const parser = await parserOf(
    `s = "=" ${rule}\n${GRAMMARS[grammar]}`,
    "s",
    { [rule]: conversion },
    { with: ["prefix"] },
  );
  const input = `=${text}`;
  expect(thrown(() => parser.parse(input))).toMatchObject({
    name: "ParseError",
    part: rule,
    offset: 1,
    message: `Invalid s: ${problem} at offset 1, in ${rule}`,
  });
  expect([parser.tryParse(input), parser.parsePrefix(input), parser.is(input)]).toEqual([undefined, undefined, true]);
});

const map = (key, value) => ({ map: { key, value } });

test.each([
  ["HTTP", "token", "integer", "it can match text that is no integer"],
  ["HTTP", "qvalue", "integer", "it can match text that is no integer"],
  ["HTTP", "chunk-size", "clamped", "it can match text that is no integer"],
  ["HTTP", "token", { list: "qvalue" }, "it has no item"],
  ["HTTP", "token", "number", "it can match text that is no number"],
  ["PERCENT", "port", "integer", "it can be empty"],
  ["HTTP", "status-code", "lowercase", "it holds no letters"],
  ["HTTP", "token", "unquoted", "none of its alternatives is text between two quotes"],
  ["HTTP", "parameter", "unquoted", "none of its alternatives is text between two quotes"],
  ["OTHERS", "string", "unquoted", "it has escapes other than"],
  ["PERCENT", "scheme", "percent-decoded", 'it cannot hold "%"'],
  ["PERCENT", "scheme", "base64", "its characters are not those of base64"],
  ["STRUCTURED", "sf-binary", "unquoted", "none of its alternatives is text between two quotes"],
  ["HTTP", "token", "base64", "its characters are not those of base64"],
  ["HTTP", "status-code", ["integer", "lowercase"], '"integer" gives it no text'],
  ["HTTP", "parameter-value", ["percent-decoded", "unquoted"], "it reads its quotes off the rule"],
  ["HTTP", "parameters", map("parameter-name", "qvalue"), "it has no value"],
  ["HTTP", "parameters", map("parameter-value", "parameter-name"), "a value can come with no key before it"],
  ["HTTP", "parameters", map("name", "parameter-value"), 'has no rule "name"'],
  ["HTTP", "parameters", { map: { key: "parameter-name" } }, "is no map"],
  ["HTTP", "token", "lower-case", 'has no conversion "lower-case"'],
])("%s %s does not fit %j", async (grammar, rule, conversion, reason) => {
  await expect(parserFor(grammar, rule, conversion)).rejects.toMatchObject({
    name: "DiagnosticError",
    message: expect.stringContaining(reason),
  });
});

test.each([
  [
    "bare text that can begin with a quote",
    "s = *VCHAR / DQUOTE *ALPHA DQUOTE",
    { s: "unquoted" },
    {},
    "could be taken for one",
  ],
  [
    "a rule that only spells part of a string",
    's = [ "-" ] n\nn = 1*DIGIT',
    { n: "integer" },
    {},
    'no result has a field for "n"',
  ],
  ["a rule with components", "s = n\nn = 1*DIGIT", { s: "integer" }, { components: { s: { n: "n" } } }, "is in both"],
  [
    "keys of any octets",
    's = *( k "=" v )\nk = 1*%x80-FF\nv = DIGIT',
    { s: map("k", "v") },
    { octets: true },
    "beyond ASCII",
  ],
  [
    "a literal beside a quoted string",
    's = "{" 1*DIGIT "}" CRLF *CHAR / DQUOTE *ALPHA DQUOTE',
    { s: "unquoted" },
    {},
    "no bare word",
  ],
  ["positions in unfolded text", 's = "a"', {}, { unfold: true, positions: true }, "do not go together"],
])("generate refuses %s", async (_, abnf, values, settings, reason) => {
  await expect(parserOf(abnf, "s", values, settings)).rejects.toThrow(reason);
});
