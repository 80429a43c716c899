import { isUtf8 } from "node:buffer";
import { parse } from "content-disposition";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import {
  damaged,
  expectAgreement,
  expectRoundTrips,
  fieldOf,
  hostile,
  joined,
  listOf,
  mapOf,
  OWS,
  optional,
  pick,
  TOKEN,
  token,
  VALUE,
} from "./header-fields.js";
import { testFormat } from "./support.js";

const FIELD = fieldOf(`${TOKEN}(?:${OWS};${OWS}(?:${TOKEN}${OWS}=${OWS}${VALUE})?)*`);

describe.skipIf(!hasCorpus)("content-disposition", () => {
  const modules = testFormat("content-disposition");

  test("a hostile value comes back as it was", () => {
    const values = fc.record({
      type: token,
      filename: optional(hostile),
      parameters: mapOf(token, hostile),
      ignored: pick([]),
    });
    expectRoundTrips(modules, "ContentDisposition", values, () => true);
  });

  test.each([
    ["a b.txt", 'attachment; filename="a b.txt"'],
    ["é／€.txt", "attachment; filename=\"e__.txt\"; filename*=UTF-8''%C3%A9%EF%BC%8F%E2%82%AC.txt"],
    ['"%41', "attachment; filename=\"__41\"; filename*=UTF-8''%22%2541"],
  ])("%s is written with a plain name first", (filename, text) => {
    expect(modules.lenient.formatContentDisposition({ type: "attachment", filename })).toBe(text);
  });

  test("a misspelled member is refused, and not left out", () => {
    expect(() => modules.lenient.formatContentDisposition({ type: "inline", fileName: "a" })).toThrow("field fileName");
  });

  test("filename* is ignored just where its bytes are not UTF-8", () => {
    const edges = [0x41, 0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0];
    const leads = Array.from({ length: 256 }, (_, lead) => lead);
    const starts = leads.flatMap((lead) => edges.map((second) => [lead, second]));
    for (const bytes of starts
      .flatMap((two) => [two, [...two, 0x80], [...two, 0x80, 0xbf]])
      .map((all) => Buffer.from(all))) {
      const input = `inline; filename=a; filename*=UTF-8''${bytes.toString("hex").replace(/../g, "%$&")}`;
      expect(modules.strict.parseContentDisposition(input).filename, input).toBe(isUtf8(bytes) ? `${bytes}` : "a");
    }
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
    expectAgreement(damaged(inputs), ours, theirs, {
      "a parameter comes once (RFC 6266, 4.1)": (input, one) => !one && /; ?([\w*]+) ?=.*; ?\1 ?=/i.test(input),
      "the library reads on in a field that breaks the ABNF (4.1)": (input, one) => !one && !FIELD.test(input),
      "a recipient chooses what to do about a value that it cannot decode (RFC 8187, 3.2.1)": (input, one) =>
        one && modules.lenient.parseContentDisposition(input).ignored.length > 0,
    });
  });
});
