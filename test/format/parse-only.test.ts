import { expect, test } from "vitest";
import { moduleOf } from "../support/generated.js";

const LINES = `
message = *( field line-end ) last
last    = field ( CRLF / no-end )
field   = name ":" value
name    = 1*ALPHA
value   = *( %x00-09 / %x0B-0C / %x0E-7E / obs-text / "<" LF ">" )
line-end = CRLF / bare-lf
bare-lf = LF
no-end  = ""
obs-text = %x80-FF
`;

const settings = {
  rules: ["message"],
  with: ["format"],
  components: { message: { fields: { resultOf: "field" } }, field: { name: "name", value: "value" } },
  parseOnly: ["bare-lf", "no-end", "obs-text"],
};

const oneField = (value) => ({ fields: [{ name: "a", value }] });

test("format writes no rule that is only to be parsed, though it is shorter", async () => {
  const { parseMessage, formatMessage } = await moduleOf(LINES, settings);
  expect(formatMessage(parseMessage("a:1\nb:2"))).toBe("a:1\r\nb:2\r\n");
  expect(parseMessage("a:é")).toEqual(oneField("é"));
  expect(() => formatMessage(oneField("é"))).toThrow("fields[0].value");
});

test("an LF that is only to be parsed leaves the guard on line ends in place", async () => {
  const guarded = await moduleOf(LINES, settings);
  expect(() => guarded.formatMessage(oneField("<\n>"))).toThrow(guarded.FormatError);
  const open = await moduleOf(LINES, { ...settings, parseOnly: [] });
  expect(open.formatMessage(oneField("<\n>"))).toBe("a:<\n>");
});

test("nor does such a rule get in through the string for a rule with fields, or a result's own text", async () => {
  const grammar = 'list = pair *( "," pair )\npair = key ( "=" / spaced ) key\nspaced = SP "=" SP\nkey = 1*ALPHA';
  const components = { pair: { key: "key" } };
  for (const more of [{}, { components }]) {
    const module = await moduleOf(grammar, { rules: ["list"], with: ["format"], parseOnly: ["spaced"], ...more });
    expect(module.formatList({ pair: ["a=b"] })).toBe("a=b");
    expect(() => module.formatList({ pair: ["a = b"] })).toThrow(module.FormatError);
  }
});

test("a start rule that could never be written is an error", async () => {
  await expect(moduleOf(LINES, { ...settings, parseOnly: ["name"] })).rejects.toThrow('can write no "message"');
});
