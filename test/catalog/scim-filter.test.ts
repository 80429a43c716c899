import fc from "fast-check";
import library from "scim2-parse-filter";
import { describe, expect, test } from "vitest";
import { hasCorpus } from "../support/corpus.js";
import { thrown } from "../support/generated.js";
import { testFormat } from "./support.js";

function asInLibrary({ op, path, value, filter, filters }) {
  if (filters) return { op, filters: filters.map(asInLibrary) };
  if (op === "not") return { op, filter: asInLibrary(filter) };
  const attrPath = [
    path.schema && `${path.schema}:`,
    path.attribute,
    path.subAttribute && `.${path.subAttribute}`,
  ].join("");
  return { op, attrPath, compValue: value, valFilter: filter && asInLibrary(filter) };
}

describe.skipIf(!hasCorpus)("scim-filter", () => {
  const modules = testFormat("scim-filter");

  test("a hostile value comes back as it was, or is refused if no sender may write it", () => {
    const { formatScimFilter, FormatError } = modules.lenient;
    const text = fc.string({ unit: fc.constantFrom(...'a"\\)]\n\0é😀', "\ud800", " or "), maxLength: 5 });
    const value = fc.oneof(text, fc.constantFrom(true, false, null, 0, -1.5, 1e21, 5e-324));
    const name = fc.constantFrom("a", "not", "or", "pr");
    const path = fc.record(
      { schema: fc.constantFrom("urn:a:2.0:User", "https://a/b"), attribute: name, subAttribute: name },
      { requiredKeys: ["attribute"] },
    );
    const { node } = fc.letrec((tie) => ({
      node: fc.oneof(
        { maxDepth: 3 },
        fc.record({ op: fc.constantFrom("eq", "co"), path, value }),
        fc.record({ op: fc.constant("pr"), path }),
        fc.record({ op: fc.constant("not"), filter: tie("node") }),
        fc.record({ op: fc.constant("[]"), path, filter: tie("node") }),
        fc.record({ op: fc.constantFrom("and", "or"), filters: fc.tuple(tie("node"), tie("node")) }),
      ),
    }));
    for (const filter of fc.sample(node, { seed: 1, numRuns: 300 }))
      expect(modules.strict.parseScimFilter(formatScimFilter(filter))).toEqual(filter);
    const valid = { op: "eq", path: { attribute: "a" }, value: 1 };
    const changes = [
      { path: { attribute: "a pr or b" } },
      { op: "is" },
      { value: Number.NaN },
      { value: undefined },
      { value: {} },
      { op: "or", filters: [] },
      { op: "[]" },
    ];
    for (const change of changes) expect(() => formatScimFilter({ ...valid, ...change })).toThrow(FormatError);
  });

  test("it agrees with scim2-parse-filter, but for JSON's escapes and a not without parentheses", () => {
    const comparison = fc.constantFrom(
      "a pr",
      'b.c Eq "x y"',
      'urn:a:2.0:d co "\\""',
      "e ge 10",
      "f ne null",
      "g eq true",
      "h eq",
      "not i pr",
      'j eq "\\n"',
    );
    const joined = (operand) =>
      fc
        .array(fc.tuple(fc.constantFrom(" and ", " or ", "  OR "), operand), { minLength: 1, maxLength: 3 })
        .map((parts) => parts.flat().slice(1).join(""));
    const group = fc
      .tuple(fc.constantFrom("()", "not ()", "k[]"), joined(comparison))
      .map(([marks, inner]) => marks.slice(0, -1) + inner + marks.at(-1));
    const counts = { same: 0, refused: 0, not: 0, escape: 0 };
    for (const input of fc.sample(joined(fc.oneof(comparison, group)), { seed: 1, numRuns: 1500 })) {
      const ours = modules.lenient.tryParseScimFilter(input);
      const theirs = thrown(() => library.parse(input)) ? undefined : library.parse(input);
      // RFC 7644, 3.4.2.2. The library keeps the backslash of any escape but a quote's.
      if (ours) expect(asInLibrary(ours), input).toEqual(JSON.parse(JSON.stringify(theirs).replaceAll("\\\\n", "\\n")));
      else if (theirs) expect(input).toContain("not i");
      counts[ours ? (input.includes("\\n") ? "escape" : "same") : theirs ? "not" : "refused"]++;
    }
    expect(Math.min(...Object.values(counts))).toBeGreaterThan(10);
  });
});
