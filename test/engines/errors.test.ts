import { describe, expect, test } from "vitest";
import { moduleOf, thrown } from "../support/generated.js";

describe.each([undefined, "general"])("on engine %s", (engine) => {
  const pair = () =>
    moduleOf('pair = key [ "=" value ]\nkey = 1*%x61-7A\nvalue = 1*( DIGIT / %x80-10FFFF / ESC )\nESC = %x1B', {
      engine,
    });

  test("an error has the offset, what was expected, and a message to act on", async () => {
    const { parsePair, ParseError } = await pair();
    const error = thrown(() => parsePair("ab!c"));
    expect(error).toBeInstanceOf(ParseError);
    expect(error).toMatchObject({ rule: "pair", offset: 2, expected: ['"="', '"a"-"z"', "end of input"] });
    expect(error.message).toMatch(
      /^Invalid pair: unexpected "!" at offset 2(, in key)?; expected "=", "a"-"z", end of input$/,
    );
    expect(thrown(() => parsePair("a=")).message).toContain("unexpected end of input at offset 2");
  });

  test("a message quotes little of the input, and no control character", async () => {
    const { parsePair } = await pair();
    const { message, offset } = thrown(() => parsePair(`a=${"1".repeat(1e5)}😀\x1b\x9b\u202e\n`));
    expect(offset).toBe(100_007);
    expect(message.length).toBeLessThan(200);
    expect(message).not.toMatch(/\p{C}/u);
  });

  test.each([undefined, null, 5, ["a"], new String("a")])("%s is not a string", async (input) => {
    const { isPair, tryParsePair, parsePair } = await pair();
    expect([isPair(input), tryParsePair(input)]).toEqual([false, undefined]);
    expect(() => parsePair(input)).toThrow(TypeError);
  });

  test("octets come from a Uint8Array, or from a string as UTF-8", async () => {
    const { isS, parseS } = await moduleOf("s = lead rest\nlead = %xC3 / %xFF\nrest = *%x80-FFFF", {
      octets: true,
      engine,
    });
    expect(parseS("é")).toEqual({
      text: Uint8Array.of(0xc3, 0xa9),
      lead: Uint8Array.of(0xc3),
      rest: Uint8Array.of(0xa9),
    });
    expect([Uint8Array.of(0xff, 0x80), Uint8Array.of(0xe9), "\xff", "a", [0xff]].map((input) => isS(input))).toEqual([
      true,
      false,
      true,
      false,
      false,
    ]);
    expect(parseS(new Uint8Array(100_000).fill(0xff)).rest).toHaveLength(99_999);
    expect(thrown(() => parseS("éa"))).toMatchObject({ offset: 2, expected: ["U+0080-U+00FF", "end of input"] });
  });
});

test("an error names its part even where the result needs no marks", async () => {
  const abnf = 'date = year "-" month [ "-" day ]\nyear = 4DIGIT\nmonth = 2DIGIT\nday = 2DIGIT';
  const { parseDate } = await moduleOf(abnf, { rules: ["date"] });
  expect(thrown(() => parseDate("2027-1x"))).toMatchObject({ offset: 6, part: "month" });
});
