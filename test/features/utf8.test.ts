import { describe, expect, test } from "vitest";
import { ENGINES, parsersOn } from "../support/engines.js";
import { thrown } from "../support/generated.js";

const UTF8 = `char = %xC2-DF tail / %xE0 %xA0-BF tail / %xE1-EC 2tail / %xED %x80-9F tail / %xEE-EF 2tail
  / %xF0 %x90-BF 2tail / %xF1-F3 3tail / %xF4 %x80-8F 2tail
tail = %x80-BF`;

const PAIR = `pair = key "=" initial value\nkey = 1*( ALPHA / char )\ninitial = char\nvalue = *( ALPHA / char )\n${UTF8}`;

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText } = parsersOn(engine);

  test("a grammar that spells UTF-8 gives strings, with string indexes as offsets", async () => {
    const { parse, parsePrefix } = await fromText(PAIR, { positions: true, with: ["prefix"] });
    const { key, initial, value } = parse("é😀a=会b😀");
    expect([key, initial, value]).toEqual([
      { text: "é😀a", start: 0, end: 4 },
      { text: "会", start: 5, end: 6 },
      { text: "b😀", start: 6, end: 9 },
    ]);
    expect(parsePrefix("!é=😀é\ud800", 1).end).toBe(6);
  });

  test("an error is at a character and expects characters", async () => {
    const { parse } = await fromText(PAIR);
    expect(thrown(() => parse("é😀=a"))).toMatchObject({ offset: 4, expected: ["U+0080-U+10FFFF"] });
    expect(thrown(() => parse("é=会\ud800"))).toMatchObject({ offset: 3 });
  });

  test("the encoding setting overrides what the grammar suggests, and octets stay octets", async () => {
    expect(["é=é", "Ã©=Ã©"].map((await fromText(PAIR, { encoding: "code-points" })).is)).toEqual([false, true]);
    expect((await fromText(PAIR, { octets: true })).parse("a=é").initial).toEqual(Uint8Array.of(0xc3, 0xa9));
    expect((await fromText("s = 1*%x80-FF", { encoding: "utf-8" })).is("会")).toBe(true);
  });

  test("a grammar that only reaches %xFF keeps code points, and its error suggests the setting", async () => {
    const { parse } = await fromText("s = 1*( VCHAR / %x80-FF )");
    expect(thrown(() => parse("a\u010a")).message).toContain('encoding "utf-8"');
    expect(thrown(() => parse("a\n")).message).not.toContain("encoding");
  });
});
