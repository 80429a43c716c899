import fc from "fast-check";
import { parseString } from "set-cookie-parser";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { dataSource } from "../support/data.js";
import {
  damaged,
  expectAgreement,
  expectRoundTrips,
  hostile,
  joined,
  listOf,
  optional,
  pick,
  token,
} from "./header-fields.js";
import { testFormat } from "./support.js";

describe.skipIf(!hasCorpus)("set-cookie", () => {
  const modules = testFormat("set-cookie");

  const KEYS = ["name", "value", "expires", "maxAge", "domain", "path", "sameSite", "secure", "httpOnly"];
  const known = (cookie) =>
    Object.fromEntries(KEYS.map((key) => [key, cookie[key] === false ? undefined : cookie[key]]));
  const ours = (input) => known(modules.lenient.parseSetCookie(input));
  const theirs = (input) => known(parseString(input, { decodeValues: false, silent: true }));
  const data = (name) => JSON.parse(dataSource(`formats/cookies/${name}.json`).text);

  test("a hostile value comes back as it was, or is refused", () => {
    const text = fc.oneof(token, token, hostile);
    const cookie = fc.record({
      name: token,
      value: text,
      expires: optional(fc.integer({ min: -1e10, max: 2e11 }).map((seconds) => new Date(seconds * 1000))),
      maxAge: optional(fc.nat()),
      domain: pick(undefined, undefined, "a.example", "a; Secure"),
      path: optional(text.map((rest) => `/${rest}`)),
      sameSite: pick(undefined, "Strict", "Lax", "None"),
      secure: fc.boolean(),
      httpOnly: fc.boolean(),
      partitioned: fc.boolean(),
      extensions: pick(
        new Map(),
        new Map(),
        new Map([
          ["a", "b=c"],
          ["d", ""],
        ]),
        new Map([["secure", ""]]),
      ),
      ignored: pick([]),
    });
    const isSendable = ({ value, domain, path = "/", extensions }) =>
      /^("?)[!#-+\--:<-[\]-~]*\1$/.test(value) &&
      !domain?.includes(";") &&
      /^[ -:<-~]*(?<! )$/.test(path) &&
      !extensions.has("secure");
    expectRoundTrips(modules, "SetCookie", cookie, isSendable);
  });

  test("a date is written to the second", () => {
    const cookie = { name: "a", value: "b", expires: new Date(1500), sameSite: "Lax" };
    expect(modules.lenient.formatSetCookie(cookie)).toBe("a=b; Expires=Thu, 01 Jan 1970 00:00:01 GMT; SameSite=Lax");
  });

  test("a misspelled attribute is refused, and not left out", () => {
    expect(() => modules.lenient.formatSetCookie({ name: "a", value: "b", httponly: true })).toThrow("field httponly");
  });

  test("the dates of the http-state tests are read as they expect", () => {
    for (const { test: date, expected } of data("dates"))
      expect(ours(`a=b; Expires=${date}`).expires?.toUTCString() ?? null, date).toBe(expected);
  });

  test("the cookies of the http-state tests have the library's names and values, if they have a name and no controls", () => {
    for (const input of data("parser").flatMap(({ received }) => received)) {
      const cookie = modules.lenient.tryParseSetCookie(input);
      expect(cookie !== undefined, input).toBe(
        /^[ \t]*[^;= \t][^;=]*=/.test(input) && !/[^\t -~\x80-\uffff]/.test(input),
      );
      if (cookie)
        expect([cookie.name, cookie.value], input).toEqual([theirs(input).name.trim(), theirs(input).value.trim()]);
    }
  });

  test("they have its attributes too, but for how 5.2.3 and 5.2.4 treat a domain and a path", () => {
    for (const input of data("parser").flatMap(({ received }) => received)) {
      if (!modules.lenient.isSetCookie(input)) continue;
      // An empty domain is ignored, and does not undo the one before.
      const { domain, path, ...rest } = theirs(input.replace(/; domain=$/, ""));
      const treated = {
        domain: domain?.replace(/^\./, "").toLowerCase() || undefined,
        path: path?.[0] === "/" ? path : undefined,
      };
      expect(ours(input), input).toEqual({ ...rest, ...treated });
    }
  });

  test("it agrees with set-cookie-parser wherever that follows RFC 6265, 5.2", () => {
    const date = joined(
      pick("Wed, ", "Wednesday, ", ""),
      pick("09 Jun 2021 ", "9-jun-69 ", "Dec 31 99 ", "31 Apr 2021 "),
      pick("10:18:14 GMT", "1:2:3"),
    );
    const attribute = fc.oneof(
      joined(pick("Expires=", "expires = "), date),
      pick("Max-Age=0", "max-age=-5", "Max-Age=1s", "Domain=a.b", "Domain=.A.b", "Path=/a b", "Path=a"),
      pick("Secure", "secure=0", "HttpOnly", "SameSite=Lax", "SameSite=lax", "x=y", ""),
    );
    const inputs = joined(
      pick("a=b", 'a="b c"', "a=", "a=b=c", "a = b", "a"),
      listOf(joined(pick(";", "; "), attribute)),
    );
    expectAgreement(damaged(inputs), ours, theirs, {
      "a cookie has a name (step 5)": (input, one) => !one && !/^ *[^;= ][^;=]*=/.test(input),
      "a domain loses its first dot and its capitals (5.2.3)": (_, one, other) =>
        one.domain !== other.domain && one.domain === other.domain?.replace(/^\./, "").toLowerCase(),
      'a path begins with "/" (5.2.4)': (_, one, other) => !one.path && /^(?!\/)/.test(other.path ?? "/"),
      "SameSite is in any case": (_, one, other) => one.sameSite === "Lax" && other.sameSite === "lax",
      "SameSite has three values": (_, one, other) => !one.sameSite && !/^lax$/i.test(other.sameSite ?? "lax"),
      "the library guesses at a date in which the steps find none (5.1.1)": (_, one, other) =>
        !one.expires && other.expires,
    });
  });
});
