// Which parse comes first. The right values are written out here, and `properties.test.ts` tries random grammars.

import { describe, expect, test } from "vitest";
import { ENGINES, parsersOn } from "../support/engines.js";

const WORD = 'word = 1*( ALPHA / DIGIT / "-" )';

describe.each(ENGINES)("on $name", (engine) => {
  const { fromText } = parsersOn(engine);

  /** For each input, the texts that the parse gives to some rules. */
  async function readings(abnf, rules, inputs) {
    const [start] = abnf.split(" ");
    const fields = Object.fromEntries(rules.map((rule) => [rule, rule]));
    const { parse } = await fromText(abnf, { components: { [start]: fields } });
    return inputs.map((input) => rules.map((rule) => parse(input)[rule]));
  }

  test("a keyword wins as the second word, after one that both readings spell", async () => {
    const abnf = `line = other / start\nother = "BEGIN:" word\nstart = "BEGIN:EVENT"\n${WORD}`;
    expect(await readings(abnf, ["other", "start"], ["begin:event", "BEGIN:EVENTS", "BEGIN:EVENT-2"])).toEqual([
      [undefined, "begin:event"],
      ["BEGIN:EVENTS", undefined],
      ["BEGIN:EVENT-2", undefined],
    ]);
  });

  test("a keyword wins over an alternative that spells it too, but there can take it only as text", async () => {
    const abnf = `s = ( inner / all ) [ ";" / "!" ]\ninner = word / loud\nloud = "all" "!"\nall = "all"\n${WORD}`;
    expect(await readings(abnf, ["word", "loud", "all"], ["all", "all;", "all!", "ally"])).toEqual([
      [undefined, undefined, "all"],
      [undefined, undefined, "all"],
      [undefined, "all!", undefined],
      ["ally", undefined, undefined],
    ]);
  });

  test("a run of text is not cut short to find a keyword", async () => {
    const abnf = 'size = name [ unit ]\nname = 1*ALPHA\nunit = "px"';
    expect(await readings(abnf, ["name", "unit"], ["widepx", "px"])).toEqual([
      ["widepx", undefined],
      ["px", undefined],
    ]);
  });

  test("a keyword that leads nowhere leaves the word to the catch-all", async () => {
    const abnf = `field = any / date\nany = word ":" *VCHAR\ndate = "Date:" 4DIGIT\n${WORD}`;
    expect(await readings(abnf, ["any", "date"], ["Date:2020", "Date:2020!", "Dated:2020"])).toEqual([
      [undefined, "Date:2020"],
      ["Date:2020!", undefined],
      ["Dated:2020", undefined],
    ]);
  });

  test("of two alternatives that both spell the word, or both take it as text, the earlier wins", async () => {
    const abnf = 'name = first / second\nfirst = "on" / 1*DIGIT\nsecond = "on" / 1*HEXDIG';
    expect(await readings(abnf, ["first", "second"], ["on", "12", "1f"])).toEqual([
      ["on", undefined],
      ["12", undefined],
      [undefined, "1f"],
    ]);
  });

  test("however many keywords there are, each wins", async () => {
    const keywords = Array.from({ length: 200 }, (_, index) => `k${index}x`);
    const abnf = `s = *( any / known )\nany = word ";"\nknown = ${keywords.map((word) => `"${word};"`).join(" / ")}\n${WORD}`;
    const input = keywords.map((word) => `${word};`).join("");
    expect(await readings(abnf, ["any", "known"], [`${input}k1;`])).toEqual([[["k1;"], input.match(/.+?;/g)]]);
  });

  test("a rule's marks are text only where a class stands beside it", async () => {
    const abnf = 's = any / listed\nany = 1*( ALPHA / mark )\nlisted = 1*ALPHA mark 1*ALPHA\nmark = "," / ";" / "--"';
    expect(await readings(abnf, ["any", "listed"], ["a;b", "a--b"])).toEqual([
      [undefined, "a;b"],
      ["a--b", undefined],
    ]);
  });

  test("what an except leaves is text", async () => {
    const abnf = 's = other / pair\nother = <any sign except "+">\npair = "-"\nsign = "+" / "-" / "="';
    expect(await readings(abnf, ["other", "pair"], ["-", "="])).toEqual([
      [undefined, "-"],
      ["=", undefined],
    ]);
  });

  test("turns that hold a word by recursion cut it too, and turns of a bounded length do not", async () => {
    const abnf = (word) => `s = 1*( short / long )\nshort = ALPHA\nlong = ${word}`;
    expect(await readings(abnf("ALPHA [ long ]"), ["short", "long"], ["abc"])).toEqual([[[], ["abc"]]]);
    expect(await readings(abnf("1*8ALPHA"), ["short", "long"], ["abc"])).toEqual([[["a", "b", "c"], []]]);
  });

  test("an empty last item is dropped in the middle of the input too, but any token counts for more", async () => {
    const block = 's = "{" row *( ";" row ) [ ";" ] "}"\nrow = *ALPHA';
    expect(await readings(block, ["row"], ["{a;b;}"])).toEqual([[["a", "b"]]]);
    const ended = 's = row *( ";" row ) ( ";." word / ".end" )\nrow = *ALPHA\nword = 1*ALPHA';
    expect(await readings(ended, ["row"], ["a;.end", "a;.other"])).toEqual([[["a", ""]], [["a"]]]);
  });

  test("an item that is not empty is read as any other, even if it could go on", async () => {
    const abnf = 'list = item *( "," item )\nitem = long / short\nlong = short *ALPHA\nshort = "()"';
    expect(await readings(abnf, ["long"], ["(),()"])).toEqual([[["()", "()"]]]);
  });

  test("an option that is an alternative counts the same where its absence is a kind of result", async () => {
    const rows = await fromText('s = row *( ";" row ) [ ";" ]\nrow = [ a ] / n\na = 1*ALPHA\nn = 1*DIGIT');
    expect(rows.parse("x;1;").row.map(({ text }) => text)).toEqual(["x", "1"]);
    const marks = await fromText(
      's = one "." / mark "."\none = [ a ] / n / ";"\nmark = ";"\na = ALPHA / "(" n ")"\nn = 2DIGIT',
    );
    expect(marks.parse(";.").kind).toBe("one");
  });

  test("a list drops only an empty last item, and only where something else takes its separator", async () => {
    const rows = (end) => `table = row *( LF row ) ${end}\nrow = *ALPHA`;
    expect(await readings(rows("[ LF ]"), ["row"], ["a\nb\n", "a\n\nb", "a\n\n", ""])).toEqual([
      [["a", "b"]],
      [["a", "", "b"]],
      [["a", ""]],
      [[""]],
    ]);
    expect(await readings(rows(""), ["row"], ["a\nb\n"])).toEqual([[["a", "b", ""]]]);
  });
});
