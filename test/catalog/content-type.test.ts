import fc from "fast-check";
import { safeParse } from "fast-content-type-parse";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { testFormat } from "./support.js";

const text = (units: string[], minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...units), minLength, maxLength: 6 });
const token = text([..."ab9+.-*'"], 1);

describe.skipIf(!hasCorpus)("content-type", () => {
  const modules = testFormat("content-type");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatContentType, FormatError } = modules.lenient;
    const hostile = text([...'aZ "\\;=,\t/'.repeat(6), "\r\n", "\n", "\0", "é", "€"]);
    const parameters = fc.array(fc.tuple(fc.oneof(token, fc.constant("__proto__")), hostile), { maxLength: 3 });
    const values = fc.record({ type: token, subtype: token, parameters: parameters.map((all) => new Map(all)) });
    for (const value of fc.sample(values, { seed: 1, numRuns: 500 })) {
      const isSendable = [...value.parameters.values()].every((one) => /^[\t -~]*$/.test(one));
      if (isSendable) expect(modules.strict.parseContentType(formatContentType(value))).toEqual(value);
      else expect(() => formatContentType(value)).toThrow(FormatError);
    }
  });

  test("it agrees with fast-content-type-parse, but refuses a parameter that comes twice", () => {
    const parameter = fc.tuple(
      fc.constantFrom(";", "; ", " ;\t", ";;", ","),
      fc.constantFrom("a", "A", "Charset", "b-c", ""),
      fc.constantFrom("=", "=", "=", "=", " =", ""),
      fc.constantFrom("UTF-8", "1", '"x;y"', '"\\"\\\\"', '""', '"é"', '"open', "é", ""),
    );
    const head = fc.constantFrom("text/html", "Text/HTML", " a/b+c", "*/*", "a/b ", "a/", "a / b");
    const inputs = fc.tuple(head, fc.array(parameter, { maxLength: 3 })).map((parts) => parts.flat(2).join(""));
    const counts = { same: 0, refused: 0, twice: 0 };
    for (const input of fc.sample(inputs, { seed: 1, numRuns: 3000 })) {
      const [ours, theirs] = [modules.lenient.tryParseContentType(input), safeParse(input)];
      expect(modules.lenient.isContentType(input), input).toBe(theirs.type !== "");
      if (ours) {
        const parameters = Object.fromEntries(ours.parameters);
        expect({ type: `${ours.type}/${ours.subtype}`, parameters }, input).toEqual(theirs);
      } else if (theirs.type) expect(input).toMatch(/;\s*([\w-]+)=.*;\s*\1=/i);
      counts[ours ? "same" : theirs.type ? "twice" : "refused"]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  });
});
