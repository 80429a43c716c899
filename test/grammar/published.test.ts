import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { extractAbnf } from "../../generator/documents/extract.js";
import { loadGrammar } from "../../generator/documents/load.js";
import { diagnosticsFor, findRule, ownRules, reachableRules } from "../../generator/grammar/select.js";
import { CORE_SOURCE } from "../../generator/grammar/syntax/core.js";
import { dataPath, dataSource, hasData } from "../support/data.js";
import { readOwn } from "../support/files.js";
import { show } from "./show.js";
import { bodyOf, codes, told } from "./support.js";

const shipped = (name: string) => ({ name, text: readOwn(`abnf/${name}`) });
const rfc = (file: string) => dataSource(`rfc/rfc${file}`);
const listing = (grammar, rules = ownRules(grammar)) =>
  rules.map(({ name, body }) => `${name} = ${show(body, (id) => grammar.rules[id].name)}`);
const errors = (grammar, starts) => diagnosticsFor(grammar, starts).filter(({ severity }) => severity === "error");

test("one patch reaches both URIs and IRIs", async () => {
  const patches = [shipped("patches/rfc6874-zone-id.abnf")];
  const uri = await loadGrammar({ grammar: shipped("rfc3986.abnf"), patches });
  const iri = await loadGrammar({ grammar: shipped("rfc3987.abnf"), imports: [shipped("rfc3986.abnf")], patches });
  for (const [grammar, start] of [
    [uri, "URI"],
    [iri, "IRI"],
  ]) {
    expect(diagnosticsFor(grammar, ownRules(grammar))).toEqual([]);
    expect(reachableRules(grammar, [findRule(grammar, start)]).map(({ name }) => name)).toContain("ZoneID");
  }
});

describe.skipIf(!hasData)("the shipped rules are the published ones", () => {
  const published = (file: string, ...sections: string[]) => loadGrammar({ grammar: rfc(file), sections });

  test("RFC 3986", async () => {
    const ours = listing(await loadGrammar({ grammar: shipped("rfc3986.abnf") }));
    expect(ours).toHaveLength(36);
    expect(ours).toEqual(listing(await published("3986.txt", "A")));
    expect(ours.toSorted()).toEqual(listing(await published("3986.txt")).toSorted());
  });

  test("RFC 3987", async () => {
    const ours = await loadGrammar({ grammar: shipped("rfc3987.abnf"), imports: [shipped("rfc3986.abnf")] });
    const theirs = await published("3987.txt");
    expect(
      listing(
        ours,
        ownRules(theirs).map(({ name }) => findRule(ours, name)),
      ),
    ).toEqual(listing(theirs));
    expect(listing(ours)).toEqual(listing(theirs).slice(0, 25));
  });

  test("RFC 6874", () => {
    const squeeze = (text) => text.replace(/ +/g, " ");
    const rules = shipped("patches/rfc6874-zone-id.abnf").text.match(/^\w.*/gm);
    expect(rules).toHaveLength(3);
    for (const rule of rules) expect(squeeze(rfc("6874.txt").text)).toContain(` ${squeeze(rule)}\n`);
  });

  test("the core rules", async () => {
    expect(listing(await loadGrammar({ grammar: CORE_SOURCE }))).toEqual(listing(await published("5234.txt", "B.1")));
  });
});

describe.skipIf(!hasData)("published documents", () => {
  const http = ["3986.txt", "4647.txt", "5646.txt", "5322.txt"];

  test.each([
    ["3986.txt", "URI", []],
    ["3987.txt", "IRI", []],
    ["5322.txt", "addr-spec", []],
    ["5646.txt", "Language-Tag", []],
    ["3339.txt", "date-time", []],
    ["6570.txt", "URI-Template", []],
    ["8259.txt", "JSON-text", []],
    ["9535.txt", "jsonpath-query", []],
    ["9110.txt", "Accept", []],
    ["9110.xml", "Accept", []],
    ["9112.txt", "request-line", ["9110.txt", "3986.txt"]],
    ["9112.txt", "request-line", ["3986.txt", "9110.xml"]],
    ["3261.txt", "SIP-URI", ["3966.txt"]],
    ["8089.txt", "file-URI", ["3986.txt"]],
  ])("RFC %s gives %s, and so does its extract", async (file, start, imported) => {
    const imports = imported.map(rfc);
    const grammar = await loadGrammar({ grammar: rfc(file), imports });
    expect(errors(grammar, [findRule(grammar, start)])).toEqual([]);
    const { abnf } = await extractAbnf({ grammar: rfc(file) });
    const again = await loadGrammar({ grammar: { name: "extract.abnf", text: abnf }, imports });
    expect(again.diagnostics).toEqual([]);
    expect(listing(again)).toEqual(listing(grammar));
  });

  test.each(["9110.txt", "9110.xml"])("RFC %s keeps its lists, and its host is the URI's", async (file) => {
    const grammar = await loadGrammar({ grammar: rfc(file), imports: http.map(rfc) });
    expect(findRule(grammar, "Accept").abnf).toBe("Accept = #( media-range [ weight ] )");
    expect(bodyOf(grammar, "uri-host")).toBe("rfc/rfc3986.txt:host");
    expect(codes(grammar, "Host")).toEqual([]);
    expect(codes(grammar, "From")).toEqual([]);
  });

  test("a missing import is named", async () => {
    const grammar = await loadGrammar({ grammar: rfc("9112.txt"), imports: [rfc("9110.txt")] });
    const hints = new Set(told(grammar, "request-line").map(({ hint }) => hint.split(" with")[0]));
    expect([...hints]).toEqual(["supply RFC 3986"]);
    const mailto = await loadGrammar({ grammar: rfc("6068.txt") });
    expect(told(mailto, "domain")[0].hint).toMatch(/^supply RFC 5322/);
  });

  test("RFC 8141 cites an alphanum that RFC 3986 lacks, and one line mends it", async () => {
    const files = { grammar: rfc("8141.txt"), imports: [rfc("3986.txt")] };
    const hints = new Set(told(await loadGrammar(files), "namestring").map(({ hint }) => hint));
    expect([...hints]).toEqual([expect.stringMatching(/rfc3986.txt has no "alphanum".*--patch/)]);
    const patches = [{ name: "patch.abnf", text: "alphanum = ALPHA / DIGIT" }];
    expect(codes(await loadGrammar({ ...files, patches }), "namestring")).toEqual([]);
  });

  test("RFC 3339 says which of its two grammars is used", async () => {
    const grammar = await loadGrammar({ grammar: rfc("3339.txt") });
    expect(new Set(codes(grammar, "date-time"))).toEqual(new Set(["chosen-definition"]));
    expect(codes(grammar, "iso-date-time")).toContain("conflicting-definitions");
    expect(codes(await loadGrammar({ grammar: rfc("3339.txt"), sections: ["A"] }), "iso-date-time")).toEqual([]);
  });
});

test.skipIf(!hasData)(
  "the public grammars load, the same when saved on Windows, except three that are malformed",
  async () => {
    const refused = [];
    for (const folder of readdirSync(dataPath("grammars"))) {
      for (const file of readdirSync(dataPath("grammars", folder))) {
        const source = dataSource(`grammars/${folder}/${file}`);
        const grammar = await loadGrammar({ grammar: source });
        if (errors(grammar, []).length > 0) refused.push(`${folder}/${file}`);
        const windows = await loadGrammar({
          grammar: { ...source, text: `\uFEFF${source.text.replace(/\r?\n/g, "\r\n")}` },
        });
        const summary = (loaded) => [listing(loaded), ownRules(loaded).map(({ abnf, comment }) => [abnf, comment])];
        expect(summary(windows), file).toEqual(summary(grammar));
      }
    }
    expect(refused.toSorted()).toEqual([
      "jmespath-community+jmespath.spec/GRAMMAR.ABNF",
      "katef+kgt/irc.abnf",
      "kulp+tenyr/grammar.abnf",
    ]);
  },
);
