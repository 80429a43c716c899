import { describe, expect, test } from "vitest";
import { FLAVOURS, iri } from "./support.js";

describe.each(FLAVOURS)("$name", ({ library }) => {
  const { resolve, relativize, normalize, equal, serialize, withComponents, decode, repair } = library;

  test.each([
    ["a:/b", ".//c", "a:/.//c"],
    ["a:/b", "x:/..//c", "x:/.//c"],
    ["a:b/c", "../d", "a:/d"],
    ["a:b", "./../d?/./", "a:d?/./"],
    ["http://h", "a", "http://h/a"],
    ["http://h?x/y#z/", "a", "http://h/a"],
    ["http://h/a/../b?q#old", "", "http://h/a/../b?q"],
    ["http://h/a", "//g/./b", "http://g/b"],
    ["HTTP://H:80/%7e/", "%2e%2E/a", "HTTP://H:80/%7e/%2e%2E/a"],
  ])("resolve(%j, %j) is %j", (base, reference, target) => expect(resolve(base, reference)).toBe(target));

  test.each([
    ["http:g", "http://a/b/g"],
    ["HTTP:g:h", "http://a/b/g:h"],
    ["http:", "http://a/b/c?q"],
    ["http://x/y", "http://x/y"],
    ["https:g", "https:g"],
  ])("resolve, when not strict, takes %j to %j", (reference, target) => {
    expect(resolve("http://a/b/c?q", reference, { strict: false })).toBe(target);
  });

  test.each([
    ["http://h/a/b?q", "http://h/a/b?q", ""],
    ["http://h/a/b?q#f", "http://h/a/b?q#g", "#g"],
    ["http://h/a/b?q", "http://h/a/b?r", "?r"],
    ["http://h/a/b?q", "http://h/a/b", "b"],
    ["http://h/a/b", "http://h/a/", "./"],
    ["http://h/a/b/", "http://h/a/b", "../b"],
    ["http://h/a/b", "http://h/ab/c", "../ab/c"],
    ["http://h/a/b", "http://h/a/c:d", "./c:d"],
    ["http://h/a/b", "http://h/a//c", ".//c"],
    ["http://h/a/../b/c", "http://h/b/d", "d"],
    ["http://h", "http://h/a", "a"],
    ["http://h/a", "http://h", "http://h"],
    ["http://h/a", "http://g/a", "http://g/a"],
    ["urn:a:b", "urn:a:c", "urn:a:c"],
  ])("relativize(%j, %j) is %j", (base, target, reference) => expect(relativize(base, target)).toBe(reference));

  test.each([
    ["eXAMPLE://a/./b/../b/%63/%7bfoo%7d", "example://a/b/c/%7Bfoo%7D"],
    ["http://User:Pa%73s@%41%2f%e9B.Com/Path?Q%7e#F%7e", "http://User:Pass@a%2F%E9b.com/Path?Q~#F~"],
    ["http://[2001:DB8::A]:80", "http://[2001:db8::a]/"],
    ["https://h:443?q", "https://h/?q"],
    ["ws://h:080", "ws://h/"],
    ["wss://h:443", "wss://h/"],
    ["ftp://h:21", "ftp://h/"],
    ["http://h:/?#", "http://h/?#"],
    ["https://h:80/", "https://h:80/"],
    ["http://h:0/", "http://h:0/"],
    ["constructor://h:", "constructor://h"],
    ["//h:", "//h"],
    ["a://h:0080/", "a://h:80/"],
    ["http://h:000/", "http://h:0/"],
    ["a://h:0123456789012345678901234567890", "a://h:123456789012345678901234567890"],
    ["urn:a:x/../k", "urn:a:x/../k"],
    ["A:./%2e/b", "a:././b"],
    ["a:/x/../k", "a:/k"],
    ["%2E%2E/../g", "../../g"],
    ["//H:80", "//h:80"],
    ["http:", "http:"],
    ["http://h/a/%2e%2E/b/.", "http://h/b/"],
    ["http://h/a.b/.c/..d?/../", "http://h/a.b/.c/..d?/../"],
    ["http://h/%2541", "http://h/%2541"],
    ["", ""],
    ["a/..", "./"],
    ["a/../../..", "../../"],
    ["a/..//b", ".//b"],
    ["a/../b:c", "./b:c"],
    ["/..//a", "/.//a"],
  ])("normalize(%j) is %j", (text, normal) => expect(normalize(text)).toBe(normal));

  test("equal can stop at the syntax-based level", () => {
    expect(equal("HTTP://h:80", "http://h/")).toBe(true);
    expect(equal("HTTP://h:80", "http://h/", { schemeBased: false })).toBe(false);
    expect(equal("HTTP://h:80", "http://H:80", { schemeBased: false })).toBe(true);
  });

  test("equal does not take two rootless paths for one", () => {
    expect(equal("urn:a:x/../k", "urn:b:y/../k")).toBe(false);
    expect(equal("mailto:a@x/../k", "mailto:/k")).toBe(false);
  });

  test("the syntax-based level leaves a port as it is", () => {
    for (const text of ["a://h:", "a://h:01"]) expect(normalize(text, { schemeBased: false })).toBe(text);
  });

  test("fragments can be ignored", () => {
    expect(equal("http://h/a#b", "http://h/a#c")).toBe(false);
    expect(equal("http://h/a#b", "HTTP://h/a", { ignoreFragment: true })).toBe(true);
    expect(equal("http://h/a?b#c", "http://h/a?d#c", { ignoreFragment: true })).toBe(false);
  });

  test("more default ports can be given", () => {
    const defaultPorts = { redis: 6379, http: 8080 };
    const texts = ["REDIS://h:6379", "redis://h:1/", "http://h:8080/", "http://h:80/", "ws://h:80", "constructor://h"];
    const normal = ["redis://h/", "redis://h:1/", "http://h/", "http://h:80/", "ws://h/", "constructor://h"];
    expect(texts.map((text) => normalize(text, { defaultPorts }))).toEqual(normal);
    expect(equal("redis://h:6379/0", "redis://h/0", { defaultPorts })).toBe(true);
  });

  test("a reference with a scheme resolves without a base", () => {
    for (const base of [undefined, ""]) {
      expect(resolve(base, "http://h/a/../b?c#d")).toBe("http://h/b?c#d");
      for (const relative of ["a", "//h/a", ""]) expect(() => resolve(base, relative)).toThrow(library.ParseError);
    }
  });

  test.each([
    ["http://h/a?q#f", "", true],
    ["http://h/a?q#f", "#g", true],
    ["http://h/a?q", "./a?q#g", true],
    ["http://h/a?q", "http://h/a?q", true],
    ["http://h/x/../a", "#g", true],
    ["http://h/x/../a", "http://h/x/../a", true],
    ["urn:a:b", "#g", true],
    ["http://h/a?q", "a", false],
    ["http://h/a", "?", false],
    ["http://h/a", "HTTP://h/a", false],
  ])("isSameDocument(%j, %j) is %j", (base, text, same) => expect(library.isSameDocument(base, text)).toBe(same));

  test("removeDotSegments gives the examples of section 5.2.4", () => {
    const paths = ["/a/b/c/./../../g", "mid/content=5/../6", "../a", "/%2E%2E/a"];
    expect(paths.map(library.removeDotSegments)).toEqual(["/a/g", "mid/6", "a", "/%2E%2E/a"]);
  });

  test("decodeBytes gives octets, whether or not they are UTF-8", () => {
    expect(library.decodeBytes("a%E9%00+é😀")).toEqual(Uint8Array.of(97, 0xe9, 0, 43, ...Buffer.from("é😀")));
    expect(() => library.decodeBytes("é%E9%4")).toThrow('offset 4: expected two hex digits after "%"');
    expect(() => library.decodeBytes("\ud800")).toThrow(URIError);
  });

  test.each([
    [{ scheme: "1a" }, "Invalid scheme"],
    [{ scheme: "" }, "Invalid scheme"],
    [{ authority: "h/a" }, "Invalid authority"],
    [{ authority: "a b" }, "Invalid authority"],
    [{ userinfo: "a@b", host: "h" }, "Invalid userinfo"],
    [{ host: "::1" }, "Invalid host"],
    [{ host: "h:80" }, "Invalid host"],
    [{ host: null }, "Invalid host"],
    [{ host: "h", port: -1 }, "Invalid port"],
    [{ path: "a?b" }, "Invalid path"],
    [{ query: "%" }, "Invalid query"],
    [{ fragment: "#" }, "Invalid fragment"],
    [{ port: 80 }, "port needs a host"],
    [{ authority: "a", host: "b" }, /authority disagrees with .*host/],
    [{ authority: "a:1", host: "a", port: 2 }, /authority disagrees with .*port/],
    [{ host: "h", path: "a" }, "path after an authority"],
    ["http://h", "Expected an object"],
  ])("serialize(%j) is refused", (components, message) => expect(() => serialize(components)).toThrow(message));

  test.each([
    ["http://u@h:1/a", { authority: "g" }, "http://g/a"],
    ["http://u@h:1/a", { userinfo: undefined, port: 0 }, "http://h:0/a"],
    ["http://h//a", { authority: undefined }, "http:/.//a"],
    ["urn:a:b", { scheme: undefined }, "./a:b"],
    ["/a?b", { host: "h", query: "" }, "//h/a?"],
  ])("withComponents(%j, %j) is %j", (text, changes, result) => expect(withComponents(text, changes)).toBe(result));

  test.each([
    ["a%", 'offset 1: expected two hex digits after "%"'],
    ["%41%4g", 'offset 3: expected two hex digits after "%"'],
    ["%C3%A9%C3", "offset 6: expected UTF-8"],
    ["%ED%A0%80", "offset 0: expected UTF-8"],
    ["%C0%AF", "offset 0: expected UTF-8"],
  ])("decode(%j) is refused", (text, message) => expect(() => decode(text)).toThrow(message));

  test("a lone surrogate cannot be encoded", () => {
    for (const encode of [library.encodePath, repair]) expect(() => encode("a\ud83d")).toThrow("lone surrogate");
  });

  test("a dot segment is no name", () => {
    for (const dots of [".", ".."]) expect(() => library.segmentsToPath(["a", dots])).toThrow(`cannot be "${dots}"`);
    const names = ["a-b_c.~1", "...", ".a", "", ".", "..", "a/b", "a:b", "%41", "a b", "\ud800", undefined];
    expect(names.filter(library.isSafeSegment)).toEqual(["a-b_c.~1", "...", ".a"]);
  });

  test.each([
    ['\t"http://h/a b"\r\n', "http://h/a%20b"],
    ["http://a@b@[::1]:8/[c]?[d]#[e]#", "http://a%40b@[::1]:8/%5Bc%5D?%5Bd%5D#%5Be%5D%23"],
    ["http://{host}:{port}/", "http://%7Bhost%7D%3A%7Bport%7D/"],
    ["/%20 %2 %2541 %", "/%20%20%252%20%2541%20%25"],
    ["my file:1", "./my%20file:1"],
    [":", "./:"],
    // Appendix C.
    ["<ftp://foo.example.\n      com/rfc/>", "ftp://foo.example.com/rfc/"],
    ["http://h/a \r\n\r\n\tb\rc d", "http://h/abc%20d"],
    ["<URL:http://h/a>", "http://h/a"],
    ["<URL: http://h/a>", "http://h/a"],
    ['url: "http://h/a"', "http://h/a"],
    ["http:\n  //h/a", "http://h/a"],
    ["java\nscript:x", "./java%0Ascript:x"],
  ])("repair(%j) is %j", (text, repaired) => expect(repair(text)).toBe(repaired));

  test("invalid references get a short ParseError", () => {
    const bad = `http://h/${"a".repeat(10_000)} `;
    const calls = [resolve, relativize, equal].flatMap((call) => [() => call(bad, "a:"), () => call("a:", bad)]);
    for (const call of [...calls, () => normalize(bad), () => withComponents(bad, {}), () => resolve("a/b", "c")]) {
      expect(call).toThrow(library.ParseError);
      expect(call).toThrow(/^.{1,600}$/);
    }
    expect(() => normalize(undefined)).toThrow("Expected a string, not undefined");
  });

  // A quadratic step would take these past the time that a test is allowed.
  test("a megabyte of dot segments or escapes", () => {
    const [down, up] = ["a/".repeat(200_000), "../".repeat(200_000)];
    expect(resolve(`http://h/${down}`, `${up}${up}b`)).toBe("http://h/b");
    expect(normalize(`${down}${"b/../".repeat(200_000)}`) === down).toBe(true);
    expect(relativize(`http://h/${down}`, "http://h/") === up).toBe(true);
    expect(equal(`//${"%41%e9".repeat(200_000)}`, `//${"a%E9".repeat(200_000)}`)).toBe(true);
    expect(repair(`//${":1%".repeat(300_000)}`)).toHaveLength(2 + 7 * 300_000);
    expect(() => decode(`${"%41".repeat(300_000)}%`)).toThrow("offset 900000");
  });
});

describe("only for IRIs", () => {
  test.each([
    // RFC 3987, sections 3.1 and 3.2.1.
    ["http://www.example.org/red%09rosé#red", "http://www.example.org/red%09ros%C3%A9#red"],
    ["http://example.com/\u{10300}\u{10301}", "http://example.com/%F0%90%8C%80%F0%90%8C%81"],
    ["http://www.example.org/D%FCrst", "http://www.example.org/D%FCrst"],
    ["http://xn--99zt52a.example.org/%E2%80%AE", "http://xn--99zt52a.example.org/%E2%80%AE"],
    ["//é@É/%EE%80%80?\ue000%26#%EE%80%80", "//%C3%A9@%C3%89/%EE%80%80?%EE%80%80%26#%EE%80%80"],
    ["é%A9%C2%A0%C2%80", "%C3%A9%A9%C2%A0%C2%80"],
  ])("%j and %j map to each other", (text, mapped) => {
    expect(iri.toUri(text)).toBe(mapped);
    expect(iri.toIri(mapped)).toBe(text);
    expect(iri.equal(text, mapped)).toBe(true);
  });

  test("conversions refuse invalid input", () => {
    for (const convert of [iri.toUri, iri.toIri]) expect(() => convert("a b")).toThrow(iri.ParseError);
  });

  test("normalize decodes letters, and folds only ASCII ones", () => {
    expect(iri.normalize("//É.%C3%89X/ros%c3%a9")).toBe("//É.Éx/rosé");
  });

  test.each([..."\u200b\u200d\u00ad\u2060\ufeff\ufe0f\u3164\u2800\u202e／？＃＠：．。Ａｶ⁄∕∶℀‥"])(
    "%j is never shown",
    (character) => {
      const escaped = encodeURIComponent(character);
      const everywhere = (text: string) => `//${text}@a${text}/${text}?${text}#${text}`;
      expect(iri.toIri(everywhere(escaped))).toBe(everywhere(escaped));
      expect(iri.normalize(everywhere(escaped))).toBe(everywhere(escaped));
      expect(iri.repair(`${everywhere(character)}a`)).toBe(`${everywhere(escaped)}a`);
      expect(iri.encodeSegment(character)).toBe(escaped);
    },
  );

  test("ordinary writing is shown", () => {
    const text = "/é/e\u0301/東京ノート、/שלום/हिन्दी/ﬁ/–€’😀";
    expect(iri.toIri(iri.toUri(text))).toBe(text);
    expect(iri.repair(text)).toBe(text);
  });

  test("encoders keep what a component may show", () => {
    expect(iri.encodePath("é😀\u202e\u3000\ue000")).toBe("é😀%E2%80%AE%E3%80%80%EE%80%80");
    expect(iri.encodeQuery("\ue000")).toBe("\ue000");
    expect(iri.repair("/é é")).toBe("/é%20é");
  });
});
