import { describe, expect, test } from "vitest";
import { findRule } from "../../generator/grammar/select.js";
import { generateSource, runSource } from "../support/generated.js";
import { bodyOf, codes, load, told } from "./support.js";

describe("imports", () => {
  test("each file keeps its own namespace", async () => {
    const lib = "a = b DIGIT\nb = %x62\nDIGIT = %x30\nc = s";
    const grammar = await load("s = a b DIGIT\nb = %x61", { imports: { lib } });
    expect(bodyOf(grammar, "s")).toBe("(lib:a main:b core:DIGIT)");
    expect(bodyOf(grammar, "a")).toBe("(lib:b lib:DIGIT)");
    expect(codes(grammar, "c")).toEqual(["undefined-rule"]);
    expect(["s", "a", "SP"].map((name) => findRule(grammar, name).origin)).toEqual(["own", "import", "core"]);
  });

  test("imports supply one another, in any order", async () => {
    const grammar = await load("s = a", { imports: { one: "b = %x62", two: "a = b c", three: "c = %x63" } });
    expect(bodyOf(grammar, "a")).toBe("(one:b three:c)");
  });

  test("where two differ on a name, or on what it leads to, the error names both", async () => {
    const imports = { one: "same = 1*DIGIT\na = b\nb = %x61", two: "SAME = 1*(digit)\na = b\nb = %x62" };
    const grammar = await load("s = same\nt = a", { imports });
    expect(codes(grammar, "s")).toEqual([]);
    expect(told(grammar, "t")).toMatchObject([{ message: 'rule "a" differs between one and two' }]);
    expect(() => findRule(grammar, "b")).toThrow("between one and two");

    const patch = told(grammar, "t")[0].hint.split("patch: ")[1];
    expect(bodyOf(await load("t = a", { imports, patches: { patch } }), "t")).toBe("one:a");
  });

  test("a syntax error in an import stays with its rule", async () => {
    const grammar = await load("s = a\nt = b", { imports: { lib: "a = %x61\nb = a ? a" } });
    expect([codes(grammar, "s"), codes(grammar, "t")]).toEqual([[], ["unexpected-text"]]);
  });

  test("=/ extends an imported rule for the import too", async () => {
    const lib = "command = verb ALPHA\nverb = %x61\nmine = %x7A";
    const grammar = await load("verb =/ mine ALPHA\nmine = %x62", { imports: { lib } });
    expect(bodyOf(grammar, "command")).toBe("(lib:verb core:ALPHA)");
    expect(bodyOf(grammar, "verb")).toBe("('a' / (main:mine core:ALPHA))");
  });

  const accepted = (grammar, rules: string[], input: string) => {
    const module = runSource(generateSource(grammar, { recognizers: rules }));
    return rules.filter((rule) => module[`is${rule.toUpperCase()}`](input));
  };

  test("the main file's =/ on a core rule reaches imports, their copies of it, and other core rules", async () => {
    const imports = {
      one: "a = DIGIT\nb = HEXDIG",
      copy: "c = DIGIT\nDIGIT = %x30-39",
      own: "d = DIGIT\nDIGIT = %x30",
    };
    const grammar = await load('s = DIGIT\nDIGIT =/ "_"', { imports });
    expect(accepted(grammar, [..."sabcd"], "_")).toEqual([..."sabc"]);
  });

  test("an import's =/ on a core rule reaches the files that it extends", async () => {
    const imports = {
      base: "a = DIGIT\nword = %x61",
      more: 'b = DIGIT\nword =/ %x62\nDIGIT =/ "_"',
      other: "c = DIGIT",
    };
    expect(accepted(await load("s = DIGIT", { imports }), [..."sabc"], "_")).toEqual([..."ab"]);
  });

  test.each([
    ["s = char", "rfc1:char"],
    ["s = CHAR ; from RFC 1", "rfc1:char"],
    ["; The rule CHAR is defined in RFC 1.\n\ns = CHAR", "rfc1:char"],
    ["s = CHAR", "core:CHAR"],
    ["s = Char", "core:CHAR"],
    ["; The rule char is defined in RFC 1.\n\ns = CHAR", "core:CHAR"],
    ["; The rule CHAR is from RFC 5234, and the rule word from RFC 1.\n\ns = CHAR", "core:CHAR"],
    ["s = digit", "core:DIGIT"],
  ])("an import's rule or the core rule: %j", async (text, meant) => {
    expect(bodyOf(await load(text, { imports: { rfc1: "char = %x61\ndigit = %x30-39" } }), "s")).toBe(meant);
  });

  test("an import that supplies nothing gets a warning", async () => {
    const imports = { used: "a = b", further: "b = %x62", extension: "b =/ %x63", idle: "s = %x61\nc = DIGIT" };
    const grammar = await load("s = %x73\nt = a", { imports });
    expect(told(grammar, "s")).toMatchObject([{ severity: "warning", message: "the import idle supplies no rule" }]);
    expect(codes(grammar, "c")).toEqual([]);
  });

  test("an import's =/ on the main file's rule is reported", async () => {
    const grammar = await load("s = %x61", { imports: { lib: "s =/ %x62" } });
    expect([bodyOf(grammar, "s"), codes(grammar, "s")]).toEqual(["'a'", ["idle-increment"]]);
  });
});

describe("prose references", () => {
  const imports = { rfc1: "host = %x61", rfc2: "host = %x62" };

  test.each([
    "<host, see [RFC2], Section 3.2.2>",
    "<host, defined in [RFC2], Section 2.2>",
    "<host as defined in RFC 2>",
    "<host, see Section 3 of [rfc2]>",
    "<host from RFC 0002, Appendix A.1>",
    "<host,\n    [RFC2]>",
    "<Defined in RFC 2>",
    "<Defined in Section 4 of RFC 2>",
    "<as specified in RFC 2 [7]>",
    "<see [RFC2]>",
    "<Section 4 of RFC 2>",
  ])("%j binds to the cited document", async (prose) => {
    expect(bodyOf(await load(`s = host\nhost = ${prose}`, { imports }), "s")).toBe("rfc2:host");
  });

  test("prose that says more is not a reference", async () => {
    expect(codes(await load('s = <host from [RFC2], except "a">', { imports }), "s")).toEqual(["prose"]);
  });

  test("a missing or wrong import names the RFC to supply", async () => {
    expect(told(await load("s = <host, see [RFC3986]>", { imports }), "s")).toMatchObject([
      { code: "missing-import", hint: expect.stringContaining("supply RFC 3986 with --import") },
    ]);
    expect(told(await load("s = <port, see [RFC2]>", { imports }), "s")[0].hint).toMatch(/rfc2 has no "port".*--patch/);
    expect(told(await load("s = port ; port is from RFC 7"), "s")[0].hint).toMatch(/^supply RFC 7/);
  });

  test("how far a citation may be from a name does not depend on the line ends", async () => {
    const text = `s = port\n${";\n".repeat(80)}; RFC 7`.replaceAll("\n", "\r\n");
    expect(told(await load(text), "s")[0].hint).toMatch(/^supply RFC 7/);
  });

  test("<host, see [URI]> is never HTTP's Host", async () => {
    const http = "Host = uri-host %x3A\nuri-host = <host, see [URI]>";
    expect(codes(await load(http), "Host")).toEqual(["missing-import"]);
    expect(codes(await load("s = <host, see [URI]>", { imports: { http } }), "s")).toEqual(["missing-import"]);
    const grammar = await load("s = <host, see [URI]>", { imports: { http, rfc3986: "host = %x61" } });
    expect([bodyOf(grammar, "s"), bodyOf(grammar, "uri-host")]).toEqual(["rfc3986:host", "rfc3986:host"]);
  });

  test("core rules need no import", async () => {
    const grammar = await load("s = ALPHA CHAR\nALPHA = <Defined in RFC 5234>\nCHAR = <defined in [ABNF]>");
    expect(bodyOf(grammar, "s")).toBe("(core:ALPHA core:CHAR)");
    expect(codes(await load("CHAR = <defined in RFC 822>"), "CHAR")).toEqual(["missing-import"]);
  });

  test("a rule may be borrowed at second hand, but not in a circle", async () => {
    const rfc1 = "a = <a, see RFC 2>";
    const chain = await load("a = <a, see RFC 1>", { imports: { rfc1, rfc2: "a = %x61" } });
    expect(bodyOf(chain, "a")).toBe("'a'");
    const circle = await load("a = <a, see RFC 1>", { imports: { rfc1, rfc2: "a = <a, see RFC 1>" } });
    expect(codes(circle, "a")).toEqual(["missing-import"]);
  });
});
