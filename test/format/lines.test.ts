// Line ends that a grammar happens to allow in a field.

import { describe, expect, test } from "vitest";
import { compileParser, FormatError, loadGrammar } from "../../generator/index.js";
import { corpusSource, hasCorpus } from "../support/corpus.js";
import { grammarOf, thrown } from "../support/generated.js";

const STRAY = "has a CR, LF or NUL that could end its line";

const parserOf = async (abnf, settings?) =>
  compileParser(await grammarOf(`${abnf}\nname = 1*ALPHA\nn = 1*DIGIT\n`), "s", { with: ["format"], ...settings });

function expectRefused(format, fields, field) {
  const error = thrown(() => format(fields));
  expect(error).toBeInstanceOf(FormatError);
  expect([error.field, error.message]).toEqual([field, expect.stringContaining(STRAY)]);
}

describe("where lines end in CRLF", () => {
  test.each([
    ["a class that holds them", 's = name ":" v CRLF\nv = *OCTET'],
    ["line ends spelled as values", 's = name ":" v %x0D.0A\nv = *%x00-7F'],
    ["a rule that folds, and names them too", 's = name ":" v CRLF\nv = *( VCHAR / %x00 / CR / LF / CRLF WSP )'],
    ["a header block", 's = 1*( name ":" v CRLF ) CRLF\nv = *%x00-7F', (v) => ({ name: ["a"], v: [v] }), "v[0]"],
  ])("%s", async (_, abnf, fieldsOf = (v) => ({ name: "a", v }), field = "v") => {
    const { format } = await parserOf(abnf);
    for (const value of ["x\ny", "x\ry", "x\0y", "x\r\nBcc:y", "x\r\n", "x\r"])
      expectRefused(format, fieldsOf(value), field);
    expect(format(fieldsOf("x\r\n y"))).toContain("a:x\r\n y\r\n");
  });

  test.each([
    ["a body", "s = name CRLF CRLF [ v ]\nv = *OCTET", { name: "a" }, "a\r\n\r\n"],
    ["counted octets", 's = n ":" <n times OCTET> CRLF', {}, "7:", "value"],
    ["octets of a fixed number", 's = name ":" v CRLF\nv = 7OCTET', { name: "a" }, "a:"],
    ["a rule that names them", 's = name ":" v ";" CRLF\nv = *( ALPHA / %x00 / CR / LF )', { name: "a" }, "a:"],
  ])("%s may hold any", async (_, abnf, fields, before, key = "v") => {
    const value = "\n\r\0x\r\ny";
    const { format } = await parserOf(abnf);
    expect(format({ ...fields, [key]: value })).toContain(before + value);
  });

  test("a component that spans lines may hold CRLF, and nothing bare", async () => {
    const abnf = 's = head CRLF\nhead = 1*( name ":" *( VCHAR / LF / CRLF WSP ) CRLF )';
    const { format } = await parserOf(abnf, { components: { s: { head: "head" } } });
    expect(format({ head: "a:1\r\nb:2\r\n" })).toBe("a:1\r\nb:2\r\n\r\n");
    expectRefused(format, { head: "a:1\nb:2\r\n" }, "head");
  });

  test("a parsed result's text does not bring one in between its fields", async () => {
    const { parse, format } = await parserOf('s = ( x / "q" ) *( SP / LF ) CRLF\nx = %x71');
    expect(format(parse("Q \r\n"))).toBe("Q \r\n");
    expect(() => format(parse("Q\n\r\n"))).toThrow(FormatError);
  });

  test("a value stays one line when it is written without its header", async () => {
    expectRefused((await parserOf('header = name ":" s CRLF\ns = *OCTET')).format, "x\ny", "");
  });

  test("with octets", async () => {
    const { format } = await parserOf('s = name ":" v CRLF\nv = *OCTET', { octets: true });
    expectRefused(format, { name: "a", v: Uint8Array.of(0x0a) }, "v");
  });
});

test.each([
  ["has no lines", 's = name ":" v\nv = *%x00-7F'],
  ["takes LF for CRLF", 's = name ":" v [ ";" ( CRLF / LF ) ]\nv = *%x00-3A'],
])("a grammar that %s is written as it allows", async (_, abnf) => {
  expect((await parserOf(abnf)).format({ name: "a", v: "1\n\0" })).toBe("a:1\n\0");
});

describe.skipIf(!hasCorpus)("in real grammars", () => {
  const formatOf = async (rule, rfc, ...imports) => {
    const grammar = await loadGrammar({ grammar: corpusSource(rfc), imports: imports.map(corpusSource) });
    return compileParser(grammar, rule, { with: ["format"] }).format;
  };

  test("a mail's subject is one line, and its body is not", async () => {
    const subject = await formatOf("subject", 5322);
    for (const text of [" hi\nBcc: x@y", " hi\r\nBcc: x@y", " hi\r\n", " hi\0"]) {
      expectRefused(subject, { unstructured: text }, "unstructured");
    }
    expect(subject({ unstructured: " hi\r\n there" })).toBe("Subject: hi\r\n there\r\n");
    expect((await formatOf("body", 5322))("a\nb\r\n\0")).toBe("a\nb\r\n\0");
  });

  test("a backslash does not carry one into a file name", async () => {
    const format = await formatOf("filename-parm", 6266, 2616, 5987, 5646);
    expect(format({ kind: "filename", value: '"a\\"b"' })).toBe('filename="a\\"b"');
    for (const char of "\n\r") expectRefused(format, { kind: "filename", value: `"a\\${char}b"` }, "value");
  });

  test("a quoted CSV field holds lines", async () => {
    expect((await formatOf("record", 4180))({ field: ["a", '"b\nc\r\nd\r"'] })).toBe('a,"b\nc\r\nd\r"');
  });
});
