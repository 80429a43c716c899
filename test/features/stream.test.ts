import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ENGINES, parsersOn, runs, SEED, spans, wholeTree } from "../support/engines.js";
import { grammarOf, moduleOf, thrown } from "../support/generated.js";
import { grammarCases } from "../support/random-grammar.js";
import { referenceMatches, referenceOffset, referenceParse } from "../support/reference.js";
import { drain } from "../support/streams.js";

const LINE = 'line = key ":" value CRLF\nkey = 1*ALPHA\nvalue = *%x20-10FFFF';
const BOTH = { with: ["prefix", "stream"] };

const bytes = (text: string) => new TextEncoder().encode(text);

const cutAt = (whole, cuts: number[]) => {
  const places = [0, ...cuts.map((cut) => cut % (whole.length + 1)).sort((a, b) => a - b), whole.length];
  return places.slice(1).map((place, index) => whole.slice(places[index], place));
};

/** By the definition: the longest prefix, cut between characters, that matches. */
function longestPrefix(grammar, text: string) {
  const characters = [...text];
  const prefixes = [...characters.keys(), characters.length].map((length) => characters.slice(0, length).join(""));
  return prefixes.findLast((prefix) => referenceMatches(grammar, 0, prefix));
}

function referenceStream(grammar, text: string) {
  const found = [];
  for (let at = 0; at < text.length; ) {
    const match = longestPrefix(grammar, text.slice(at));
    if (!match) return [...found, at + referenceOffset(grammar, 0, text.slice(at))];
    found.push(spans(referenceParse(grammar, 0, match)));
    at += match.length;
  }
  return found;
}

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText, forGrammar, used } = parsersOn(engine);

  test("the longest prefix is the longest, and any cutting gives the reference's values and offsets", {
    timeout: 0,
  }, async () => {
    const cases = fc.oneof(grammarCases("none", 6), grammarCases("brackets", 6), grammarCases("any", 6));
    const property = fc.asyncProperty(cases, fc.array(fc.nat(60), { maxLength: 8 }), async ({ abnf, inputs }, cuts) => {
      const grammar = await grammarOf(abnf);
      const canStream = !referenceMatches(grammar, 0, "");
      const parser = forGrammar(grammar, { ...wholeTree(grammar), with: canStream ? BOTH.with : ["prefix"] });
      for (const [index, input] of inputs.entries()) {
        const text = input + (inputs[index + 1] ?? "");
        const longest = longestPrefix(grammar, text);
        const prefix = parser.parsePrefix(`..${text}`, 2);
        expect([text, prefix?.end]).toEqual([text, longest === undefined ? undefined : longest.length + 2]);
        if (prefix) expect(spans(parser.parsePrefix(text).value)).toEqual(spans(referenceParse(grammar, 0, longest)));
        if (!canStream) continue;
        const forms = text.isWellFormed() ? [text, bytes(text)] : [text];
        const expected = referenceStream(grammar, text);
        for (const chunks of forms.flatMap((whole) => [[whole], cutAt(whole, cuts)])) {
          const found = drain(parser.createReader(), chunks);
          expect([text, found.map((one) => (typeof one === "number" ? one : spans(one)))]).toEqual([text, expected]);
        }
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: runs(50), endOnFailure: true });
    expect([...used]).toEqual(expect.arrayContaining(engine.engine ? ["general"] : ["dfa", "pushdown"]));
  });

  test("the parse of a match does not depend on what follows it", async () => {
    const { parse, parsePrefix } = await fromText('s = name / "to"\nname = 1*2ALPHA', BOTH);
    expect(parse("to").kind).toBe("to");
    for (const text of ["to", "to.", "top"]) expect(parsePrefix(text)).toEqual({ value: parse("to"), end: 2 });
  });

  test("a long match, with keywords and counts all along it, is parsed as it is alone", async () => {
    const abnf = 's = 1*( item SP ) "."\nitem = name / "stop" / n ":" <n times OCTET>\nname = 1*ALPHA\nn = 1*DIGIT';
    const { parse, createReader } = await fromText(abnf, BOTH);
    const texts = [0, 1, 2, 3, 4].map((shift) => `${"x".repeat(shift + 1)} ${"stop stops 3:a . ".repeat(30)}.`);
    for (const cuts of [[], [700, 701, 1500]]) {
      expect(drain(createReader(), cutAt(texts.join(""), cuts))).toEqual(texts.map((text) => parse(text)));
    }
  });

  test("readFrom takes only the chunks that a match needs", async () => {
    const reader = (await fromText(LINE, BOTH)).createReader();
    const chunks = Readable.from(["a:", "1\r\nb", ":2\r\n"])[Symbol.asyncIterator]();
    expect([(await reader.readFrom(chunks)).value, reader.rest()]).toEqual(["1", "b"]);
    reader.push("c");
    expect([(await reader.readFrom(chunks)).key, await reader.readFrom(chunks)]).toEqual(["c", undefined]);
  });

  test("a match is given as soon as nothing could lengthen it, and no sooner", async () => {
    const reader = (await fromText('word = 1*ALPHA [ "!" ]', BOTH)).createReader();
    const after = (chunk) => {
      reader.push(chunk);
      return reader.read();
    };
    expect(["ab", "c", "!", "d"].map(after)).toEqual([undefined, undefined, "abc!", undefined]);
    reader.end();
    expect([reader.read(), reader.read()]).toEqual(["d", undefined]);
  });

  test("bytes may be cut inside a character, and the rest is handed over untouched", async () => {
    const reader = (await fromText(LINE, BOTH)).createReader();
    const body = [0xff, 0x00, 0xe2, 0x82];
    const values = [...bytes("a:é😀\ufffd\r\n")].map((byte) => {
      reader.push(Uint8Array.of(byte));
      return reader.read()?.value;
    });
    expect(values.filter(Boolean)).toEqual(["é😀\ufffd"]);
    reader.push(Uint8Array.of(...bytes("b:c\r\n\ufeffé"), ...body));
    expect(reader.read().key).toBe("b");
    expect(reader.rest()).toEqual(Uint8Array.of(...bytes("\ufeffé"), ...body));
    reader.push("c:d\r\n");
    expect(reader.read().key).toBe("c");
  });

  test("errors count from the start of the stream, and leave the input to be had", async () => {
    const { createReader } = await fromText(LINE, BOTH);
    const reader = createReader();
    reader.push("a:b\r\nsecret!");
    reader.read();
    expect(thrown(() => reader.read())).toMatchObject({ name: "ParseError", offset: 11 });
    expect(thrown(() => reader.read()).message).not.toContain("secret");
    expect(reader.rest()).toBe("secret!");
    expect(drain(createReader(), ["a:b\r\nc:"]).at(-1)).toBe(7);
    expect(drain(createReader(), [Uint8Array.of(0x61, 0x3a, 0xe9, 0x0d, 0x0a)])).toEqual([2]);
    expect(drain(createReader(), [Uint8Array.of(0x61, 0x3a, 0xc3)])).toEqual([2]);
  });

  test("maxLength bounds one match and not the stream, even where a count promises more", async () => {
    const { createReader } = await fromText(LINE, BOTH);
    expect(drain(createReader({ maxLength: 5 }), ["a:b\r\n".repeat(50)])).toHaveLength(50);
    expect(drain(createReader({ maxLength: 5 }), ["a:b\r\na:", "bc\r\n"]).at(-1)).toBe(10);
    const counted = await fromText('s = n ":" <n times OCTET>\nn = 1*DIGIT', BOTH);
    expect(drain(counted.createReader({ maxLength: 100 }), ["99999999999:", "x".repeat(200)])).toEqual([100]);
    expect(drain(counted.createReader(), [..."3:abc0:1:x"]).map(({ text }) => text)).toEqual(["3:abc", "0:", "1:x"]);
  });

  test("readers run side by side, over octets too", async () => {
    const { createReader, parsePrefix } = await fromText('s = "(" *( s / %xFF ) ")"', { ...BOTH, octets: true });
    const readers = [createReader(), createReader()];
    for (const chunk of [[0x28], [0x28, 0xff], [0x29]])
      for (const reader of readers) reader.push(Uint8Array.from(chunk));
    expect(readers.map((reader) => reader.read())).toEqual([undefined, undefined]);
    readers[1].push(")");
    expect(readers.map((reader) => reader.read()?.text)).toEqual([
      undefined,
      Uint8Array.of(0x28, 0x28, 0xff, 0x29, 0x29),
    ]);
    const long = `..(${"()".repeat(200)})(`;
    expect(parsePrefix(bytes(long), 2)).toMatchObject({ end: 404, value: { text: bytes(long.slice(2, -1)) } });
  });
});

test("a generated module streams any async iterable", async () => {
  const { streamLine, parseLinePrefix, budget } = await moduleOf(LINE, BOTH);
  async function* chunks() {
    yield* ["a:", bytes("1\r\nb:2\r"), "\n"];
  }
  const keys = [];
  for await (const { key } of streamLine(chunks())) keys.push(key);
  expect(keys).toEqual(["a", "b"]);
  await expect(streamLine(["a:"]).next()).rejects.toMatchObject({ name: "ParseError", offset: 2 });
  expect(parseLinePrefix("a:1\r\nb")).toEqual({ value: { text: "a:1\r\n", key: "a", value: "1" }, end: 5 });
  expect(budget).toHaveProperty("steps");
  expect(() => parseLinePrefix("a", 2)).toThrow(RangeError);
});

test("a rule that matches the empty string cannot stream", async () => {
  await expect(moduleOf("s = *ALPHA", { with: ["stream"] })).rejects.toThrow("matches the empty string");
});

test.each([
  ["%xFEFF", false],
  ["%xEF.BB.BF", true],
])("a stream of only a byte-order mark that the rule allows as %s is empty", async (mark, octets) => {
  const { createSReader } = await moduleOf(`s = [ ${mark} ] "a"`, { with: ["stream"], octets });
  const read = (text: string) => {
    const reader = createSReader();
    for (const byte of bytes(text)) reader.push(Uint8Array.of(byte));
    reader.end();
    return [reader.read(), reader.read()];
  };
  expect(read("\uFEFF")).toEqual([undefined, undefined]);
  for (const text of ["a\uFEFF", "\uFEFFb", "\uFEFF\uFEFF"]) expect(() => read(text), text).toThrow("Invalid s");
});
