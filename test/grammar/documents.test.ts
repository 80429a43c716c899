import { describe, expect, test } from "vitest";
import { extractAbnf } from "../../generator/documents/extract.js";
import { rootRules } from "../../generator/grammar/select.js";
import { bodyOf, codes, load, told } from "./support.js";

const name = "spec.md";

const documentOf = (sections) =>
  Object.entries(sections)
    .map(
      ([heading, abnf]) =>
        `${heading.startsWith("Appendix") ? "--- back\n\n" : ""}# ${heading}\n\nSome words.\n\n\`\`\`abnf\n${abnf}\n\`\`\`\n`,
    )
    .join("\n");

const DATES = documentOf({
  "1. Dates": 'date = year "-" day\nyear = 4DIGIT\nday = 2DIGIT',
  "2. Times": "time = day 1*\nhour = day",
  "Appendix A. Other dates": "short = year hour\nyear = 2DIGIT",
});

describe("definitions that differ", () => {
  test("the body wins over an appendix, with a note", async () => {
    const grammar = await load(DATES, { name });
    expect(bodyOf(grammar, "year")).toBe("4*4core:DIGIT");
    expect(told(grammar, "date")).toMatchObject([
      {
        severity: "note",
        message: expect.stringMatching(/section 1 is used.*appendix/),
        hint: expect.stringMatching(/--section A$/),
      },
    ]);
  });

  test("a rule beside the loser asks for its section, which then supplies it", async () => {
    expect(told(await load(DATES, { name }), "short")).toContainEqual(
      expect.objectContaining({ severity: "error", hint: expect.stringMatching(/--section A$/) }),
    );
    const grammar = await load(DATES, { name, sections: ["Appendix A"] });
    expect([bodyOf(grammar, "year"), codes(grammar, "short")]).toEqual(["2*2core:DIGIT", []]);
    expect(rootRules(grammar).map((rule) => rule.name)).toEqual(["short"]);
  });

  test("a definition that its section uses wins over an example", async () => {
    const grammar = await load(documentOf({ "1. Example": "a = SP", "2. Grammar": "s = a\na = CR" }), { name });
    expect([bodyOf(grammar, "a"), codes(grammar, "s")]).toEqual(["core:CR", ["chosen-definition"]]);
  });

  test("where nothing decides, the error asks for a section", async () => {
    const grammar = await load(documentOf({ "1. One": "a = SP", "2. Two": "a = CR" }), { name });
    expect(told(grammar, "a")).toMatchObject([
      { severity: "error", hint: expect.stringContaining("--section 1 or --section 2") },
    ]);
  });

  test("an unknown section lists the known", async () => {
    expect((await load(DATES, { name, sections: ["9"] })).diagnostics).toMatchObject([
      { hint: "it has ABNF in 1, 2, A" },
    ]);
  });
});

test("a syntax error in a document stays with its rule", async () => {
  const grammar = await load(DATES, { name });
  expect([codes(grammar, "hour"), codes(grammar, "time")]).toEqual([[], ["missing-element"]]);
});

describe("extract", () => {
  test("prints each rule once, and keeps a broken rule from stopping the others", async () => {
    const { abnf, diagnostics } = await extractAbnf({ grammar: { name, text: DATES } });
    expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning", "note"]);
    const grammar = await load(abnf);
    expect([bodyOf(grammar, "year"), codes(grammar, "date"), codes(grammar, "time")]).toEqual([
      "4*4core:DIGIT",
      [],
      ["prose"],
    ]);
  });

  test("prints no control character", async () => {
    const { abnf } = await extractAbnf({ grammar: { name: "g.abnf", text: "a =\fSP ;\u001B[2J\u202E\r\n" } });
    expect(abnf).toBe("a = SP ;\\u001B[2J\\u202E\n");
  });

  test("refuses a document with no rules", async () => {
    await expect(extractAbnf({ grammar: { name, text: "# Title\n" } })).rejects.toThrow(
      "found no ABNF rules in spec.md",
    );
  });
});
