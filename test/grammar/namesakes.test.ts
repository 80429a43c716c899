import { expect, test } from "vitest";
import { extractAbnf } from "../../generator/documents/extract.js";
import { rfc } from "../add/support.js";
import { bodyOf, codes, load } from "./support.js";

const document = (body: string) => rfc(10, `The ABNF is:\n\n${body}`)["rfc10.txt"];

const TWO = document("body = 1*DIGIT trailer\ntrailer = *%x61\nhead = 1*Trailer\nTrailer = %x62 1*DIGIT");

test("a document's two spellings, defined differently, are two rules, also where it is imported or patched", async () => {
  const grammar = await load(TWO);
  expect(["body", "head"].map((name) => bodyOf(grammar, name))).toEqual([
    expect.stringContaining("main:trailer"),
    expect.stringContaining("main:Trailer"),
  ]);
  expect(bodyOf(grammar, "Trailer")).toContain("'b'");
  expect(bodyOf(await load("s = Trailer trailer", { imports: { lib: TWO } }), "s")).toBe("(lib:Trailer lib:trailer)");

  for (const name of ["patch", "rfc10-erratum-1.abnf"]) {
    const patched = await load(TWO, { patches: { [name]: "Trailer = %x63" } });
    expect([bodyOf(patched, "Trailer"), bodyOf(patched, "trailer")]).toEqual(["'c'", bodyOf(grammar, "trailer")]);
  }
});

test.each([
  ["directly", "Host = %x48 host *DIGIT"],
  ["in a list", "Host = %x48 1#host"],
  ["through another rule", "Host = %x48 place\nplace = host *DIGIT"],
])("where a rule would always hold itself %s, every use of the other spelling is an import's", async (_, rules) => {
  const text = document(`url = %x2F host Host *DIGIT\n${rules}`);
  expect(bodyOf(await load(text, { imports: { uri: "host = %x61" } }), "url")).toContain("uri:host main:Host");
  expect(new Set(codes(await load(text), "url"))).toEqual(new Set(["undefined-rule"]));
});

test.each([
  ["a slip of case", "s = 1*Item\nitem = %x61 / %x28 Item %x29"],
  ["a copy", "s = 1*Item\nitem = 1*%x61\nItem = 1*%d97"],
  ["a new wording", "s = 1*Item\nItem = 1*%x62\n\nIt is replaced by this ABNF:\n\nitem = 1*%x61"],
])("%s is the same rule", async (_, rules) => {
  expect(bodyOf(await load(document(rules)), "s")).toContain("main:item");
});

test("in an ABNF file, case never tells names apart", async () => {
  expect(codes(await load("a = %x61\nA = %x62"), "a")).toEqual(["conflicting-definitions"]);
});

test("extract renames one of the two, so that its ABNF means the same", async () => {
  const grammar = await load((await extractAbnf({ grammar: { name: "rfc10.txt", text: TWO } })).abnf);
  expect([codes(grammar, "body"), bodyOf(grammar, "head")]).toEqual([[], expect.stringContaining("main:Trailer-2")]);
});
