import { expect, test } from "vitest";
import { findRule } from "../../generator/grammar/select.js";
import { bodyOf, codes, load, told } from "./support.js";

test("= replaces or adds, =/ extends, and patches apply in order", async () => {
  const patches = { first: "A = new\nnew = %x6E\nb =/ %x31", second: "a =/ %x32" };
  const grammar = await load("s = a b\na = %x61\na =/ %x7A\nb = %x62", { patches });
  expect([bodyOf(grammar, "a"), bodyOf(grammar, "b")]).toEqual(["(first:new / '2')", "('b' / '1')"]);
  expect(grammar.rules.filter(({ origin }) => origin === "own").map(({ name }) => name)).toEqual([
    "s",
    "a",
    "b",
    "new",
  ]);
  expect(findRule(grammar, "a").abnf).toBe("A = new\na =/ %x32");
  expect(codes(grammar, "s")).toEqual([]);
});

test("a patch mends conflicts, prose and undefined names, in imports too", async () => {
  const imports = { lib: "d = gone token\ntoken = <token, see [RFC2616]>" };
  const text = "s = a b d token\na = %x61\na = %x62\nb = <a letter>\ntoken = <token, see [RFC2616]>";
  expect(codes(await load(text, { imports }), "s")).toHaveLength(5);
  const patches = { patch: "a = SP\nb = SP\ngone = SP\ntoken = SP" };
  expect(codes(await load(text, { imports, patches }), "s")).toEqual([]);
});

test("a patch of an imported rule reaches the import's own rules, and speaks in its terms", async () => {
  const imports = { lib: "host = literal\nliteral = char\nchar = %x61" };
  const patches = { patch: "literal = char zone mine\nzone = char" };
  const grammar = await load("s = host\nchar = %x62\nmine = %x63", { imports, patches });
  expect(bodyOf(grammar, "host")).toBe("patch:literal");
  expect(bodyOf(grammar, "literal")).toBe("(lib:char patch:zone main:mine)");
  expect(bodyOf(grammar, "zone")).toBe("lib:char");
});

test("a patch reaches a borrowed rule, and spelling tells host from Host", async () => {
  const text = "Host = uri-host port\nuri-host = <host, see [URI]>\nport = <port, see [URI]>";
  const imports = { uri: "authority = host port\nhost = %x61\nport = %x31" };
  const grammar = await load(text, { imports, patches: { patch: "host = %x62\nport = %x32" } });
  expect(bodyOf(grammar, "Host")).toBe("(main:uri-host patch:port)");
  expect(bodyOf(grammar, "authority")).toBe("(patch:host patch:port)");
});

test("a patch can redirect a reference to a later RFC", async () => {
  const files = { imports: { rfc9110: "token = %x61" }, patches: { patch: "token = <token, see RFC 9110>" } };
  expect(bodyOf(await load("s = token\ntoken = <token, see RFC 2616>", files), "s")).toBe("rfc9110:token");
  const extended = await load("token = <token, see RFC 2616>\ntoken =/ %x62", files);
  expect(bodyOf(extended, "token")).toBe("(rfc9110:token / 'b')");
});

test("replacing a rule keeps what another file adds to it", async () => {
  const patches = { patch: "verb = %x63" };
  expect(bodyOf(await load("verb =/ %x62", { imports: { lib: "verb = %x61" }, patches }), "verb")).toBe("('c' / 'b')");
  const supplied = await load("verb =/ %x62", { patches });
  expect([bodyOf(supplied, "verb"), codes(supplied, "verb")]).toEqual(["('c' / 'b')", []]);
});

test.each(["segmnet = SP", "segmnet =/ SP", "segmnet = [segmnet]"])("%j is reported as unused", async (patch) => {
  expect(told(await load("s = segment\nsegment = %x61", { patches: { patch } }), "s")).toMatchObject([
    { severity: "warning", code: "unused-patch-rule", hint: 'did you mean "segment"?' },
  ]);
});

test("a syntax error in a patch always counts", async () => {
  expect(codes(await load("s = SP\nt = SP", { patches: { patch: "t = (SP" } }), "s")).toEqual(["unclosed-bracket"]);
});
