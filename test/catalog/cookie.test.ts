import { parse } from "cookie";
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
  mapOf,
  pick,
  textOf,
  token,
} from "./header-fields.js";
import { testFormat } from "./support.js";

describe.skipIf(!hasCorpus)("cookie", () => {
  const modules = testFormat("cookie");

  const theirs = (input) => ({ ...parse(input, { decode: (value) => value }) });
  const ours = (input) => Object.fromEntries(modules.lenient.parseCookie(input));

  test("a hostile value comes back as it was, or is refused", () => {
    const isSendable = (cookies) =>
      cookies.size > 0 && [...cookies.values()].every((value) => /^("?)[!#-+\--:<-[\]-~]*\1$/.test(value));
    expectRoundTrips(modules, "Cookie", mapOf(token, hostile), isSendable);
  });

  test("it agrees with cookie, but keeps a value that has no name", () => {
    const pair = joined(
      pick("", " ", "\t "),
      pick("a", "A", "b c", "é", ""),
      pick("=", "=", "=", " = ", ""),
      textOf([...'ab=", %\\é']),
    );
    expectAgreement(damaged(listOf(pair, ";", 1)), ours, theirs, {
      "browsers send a value without a name, which the library drops": (input, one) =>
        input.split(";").some((piece) => piece.trim() && !piece.includes("=")) && "" in one,
      'the library reads nothing from "=" alone': (input) => input === "=",
    });
  });

  test("what a browser sends in the http-state tests is read as it was meant", () => {
    for (const { sent } of JSON.parse(dataSource("formats/cookies/parser.json").text)) {
      const input = sent.map(({ name, value }) => `${name}=${value}`).join("; ");
      expect(ours(input), input).toEqual(theirs(input));
    }
  });
});
