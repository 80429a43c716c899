import { parse } from "auth-header";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  expectAgreement,
  expectRoundTrips,
  hostile,
  isAscii,
  joined,
  listOf,
  mapOf,
  pick,
  token,
} from "./header-fields.js";
import { testFormat } from "./support.js";

describe.skipIf(!hasCorpus)("www-authenticate", () => {
  const modules = testFormat("www-authenticate");

  test("a hostile value comes back as it was, or is refused", () => {
    const parameters = mapOf(fc.oneof(token, pick("realm", "algorithm", "qop")), hostile);
    const challenge = fc.oneof(
      fc.record({ scheme: token, token: pick(undefined), parameters }),
      fc.record({ scheme: token, token: pick("a", "a+/==", "a=b"), parameters: pick(new Map()) }),
    );
    const isSendable = (one) => one.token !== "a=b" && [...one.parameters.values()].every(isAscii);
    expectRoundTrips(modules, "Authorization", challenge, isSendable);
    expectRoundTrips(
      modules,
      "WwwAuthenticate",
      fc.array(challenge, { maxLength: 3 }),
      (all) => all.length > 0 && all.every(isSendable),
    );
  });

  test("each of Digest's parameters has quotes or not, as RFC 7616 has it", () => {
    const digest = {
      scheme: "Digest",
      parameters: new Map([
        ["realm", "a"],
        ["algorithm", "MD5"],
        ["qop", "auth"],
      ]),
    };
    expect(modules.lenient.formatWwwAuthenticate([digest])).toBe('Digest realm="a", algorithm=MD5, qop="auth"');
    expect(modules.lenient.formatAuthorization(digest)).toBe('Digest realm="a", algorithm=MD5, qop=auth');
  });

  test("it agrees with auth-header wherever that reads RFC 9110, 11", () => {
    const parameter = joined(
      pick("realm", "a", "b", "c", "d", "qop"),
      pick("=", "=", "=", "=", "=", " = "),
      pick("x", '"x, y=z"', '"\\""', '"\\\\"', '""', "1"),
    );
    const rest = fc.oneof(pick("abc", "a+/=="), listOf(parameter, ", ", 1), listOf(parameter, ",", 1));
    const inputs = joined(pick("Basic ", "Digest "), rest, pick("", "", "", "", ", Bearer e=1"));
    const ours = (input) =>
      modules.lenient
        .parseWwwAuthenticate(input)
        .map(({ scheme, token = null, parameters }) => ({ scheme, token, params: Object.fromEntries(parameters) }));
    const theirs = (input) => [{ ...parse(input), scheme: parse(input).scheme.toLowerCase() }];
    expectAgreement(inputs, ours, theirs, {
      "a field may have several challenges (11.6.1)": (input, one) => input.includes("Bearer") && one?.length === 2,
      "a parameter comes once (11.2)": (input, one) => !one && /\b(realm|qop|[a-d]) ?=.*, ?\1 ?=/.test(input),
      'blanks may stand around "=" (11.2)': (input, one) => one && input.includes(" = "),
      "a backslash may be escaped (5.6.4)": (input, one) => one && input.includes("\\\\"),
    });
  });
});
