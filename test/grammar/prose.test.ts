import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extractAbnf } from "../../generator/documents/extract.js";
import { findRule, rootRules } from "../../generator/grammar/select.js";
import { drawRule } from "../../generator/tools/page/diagram.js";
import { moduleOf } from "../support/generated.js";
import { referenceMatches } from "../support/reference.js";
import { bodyOf, codes, load, told } from "./support.js";

const accepted = (grammar, rule, inputs) => inputs.filter((input) => referenceMatches(grammar, rule, input));

describe("except", () => {
  test.each([
    ['any CHAR except CTLs or ";"', "[ -:<-~]"],
    ["any VCHAR except stop and DQUOTE", "[!#-+--:<-~]"],
    ["Any (US-ASCII) CHAR excluding CTL's, SPACE, and stops", "[!-+--:<-~]"],
    ['DIGIT, excluding "0"', "[1-9]"],
    ['Any DIGIT excepting "0" & "1".', "[2-9]"],
    ["%d48-%d57 but not %x35", "[0-46-9]"],
    ['any DIGIT or stop other than ","', "[0-9;]"],
    ['any stop except one of ";", "and" or """', ","],
    ['any element of stop except ",", but including "!"', "[!;]"],
    ["any ASCII character except NUL (ASCII 0), CTLs, or VCHAR", " "],
  ])("<%s> is one literal", async (prose, set) => {
    const grammar = await load(`a = <${prose}>\nstop = "," / ";"`);
    expect(codes(grammar, "a")).toEqual([]);
    expect(bodyOf(grammar, "a")).toBe(`('${set}')`);
    expect(findRule(grammar, "a").body).toMatchObject({ isText: true });
  });

  test.each([
    "any character except CR",
    "any CHAR except those in the table",
    "any CHAR except CR, unless quoted",
    'any CHAR except VCHAR (other than "@")',
    '"{" and any CHAR except "."',
    "any CHAR except CR except LF",
    "any CHAR except %x9-1",
    "any CHAR except 2 digits",
    "any CHAR except",
  ])("<%s> stays an error", async (prose) => {
    expect(codes(await load(`a = <${prose}>`), "a")).toEqual(["prose"]);
  });

  test("a difference of words gives plain text", async () => {
    const { parsePair, isPair } = await moduleOf(
      'pair = name "=" word\nname = <any word except "begin" or "end">\nword = first *ALPHA\nfirst = ALPHA',
    );
    expect(parsePair("ending=x").name).toBe("ending");
    expect(["beg=x", "END=x", "begin=x", "=x"].map((input) => isPair(input))).toEqual([true, false, false, false]);
  });

  test("it matches what the first rule does and the second does not", async () => {
    const { expr } = fc.letrec((tie) => ({
      expr: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('"a"', '"b"', '"ab"', '""', "%x61-63"),
        fc.tuple(tie("expr"), fc.constantFrom(" ", " / "), tie("expr")).map((parts) => `(${parts.join("")})`),
        fc.tuple(fc.constantFrom("*", "1*", "*1", "2*3"), tie("expr")).map(([count, item]) => `${count}(${item})`),
      ),
    }));
    const inputs = [""];
    for (const input of inputs) if (input.length < 4) inputs.push(...[..."abc"].map((char) => input + char));
    const property = fc.asyncProperty(expr, expr, async (x, y) => {
      const grammar = await load(`a = <any x except y>\nx = ${x}\ny = ${y}`);
      fc.pre(!codes(grammar, "a").includes("limit"));
      const excluded = accepted(grammar, "y", inputs);
      expect(accepted(grammar, "a", inputs)).toEqual(
        accepted(grammar, "x", inputs).filter((s) => !excluded.includes(s)),
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 150, maxSkipsPerRun: 0.05 });
  });

  test("two hundred words can be excluded", async () => {
    const words = Array.from({ length: 200 }, (_, i) => (7919 * (i + 1) ** 3).toString(36));
    const grammar = await load(`a = <any x except y>\nx = 1*(ALPHA / DIGIT)\ny = "${words.join('" / "')}"`);
    expect(accepted(grammar, "a", [...words, "other"])).toEqual(["other"]);
  });

  test("a patch narrows the rule as it was, with its extensions and earlier patches", async () => {
    const grammar = await load('line = name\nname =/ "-"', {
      imports: { base: 'name = 1*ALPHA\nname =/ "+"' },
      patches: { one: 'name = <any name except "end" or "-">', two: 'name = <any name except "begin">' },
    });
    expect(codes(grammar, "line")).toEqual([]);
    expect(accepted(grammar, "line", ["a", "+", "-", "end", "ends", "BEGIN"])).toEqual(["a", "+", "ends"]);
  });

  test("the rules that it names count as used, and their errors count", async () => {
    const grammar = await load("a = <any CHAR except b>\nb = <any c except DIGIT>\nc = missing");
    expect(rootRules(grammar).map(({ name }) => name)).toEqual(["a"]);
    expect(told(grammar, "a")).toMatchObject([{ message: 'rule "missing" is not defined' }]);
  });

  test.each(['a = <any a except "x">', 'a = <any b except "x">\nb = "(" [b] ")"', 'a = b\nb = <any a except "x">'])(
    "recursion is refused: %j",
    async (text) => expect(codes(await load(text), "a")).toEqual(["recursive-except"]),
  );

  test.each([
    ["a long count", "x = 1*ALPHA\ny = 1000000ALPHA"],
    ["many states", 'x = 1*ALPHA\ny = *ALPHA "a" 30ALPHA'],
    [
      "doubling",
      `y = "a"\nx = r0\n${Array.from({ length: 60 }, (_, i) => `r${i} = r${i + 1} r${i + 1}\n`).join("")}r60 = "a"`,
    ],
    [
      "a long chain",
      `y = "a"\nx = r0\n${Array.from({ length: 400 }, (_, i) => `r${i} = <any r${i + 1} except y>\n`).join("")}r400 = BIT`,
    ],
  ])("what is too large is refused: %s", async (_, rules) => {
    expect(codes(await load(`a = <any x except y>\n${rules}`), "a")).toContain("limit");
  });

  test("extract and diagrams show the prose as written", async () => {
    const text = "a = 1*<any CHAR except CTLs or SP>\n";
    expect(drawRule(findRule(await load(text), "a"), []).rows.join()).toContain("any CHAR except CTLs or SP");
    expect((await extractAbnf({ grammar: { name: "main", text } })).abnf).toBe(text);
  });
});

describe("prose that cites or describes", () => {
  test.each([
    "ALPHA definition from RFC 5234",
    "A-Z / a-z as per [RFC5234]",
    "any one of the 52 alphabetic characters",
    "a letter, see RFC 5322",
  ])("ALPHA = <%s> is the core rule", async (prose) => {
    expect(bodyOf(await load(`a = ALPHA\nALPHA = <${prose}>`), "a")).toBe("core:ALPHA");
  });

  test.each([
    "word definition from RFC 9999",
    "as defined in RFC 9999 (STD 63)",
    "unquoted text as per [RFC9999]",
    "1*ALPHA, defined in [RFC9999], Section 3.3.2",
    "As the word element in RFC 9999",
  ])("word = <%s> is the cited rule", async (prose) => {
    const grammar = await load(`a = word\nword = <${prose}>`, { imports: { rfc9999: "word = 1*ALPHA" } });
    expect(bodyOf(grammar, "a")).toBe("rfc9999:word");
  });

  test.each([
    ["ALPHA", "any Unicode letter"],
    ["char", "what a key types"],
    ["word", "base64 of a word as per RFC 9999"],
    ["word", "a word without vowels, see RFC 9999"],
    ["tab", "ASCII HT, tab, 0x0B"],
  ])("%s = <%s> stays an error", async (name, prose) => {
    const grammar = await load(`${name} = <${prose}>`, { imports: { rfc9999: "word = 1*ALPHA" } });
    expect(codes(grammar, name)).toEqual(["prose"]);
  });

  test.each([
    ['"', '"'],
    ["US-ASCII HT, horizontal-tab (9)", "\t"],
    ["ASCII SP, space, 0x20", " "],
    ['any US-ASCII uppercase letter "A".."Z"', "[A-Z]"],
    ["the ASCII double quotation mark character '\"' decimal 34", '"'],
  ])("<%s> is those characters", async (prose, set) => {
    expect(bodyOf(await load(`a = <${prose}>`), "a")).toBe(`'${set}'`);
  });
});
