import { parse } from "auth-header";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  damaged,
  expectAgreement,
  expectRoundTrips,
  fieldOf,
  hostile,
  isAscii,
  joined,
  list,
  listOf,
  mapOf,
  OWS,
  pick,
  TOKEN,
  token,
  VALUE,
} from "./header-fields.js";
import { testFormat } from "./support.js";

const PARAMETERS = list(`${TOKEN}${OWS}=${OWS}${VALUE}`);
const FIELD = fieldOf(list(`${TOKEN}(?: +(?:[\\w.~+/-]+=*|${PARAMETERS}))?`));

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

  test("a misspelled member is refused, and not left out", () => {
    expect(() => modules.lenient.formatAuthorization({ scheme: "Basic", params: new Map() })).toThrow("field params");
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
    expectAgreement(damaged(inputs), ours, theirs, {
      "a field may have several challenges (11.6.1)": (_, one) => one?.length > 1,
      "the library reads on in a field that breaks the ABNF (11.3)": (input, one) => !one && !FIELD.test(input),
      "a parameter comes once (11.2)": (input, one) => !one && /\b(realm|qop|[a-d]) ?=.*, ?\1 ?=/.test(input),
      'blanks may stand around "=" (11.2)': (input, one) => one && /\S =|\w= /.test(input),
      "a backslash escapes any character (5.6.4)": (input, one) => one && /\\[^"]/.test(input),
      "a scheme may stand alone, or after blanks and empty elements (11.3, 5.6.1.2)": (input, one, other) =>
        one && !other && /^[ ,]|^\S+ ?$/.test(input),
      "a name is the same in any case (11.2)": (input, one) => one && /Bearere/.test(input),
    });
  });
});
