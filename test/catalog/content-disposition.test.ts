import { parse } from "content-disposition";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  expectAgreement,
  expectRoundTrips,
  hostile,
  joined,
  listOf,
  mapOf,
  optional,
  pick,
  token,
} from "./header-fields.js";
import { testFormat } from "./support.js";

describe.skipIf(!hasCorpus)("content-disposition", () => {
  const modules = testFormat("content-disposition");

  test("a hostile value comes back as it was", () => {
    const values = fc.record({ type: token, filename: optional(hostile), parameters: mapOf(token, hostile) });
    expectRoundTrips(modules, "ContentDisposition", values, () => true);
  });

  test.each([
    ["a b.txt", 'attachment; filename="a b.txt"'],
    ["é／€.txt", "attachment; filename=\"e__.txt\"; filename*=UTF-8''%C3%A9%EF%BC%8F%E2%82%AC.txt"],
    ['"%41', "attachment; filename=\"__41\"; filename*=UTF-8''%22%2541"],
  ])("%s is written with a plain name first", (filename, text) => {
    expect(modules.lenient.formatContentDisposition({ type: "attachment", filename })).toBe(text);
  });

  test("it agrees with content-disposition, but refuses what is invalid", () => {
    const plain = joined(
      pick("filename", "FileName", "a", "b"),
      pick("=", " = "),
      pick("x.txt", '"x;y"', '"\\"é"', '""', "%41", "x y"),
    );
    const extended = joined(
      pick("filename*=", "a*="),
      pick("UTF-8''%C3%A4", "utf-8'en'x", "ISO-8859-1''%E4", "UTF-8''%E4"),
    );
    const inputs = joined(
      pick("inline", "Attachment"),
      listOf(joined(pick(";", " ; ", ";;"), fc.oneof(plain, extended))),
    );
    const ours = (input) => {
      const { type, filename, parameters } = modules.lenient.parseContentDisposition(input);
      return { type, ...Object.fromEntries(parameters), ...(filename !== undefined && { filename }) };
    };
    const theirs = (input) => {
      const { type, parameters } = parse(input);
      return { type, ...Object.fromEntries(Object.entries(parameters).filter(([name]) => !name.endsWith("*"))) };
    };
    expectAgreement(inputs, ours, theirs, {
      "a parameter comes once (RFC 6266, 4.1)": (input, one) => !one && /; ?([\w*]+) ?=.*; ?\1 ?=/i.test(input),
      "a token has no space (4.1)": (input, one) => !one && input.includes("x y"),
      "a recipient chooses what to do about bad UTF-8 (RFC 8187, 3.2.1)": (input, one) =>
        !one && input.includes("UTF-8''%E4"),
    });
  });
});
