import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkout } from "../support/files.js";
import { thrown } from "../support/generated.js";
import { succeed } from "../support/processes.js";
import { FLAVOURS, holds, textOf } from "./support.js";

describe.each(FLAVOURS)("$name", ({ library }) => {
  const { credentials, isWebUrl, origin, redact, resolve, withCredentials } = library;

  test("isWebUrl wants http or https, a host, and a port that fits", () => {
    const web = ["http://h", "HTTPS://u@[::1]:65535/a?b#c", "http://h:/", "http://h:0000080"];
    const hostless = ["https:///evil.example", "https:evil.example", "http://", "http://u@:80/"];
    const others = ["http://h:65536", "ftp://h", "httpx://h", "//h", "javascript://h/%0Aalert(1)", "http://h/a b"];
    expect([...web, ...hostless, ...others, undefined, 1].filter(isWebUrl)).toEqual(web);
  });

  test.each([
    ["HTTPS://u:p@Ex%41mple.COM:443/a?b#c", "https://example.com"],
    ["http://[::A]:08080", "http://[::a]:8080"],
    ["redis://h:", "redis://h"],
    ["http://a.example@b.example", "http://b.example"],
    ["https:///evil.example", undefined],
    ["urn:a:b", undefined],
    ["//h/a", undefined],
    ["/a", undefined],
  ])("origin(%j) is %j", (text, expected) => expect(origin(text)).toBe(expected));

  test("origin takes more default ports", () => {
    expect(origin("redis://h:6379/0", { defaultPorts: { redis: 6379 } })).toBe("redis://h");
  });

  test("a redirect that passes the manual's check stays on the site for a browser too", () => {
    const site = "https://app.example";
    const pieces = [..."///\\.:@?#\t", "..", "%2f", "%2e", "https:", "evil.example", "app.example", ":443"];
    let passed = 0;
    holds(
      fc.property(textOf(pieces, 6), (next) => {
        if (thrown(() => resolve(`${site}/a`, next))) return;
        const target = resolve(`${site}/a`, next);
        if (origin(target) !== site) return;
        passed++;
        expect(new URL(target).origin).toBe(site);
      }),
    );
    expect(passed).toBeGreaterThan(500);
  });

  test.each([
    ["postgres://app:hunter2@db:5432/a:b", "postgres://app:***@db:5432/a:b"],
    ["sips:alice:a:b//c@h;lr?x=http://y", "sips:alice:***@h;lr?x=http://y"],
    ["jdbc:mysql:aws://app:secret@db", "jdbc:mysql:***@db"],
    ["root:secret@tcp(db:3306)/a", "root:***@tcp(db:3306)/a"],
    ["postgres://app:p@ss/word@db", "postgres://app:***@db"],
    ["postgres://app:12/@db", "postgres://app:***@db"],
    ["redis://:?a@db", "redis://:***@db"],
    ["https://h/?to=ftp://u:secret@g", "https://h/?to=ftp:***@g"],
    ["https://u:secret@h:1/@scope/a/@b", "https://u:***@h:1/@scope/a/@b"],
    ["https://[::1]/?to=a@b", "https://[::1]/?to=a@b"],
    ["https://[::1]:8443/?to=a@b", "https://[::1]:8443/?to=a@b"],
    ["https://[::1]:8443/?db=app:secret@b", "https://[::1]:8443/?db=app:***@b"],
    ["jdbc:postgresql://app@db:5432", "jdbc:postgresql://app@db:5432"],
    ["SIP:alice@h:5060", "SIP:alice@h:5060"],
    ["//:a:b%E9@H/./", "//:***@H/./"],
    ["http://app:@h", "http://app:@h"],
    ["http://app@h:80", "http://app@h:80"],
    ["mailto:a@h", "mailto:a@h"],
  ])("redact(%j) is %j", (text, redacted) => expect(redact(text)).toBe(redacted));

  test("redact hides a password that nobody encoded, or throws", () => {
    const starts = fc.constantFrom("a://u:", "//:", "sip:u:", "a:b://u:", "https:u:", "https:/u:", "https://u:");
    let hidden = 0;
    holds(
      fc.property(starts, textOf([..."12:/?#@"], 4), (start, marks) => {
        const text = `${start}${marks}77@h/a`;
        if (marks.startsWith("//") || thrown(() => redact(text))) return;
        hidden++;
        expect(redact(text), text).not.toContain("7");
      }),
    );
    expect(hidden).toBeGreaterThan(500);
  });

  test.each([
    ["a://u%3A1:p:%40@h", "u:1", "p:@"],
    ["a://u@h", "u", undefined],
    ["a://:@h", "", ""],
    ["a://h", undefined, undefined],
  ])("%j has the user %j and the password %j", (text, user, password) => {
    expect(credentials(text)).toEqual({ user, password });
    expect(withCredentials("a://old:old@h", { user, password })).toBe(text);
  });

  test.each([
    ["a://%e9:p@h/a", { password: "/@" }, "a://%e9:%2F%40@h/a"],
    ["a://u:%e9@h", { user: "v" }, "a://v:%e9@h"],
    ["a://u:p@h", { password: undefined }, "a://u@h"],
    ["a://h", { password: "p" }, "a://:p@h"],
  ])("withCredentials(%j, %j) is %j", (text, changes, result) => expect(withCredentials(text, changes)).toBe(result));

  test("credentials need a host", () => expect(() => withCredentials("urn:a", { user: "u" })).toThrow("needs a host"));

  test("no hand-written function leaves its input in an error, or as the last match", () => {
    const secrets = ["hunter2", "hunter2^x", "hunter2%", "hunter2%E9", "hunter2\ud800"];
    const texts = secrets.flatMap((secret) => [secret, `a://u:${secret}@h/?${secret}=${secret}`]);
    texts.push(
      "https://hunter2/",
      "HTTP://hunter2%41é:080/%c3%a9/../é",
      " <URL:tel:hunter2>\n",
      "see sip:hunter2 or b:c",
      "tel:hunter2",
      "?hunter2+[]",
    );
    const keys = ["scheme", "authority", "userinfo", "host", "port", "path", "query", "user", "password"];
    const values = [...texts, ...keys.flatMap((key) => texts.slice(2, 4).map((text) => ({ [key]: text }))), texts];
    const calls = Object.entries(library).filter(
      ([name]) => /^[a-z]/.test(name) && typeof library[name] === "function",
    );
    let errors = 0;
    for (const [name, call] of calls) {
      for (const args of values.flatMap((value) => [[value], ["a://h/", value]])) {
        const error = thrown(() => [...(call(...args)?.[Symbol.iterator]?.() ?? [])]);
        expect(RegExp.input.includes("hunter"), name).toBe(false);
        // What a ParseError holds is the generated code's to say, and is tested with it.
        if (!error || error instanceof library.ParseError) continue;
        errors++;
        expect(inspect(error, { showHidden: true }), name).not.toContain("hunter");
      }
    }
    expect(errors).toBeGreaterThan(100);
  });
});

test("no function of its own needs the stack of a regular expression for a long input", async () => {
  const script = `
    import * as uri from "./generated/lib/uri/index.js";
    import { toUri } from "./generated/lib/iri/index.js";
    const long = "A".repeat(6e6);
    console.log([
      uri.resolve("a://h/" + long, "./b/../c"),
      uri.normalize("http://h/%41" + long),
      uri.repair("a://h/ " + long),
      uri.serialize({ path: long }),
      toUri("é".repeat(6e6)),
    ].map((text) => text.length).join());`;
  const args = ["--no-regexp-optimization", "--input-type=module", "--eval", script];
  expect((await succeed(checkout, process.execPath, ...args)).trim()).toBe("7,6000010,6000009,6000000,36000000");
});
