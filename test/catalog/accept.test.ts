import fc from "fast-check";
import Negotiator from "negotiator";
import { describe, test } from "vitest";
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

const WEIGHT = "q=(?:0\\.?|0?\\.\\d+|1(?:\\.0*)?)";
const MEDIA_RANGE = `${TOKEN}/${TOKEN}(?:${OWS};${OWS}(?:${WEIGHT}|(?!q=)${TOKEN}=${VALUE})?)*`;
const LANGUAGE = `(?:\\*|[a-z]{1,8}(?:-[a-z\\d]{1,8})*)(?:${OWS};${OWS}${WEIGHT})?`;

describe.skipIf(!hasCorpus)("accept", () => {
  const modules = testFormat("accept");

  test("a hostile value comes back as it was, or is refused", () => {
    const q = pick(1, 1, 1, 0, 0.5, 0.001, 0.25, 0.0001, 2);
    const range = fc.record({
      type: token,
      subtype: token,
      parameters: mapOf(fc.oneof(token, token, pick("q")), hostile),
      q,
    });
    const isSendable = ({ parameters, q }) =>
      !parameters.has("q") && [...parameters.values()].every(isAscii) && q !== 2 && q !== 0.0001;
    expectRoundTrips(modules, "Accept", fc.array(range, { maxLength: 2 }), (ranges) => ranges.every(isSendable));
  });

  test.each([
    ["Accept", "accept", "mediaTypes", ["a/b", "Text/HTML", "c/*", "*/*"], [";x=1", ';y="a,b"'], MEDIA_RANGE],
    ["AcceptLanguage", "accept-language", "languages", ["en", "de-CH", "*"], [""], LANGUAGE],
  ])(
    "%s gives the order that negotiator does, but refuses a bad weight",
    (name, field, method, choices, parameters, range) => {
      const weight = pick("", "", ";q=0", "; Q=0.5", " ;q=1.0", ";q=.2", ";q=0.12345", ";q=2");
      const item = joined(pick(...choices), pick("", parameters[0]), weight, pick("", parameters.at(-1)));
      const preferred = (input) =>
        modules.lenient[`parse${name}`](input)
          .filter(({ q }) => q > 0)
          .sort((a, b) => b.q - a.q)
          .map(({ type, subtype, language }) => language ?? `${type}/${subtype}`);
      const theirs = (input) =>
        new Negotiator({ headers: { [field]: input } })[method]().map((one) => one.toLowerCase());
      expectAgreement(damaged(listOf(item, ", ", 1)), preferred, theirs, {
        "a weight is at most 1 (RFC 9110, 12.4.2)": (input, ours) => !ours && input.includes("q=2"),
        "the library reads on in a field that breaks the ABNF (12.5)": (input, ours) =>
          !ours && !fieldOf(list(range)).test(input),
      });
    },
  );
});
